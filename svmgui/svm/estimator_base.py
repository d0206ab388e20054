"""What the five estimators share: parameters, checks on input, and fitted attributes."""

import inspect
import math
import sys
import warnings
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from svmgui.svm.arrays import all_finite
from svmgui.svm.kernels import KERNELS, automatic_gamma
from svmgui.svm.model import Model
from svmgui.svm.settings import Settings
from svmgui.svm.status import Status
from svmgui.svm.trainer import Trainer

_REFUSALS = {
    Status.NOT_SEPARABLE: "The classes are not separable with this kernel: use a finite C.",
    Status.NU_INFEASIBLE: "The specified nu is infeasible: it must be at most 2·min(n₊, n₋)/n.",
    Status.ZERO_MARGIN: "The margin is zero, because the classes overlap: raise nu.",
    Status.OVERFLOW: "The kernel's values overflow: scale the data.",
    Status.UNDEFINED_KERNEL: "This kernel is undefined for negative inputs.",
    Status.ONE_CLASS: "At least two classes are needed.",
    Status.NO_DATA: "X is empty.",
}


class ConvergenceWarning(UserWarning):
    """The model is the best found, but may not be the optimum."""


class NotFittedError(ValueError, AttributeError):
    """The estimator was used before `fit`."""


def _require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def as_matrix(X: ArrayLike) -> np.ndarray:
    rows = np.asarray(X.toarray() if hasattr(X, "toarray") else X, dtype=float)
    _require(rows.ndim == 2, "X must have two dimensions: one row per point, one column per feature.")
    _require(all_finite(rows), "X contains NaN or infinity.")
    return rows


def as_column(values: ArrayLike, n: int, name: str) -> np.ndarray:
    column = np.asarray(values)
    if column.shape != (n,) and column.shape != (n, 1):
        raise ValueError(f"{name} must have one value for each of the {n} rows of X.")
    if column.dtype.kind == "f" and not all_finite(column):
        raise ValueError(f"{name} contains NaN or infinity.")
    return column.ravel()


def as_weights(sample_weight: ArrayLike | None, n: int) -> np.ndarray | None:
    if sample_weight is None:
        return None
    weights = as_column(np.asarray(sample_weight, float), n, "sample_weight")
    _require((weights >= 0).all() and weights.any(), "sample_weight must not be negative, or all zero.")
    return weights


def _defaults(kind: type) -> dict[str, Any]:
    return {name: parameter.default for name, parameter in inspect.signature(kind).parameters.items()}


class Estimator:
    _task: ClassVar[str]
    _estimator_type: ClassVar[str]
    kernel: str
    degree: int
    gamma: float | str
    coef0: float
    tol: float
    max_iter: int
    warm_start: bool

    def _keep(self, parameters: dict[str, Any]) -> None:
        self.__dict__.update(parameters)
        del self.__dict__["self"]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in sorted(_defaults(type(self)))}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            _require(name in _defaults(type(self)), f"{type(self).__name__} has no parameter {name!r}.")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        defaults = _defaults(type(self))
        changed = [
            f"{name}={value!r}" for name, value in self.get_params().items() if value != defaults[name]
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is already loaded.
        utils = sys.modules["sklearn.utils"]
        kind = self._estimator_type
        return utils.Tags(
            estimator_type=kind,
            target_tags=utils.TargetTags(required=kind != "outlier_detector"),
            classifier_tags=utils.ClassifierTags() if kind == "classifier" else None,
            regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
            input_tags=utils.InputTags(sparse=True),
        )

    def _settings(self, X: np.ndarray, **extra: Any) -> Settings:
        given = self.__dict__
        C, nu, epsilon, gamma = (
            given.get("C", 1.0),
            given.get("nu", 0.5),
            given.get("epsilon", 0.1),
            self.gamma,
        )
        if self.kernel not in KERNELS:
            raise ValueError(f"kernel must be one of {', '.join(KERNELS)}.")
        if isinstance(gamma, str):
            _require(gamma in ("scale", "auto"), "gamma must be 'scale', 'auto' or a number.")
            needed = "gamma" in KERNELS[self.kernel].parameters and X.size
            gamma = 1.0 if not needed else automatic_gamma(X) if gamma == "scale" else 1 / X.shape[1]
        hard = math.isinf(C) and self._task == "c-svc"
        _require(C > 0 and (hard or math.isfinite(C)), "C must be positive, and finite except in SVC.")
        _require(0 <= gamma < math.inf, "gamma must be finite and not negative.")
        _require(0 < nu <= 1, "nu must be above 0 and at most 1.")
        _require(0 <= epsilon < math.inf, "epsilon must be finite and not negative.")
        _require(self.tol > 0 and math.isfinite(self.coef0), "tol must be positive, and coef0 finite.")
        whole = type(self.degree) is int or isinstance(self.degree, Integral)
        _require(whole and self.degree >= 0, "degree must be a whole number, and not negative.")
        return Settings(
            self._task, self.kernel, 1.0 if hard else C, gamma, self.degree, self.coef0, nu, epsilon, hard,
            tol=self.tol, **extra,
        )  # fmt: skip

    def _train(self, X: np.ndarray, y: np.ndarray, settings: Settings, weights: np.ndarray | None) -> None:
        self.__dict__.pop("model_", None)
        if not (self.warm_start and "_trainer" in self.__dict__):
            self._trainer = Trainer()
        for _ in self._trainer.fit(X, y, settings, weights):
            if 0 <= self.max_iter <= self._trainer.model().iterations:
                break
        model = self._trainer.model()
        self.status_ = model.status
        if not model.machines:
            raise ValueError(_REFUSALS[model.status])
        self.model_, self.n_features_in_ = model, X.shape[1]
        # The cosine kernel's points are normalised, so the model cannot give the original rows back.
        self._rows = X.copy() if settings.kernel == "cosine" else model.points.T
        if model.status is not Status.CONVERGED:
            cause = "max_iter was reached" if model.status is Status.RUNNING else "scale the data, or lower C"
            warnings.warn(f"The fit did not converge: {cause}.", ConvergenceWarning, stacklevel=3)

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in self.__dict__

    @property
    def _model(self) -> Model:
        if "model_" not in self.__dict__:
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        return self.model_

    def _values(self, X: ArrayLike) -> np.ndarray:
        model, rows = self._model, as_matrix(X)
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {rows.shape[1]} features, but the model was fitted on {self.n_features_in_}."
            )
        if KERNELS[model.settings.kernel].needs_nonnegative:
            _require((rows >= 0).all(), _REFUSALS[Status.UNDEFINED_KERNEL])
        return model.decision(rows)

    @property
    def support_(self) -> np.ndarray:
        return self._model.support.astype(np.int32)

    @property
    def support_vectors_(self) -> np.ndarray:
        support = self.support_
        return self._rows[support]

    @property
    def n_support_(self) -> np.ndarray:
        return np.array([len(self._model.support)], np.int32)

    @property
    def dual_coef_(self) -> np.ndarray:
        return np.array([machine.coef[self.support_] for machine in self._model.machines])

    @property
    def _orientation(self) -> float:
        return 1.0

    @property
    def intercept_(self) -> np.ndarray:
        return self._orientation * np.array([machine.bias for machine in self._model.machines])

    @property
    def coef_(self) -> np.ndarray:
        if self._model.settings.kernel != "linear":
            raise AttributeError("coef_ is only available with the linear kernel.")
        return self._orientation * np.array([machine.weights for machine in self._model.machines])

    @property
    def n_iter_(self) -> Any:
        return self._model.iterations

    @property
    def fit_status_(self) -> int:
        return int(self._model.status is not Status.CONVERGED)

    @property
    def shape_fit_(self) -> tuple[int, ...]:
        return self._model.points.T.shape
