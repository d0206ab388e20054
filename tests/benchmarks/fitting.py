"""Fitting and refitting, against the faster of scikit-learn and scikit-learn-intelex.

python -m tests.benchmarks.fitting [--quick]
"""

import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
import sklearn.svm
from sklearn.datasets import make_blobs, make_circles, make_classification, make_moons

import svmgui.svm

NOTCH = 10**0.05
MODELS = {
    "RBF C=1 γ=1": {"C": 1, "gamma": 1},
    "RBF C=100 γ=1": {"C": 100, "gamma": 1},
    "RBF C=1 γ=0.1": {"C": 1, "gamma": 0.1},
    "RBF C=10 γ=30": {"C": 10, "gamma": 30},
    "linear C=1": {"kernel": "linear", "C": 1},
    "linear C=100": {"kernel": "linear", "C": 100},
    "poly C=1": {"kernel": "poly", "C": 1, "gamma": 1, "coef0": 1},
}


@dataclass(frozen=True)
class Case:
    estimator: str
    model: str
    shape: str
    n: int

    def __str__(self) -> str:
        return f"{self.estimator}, {self.model}, {self.shape}, {self.n:,}"

    @property
    def parameters(self) -> dict:
        given = MODELS.get(self.model, {})
        if self.estimator in ("NuSVC", "OneClassSVM"):
            return {name: value for name, value in given.items() if name != "C"} | {"nu": 0.3}
        return given


@cache
def data(shape: str, n: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    if shape == "moons":
        X, y = make_moons(n, noise=0.3, random_state=0)
    elif shape == "circles":
        X, y = make_circles(n, noise=0.2, factor=0.5, random_state=0)
    elif shape == "blobs":
        X, y = make_blobs(n, centers=[(-1, -0.5), (1, 0.5)], random_state=0)
    elif shape == "5 classes":
        X, y = make_blobs(n, centers=[(0, 0), (3, 0), (0, 3), (-3, 0), (0, -3)], random_state=0)
    elif shape == "30 features":
        X, y = make_classification(n, n_features=30, n_informative=10, flip_y=0.05, random_state=0)
    else:
        X = rng.uniform(-3, 3, (n, 1))
        y = np.sin(2 * X[:, 0]) + 0.3 * rng.normal(size=n)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def seconds(action, budget: float = 0.15) -> float:
    """The best of as many runs as fit in the budget, and at least one."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 25:
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


@cache
def peer_libraries() -> list:
    libraries = [sklearn.svm]
    with suppress(ImportError):
        import sklearnex.svm

        sklearnex.svm.SVC().fit(*data("moons", 200))
        libraries.insert(0, sklearnex.svm)
    return libraries


@cache
def peer_seconds(case: Case) -> float:
    kinds = [
        getattr(library, case.estimator) for library in peer_libraries() if hasattr(library, case.estimator)
    ]
    X, y = data(case.shape, case.n)
    return min(seconds(lambda kind=kind: kind(**case.parameters).fit(X, y)) for kind in kinds)


def ours(case: Case, **extra):
    return getattr(svmgui.svm, case.estimator)(**case.parameters, **extra)


def cold_seconds(case: Case) -> float:
    return seconds(lambda: ours(case).fit(*data(case.shape, case.n)))


def refit_seconds(case: Case, change: str) -> float:
    """The median over a run of edits, each starting from the solution before it."""
    X, y = data(case.shape, case.n)
    model, rng, times = ours(case, warm_start=True).fit(X, y), np.random.default_rng(0), []
    for turn in range(16):
        row = rng.choice(model.support_)
        if change == "move":
            X = X.copy()
            X[row] += 0.05 * rng.normal(size=X.shape[1])
        elif change == "add":
            X, y = np.vstack([X, X[row] + 0.05 * rng.normal(size=X.shape[1])]), np.append(y, y[row])
        elif change == "delete":
            X, y = np.delete(X, row, axis=0), np.delete(y, row)
        else:
            model.set_params(**{change: getattr(model, change) * NOTCH ** (1 if turn % 8 < 4 else -1)})
        start = time.perf_counter()
        model.fit(X, y)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def cold_cases(quick: bool) -> list[Case]:
    shapes = ["moons"] if quick else ["moons", "circles", "blobs"]
    cases = [Case("SVC", model, shape, n) for n in (200, 2000) for shape in shapes for model in MODELS]
    large = [("RBF C=1 γ=1", "moons"), ("RBF C=100 γ=1", "moons"), ("RBF C=10 γ=30", "moons")]
    large += [("RBF C=1 γ=0.1", "circles"), ("linear C=1", "blobs"), ("poly C=1", "moons")]
    return cases + [Case("SVC", model, shape, 20_000) for model, shape in large if not quick]


def other_cases(quick: bool) -> list[Case]:
    kinds = [
        ("NuSVC", "moons"),
        ("OneClassSVM", "moons"),
        ("SVR", "curve"),
        ("NuSVR", "curve"),
        ("SVC", "5 classes"),
    ]
    sizes = (200, 2000) if quick else (200, 2000, 10_000)
    cases = [Case(estimator, "RBF C=1 γ=1", shape, n) for n in sizes for estimator, shape in kinds]
    return cases + [Case("SVC", model, "30 features", n) for n in sizes for model in ("RBF", "linear C=1")]


def refits(quick: bool) -> Iterator[tuple[Case, str]]:
    for case in cold_cases(quick):
        if case.n >= 2000 and case.shape == "moons" and case.model != "linear C=1":
            changes = ["move", "add", "delete", "C", "gamma"]
            yield from (
                (case, change) for change in changes if change != "gamma" or change in case.parameters
            )


def run(quick: bool) -> Iterator[tuple[str, float, float, float]]:
    """Yields (case, our seconds, the peer's seconds, target ratio)."""
    svmgui.svm.SVC().fit(*data("moons", 2000))
    pairs = []
    for case in cold_cases(quick):
        pairs.append((cold_seconds(case), peer_seconds(case)))
        yield f"Cold fit: {case}", *pairs[-1], 2.0
    mine, theirs = (statistics.geometric_mean(times) for times in zip(*pairs, strict=True))
    yield "Cold fit: geometric mean", mine, theirs, 10.0
    for case in other_cases(quick):
        yield f"Cold fit: {case}", cold_seconds(case), peer_seconds(case), 3.0
    for case, change in refits(quick):
        name, target = (f"a notch of {change}", 20.0) if change in ("C", "gamma") else (change, 50.0)
        yield f"Refit after {name}: {case}", refit_seconds(case, change), peer_seconds(case), target


if __name__ == "__main__":
    for name, mine, theirs, target in run("--quick" in sys.argv):
        verdict = "" if theirs / mine >= target else f"  short of {target:g}×"
        print(
            f"{name:68}{mine * 1e3:9.2f} ms{theirs * 1e3:10.1f} ms{theirs / mine:8.1f}×{verdict}", flush=True
        )
