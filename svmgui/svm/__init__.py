"""The solver, its kernels and formulations, and scikit-learn-style estimators."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmgui.svm.estimators import SVC, SVR, NuSVC, NuSVR, OneClassSVM

__all__ = ["SVC", "SVR", "NuSVC", "NuSVR", "OneClassSVM"]


def __getattr__(name: str) -> Any:
    # The estimators need Numba, which the catalogues beside them must not wait for.
    if name in __all__:
        return globals().setdefault(name, getattr(import_module("svmgui.svm.estimators"), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
