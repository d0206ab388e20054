"""Estimators with scikit-learn's parameters, signs and attributes, over the engine that the window uses.

`shrinking`, `cache_size` and `verbose` are accepted so that existing code runs, and have no effect.
"""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmgui.svm.arrays import extremes
from svmgui.svm.estimator_base import Estimator, as_column, as_matrix, as_weights
from svmgui.svm.probability import calibrate
from svmgui.svm.work import finish


def _encode(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's place among them."""
    if labels.dtype.kind in "iu" and len(labels):
        least, most = extremes(labels)
        if most - least < 100:
            # Counting is several times quicker than sorting, which shows in a warm refit.
            offsets = (labels - least if least else labels).astype(np.int64)
            if most - least == 1:
                return np.array([least, most], labels.dtype), offsets
            present = np.bincount(offsets) > 0
            classes = present.nonzero()[0].astype(labels.dtype) + least
            return classes, offsets if len(classes) == len(present) else (present.cumsum() - 1)[offsets]
    classes, codes = np.unique(labels, return_inverse=True)
    if labels.dtype.kind == "f" and (classes % 1).any():
        raise ValueError("Unknown label type: y is continuous, but a classifier needs classes.")
    return classes, codes


class _Classifier(Estimator):
    _estimator_type = "classifier"
    class_weight: dict | str | None
    probability: bool
    decision_function_shape: str
    break_ties: bool
    multiclass: str
    random_state: int | None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        rows = as_matrix(X)
        classes, codes = _encode(as_column(y, len(rows), "y"))
        weights = as_weights(sample_weight, len(rows))
        if self.multiclass not in ("ovo", "ovr") or self.decision_function_shape not in ("ovo", "ovr"):
            raise ValueError("multiclass and decision_function_shape must each be 'ovo' or 'ovr'.")
        if weights is not None and not np.bincount(codes, weights).all():
            raise ValueError("Every class needs a point whose sample_weight is above zero.")
        factors = self._class_factors(classes, codes)
        settings = self._settings(rows, class_weights=factors, multiclass=self.multiclass)
        self._train(rows, codes, settings, weights)
        self.classes_, self._codes = classes, codes
        self._calibration = None
        if self.probability:
            self._calibration = finish(calibrate(rows, codes, settings, self.random_state or 0, weights))
        return self

    def _class_factors(self, classes: np.ndarray, codes: np.ndarray) -> tuple[float, ...]:
        if self.class_weight is None:
            return ()
        if self.class_weight == "balanced":
            return tuple((len(codes) / len(classes) / np.bincount(codes)).tolist())
        if not isinstance(self.class_weight, dict) or not all(
            0 < w < np.inf for w in self.class_weight.values()
        ):
            raise ValueError("class_weight must be None, 'balanced' or a dict of positive weights.")
        labels = classes.tolist()
        if set(self.class_weight) - set(labels) and set(labels) - set(self.class_weight):
            raise ValueError("class_weight names a class that is not in y.")
        return tuple(float(self.class_weight.get(label, 1.0)) for label in labels)

    @property
    def class_weight_(self) -> np.ndarray:
        return np.array(self._model.settings.class_weights or [1.0] * len(self.classes_))

    @property
    def _is_pairwise(self) -> bool:
        return len(self._model.machines) > 1 and self._model.settings.multiclass == "ovo"

    @property
    def _orientation(self) -> float:
        """With more than two classes, scikit-learn's positive class is the first of each pair."""
        return -1.0 if self._is_pairwise else 1.0

    @property
    def support_(self) -> np.ndarray:
        support = self._model.support
        return support[np.argsort(self._codes[support], kind="stable")].astype(np.int32)

    @property
    def n_support_(self) -> np.ndarray:
        support = self._model.support
        return np.bincount(self._codes[support], minlength=len(self.classes_)).astype(np.int32)

    @property
    def n_iter_(self) -> Any:
        return np.array([machine.solution.iterations for machine in self._model.machines])

    @property
    def dual_coef_(self) -> np.ndarray:
        if not self._is_pairwise:
            return super().dual_coef_
        # LIBSVM's layout: a point's column lists its machines in the order of the opposing class.
        table = np.zeros((len(self.classes_) - 1, len(self._codes)))
        for machine in self._model.machines:
            assert machine.positive is not None and machine.negative is not None
            table[
                np.where(machine.signs > 0, machine.negative, machine.positive - 1), machine.rows
            ] = -machine.coef
        return table[:, self.support_]

    def _ranked_votes(self, values: np.ndarray) -> np.ndarray:
        """Votes, plus a share of the summed decision values that is too small to overturn one."""
        confidence = np.zeros((len(self.classes_), values.shape[1]))
        for machine, f in zip(self._model.machines, values, strict=True):
            confidence[machine.positive] += f
            confidence[machine.negative] -= f
        return self._model.votes(values) + confidence / (3 * (np.abs(confidence) + 1))

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        values = self._values(X)
        if not self._is_pairwise:
            return values[0] if len(values) == 1 else values.T
        return (-values if self.decision_function_shape == "ovo" else self._ranked_votes(values)).T

    def predict(self, X: ArrayLike) -> np.ndarray:
        values = self._values(X)
        if self.break_ties and self._is_pairwise:
            return self.classes_[self._ranked_votes(values).argmax(axis=0)]
        return self.classes_[self._model.decide(values)]

    def _probabilities(self, X: ArrayLike) -> np.ndarray:
        values = self._values(X)
        if self._calibration is None:
            raise ValueError(
                "There are no probabilities: the model was fitted without them, a class has fewer than three "
                "points, or it does no better than chance on unseen points."
            )
        return self._calibration.probabilities(values).T

    @property
    def predict_proba(self) -> Callable[[ArrayLike], np.ndarray]:
        """A property, because scikit-learn asks `hasattr` to learn whether there are probabilities."""
        if not self.probability:
            raise AttributeError("predict_proba needs probability=True.")
        return self._probabilities

    @property
    def predict_log_proba(self) -> Callable[[ArrayLike], np.ndarray]:
        predict = self.predict_proba
        return lambda X: np.log(np.maximum(predict(X), np.finfo(float).tiny))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Accuracy."""
        predicted = self.predict(X)
        right = predicted == as_column(y, len(predicted), "y")
        return float(np.average(right, weights=as_weights(sample_weight, len(right))))


class _Regressor(Estimator):
    _estimator_type = "regressor"

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        rows = as_matrix(X)
        targets = as_column(np.asarray(y, float), len(rows), "y")
        self._train(rows, targets, self._settings(rows), as_weights(sample_weight, len(rows)))
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._values(X)[0]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R²."""
        predicted = self.predict(X)
        targets = as_column(np.asarray(y, float), len(predicted), "y")
        weights = as_weights(sample_weight, len(targets))
        error = np.average((targets - predicted) ** 2, weights=weights)
        variance = np.average((targets - np.average(targets, weights=weights)) ** 2, weights=weights)
        return float(1 - error / variance) if variance else float(error == 0)


class SVC(_Classifier):
    """C-support vector classification. `C=inf` is a hard margin; `multiclass="ovr"` is true one-vs-rest."""

    _task = "c-svc"

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        class_weight: dict | str | None = None,
        probability: bool = False,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        multiclass: str = "ovo",
        random_state: int | None = None,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())


class NuSVC(_Classifier):
    """ν-support vector classification. As in LIBSVM, `class_weight` has no effect."""

    _task = "nu-svc"

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        class_weight: dict | str | None = None,
        probability: bool = False,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        multiclass: str = "ovo",
        random_state: int | None = None,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())


class SVR(_Regressor):
    """ε-support vector regression."""

    _task = "epsilon-svr"

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())


class NuSVR(_Regressor):
    """ν-support vector regression."""

    _task = "nu-svr"

    def __init__(
        self,
        *,
        nu: float = 0.5,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())


class OneClassSVM(Estimator):
    """Novelty detection. A point on the boundary is an inlier."""

    _task = "one-class"
    _estimator_type = "outlier_detector"

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        rows = as_matrix(X)
        self._train(rows, np.empty(0), self._settings(rows), as_weights(sample_weight, len(rows)))
        return self

    @property
    def offset_(self) -> np.ndarray:
        return -self.intercept_

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        return self._values(X)[0]

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        return self.decision_function(X) + self.offset_

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._model.decide(self._values(X))

    def fit_predict(
        self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> np.ndarray:
        return self.fit(X, y, sample_weight).predict(X)
