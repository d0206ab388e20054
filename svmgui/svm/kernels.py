"""The catalogue of kernels. A new kernel is a record here and a branch in `kernel_rows.fill_row`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.svm.settings import Settings

LINEAR, POLY, RBF, SIGMOID, LAPLACE, COSINE, CHI2, ANOVA, BESSEL, SPLINE = range(10)


@dataclass(frozen=True)
class Kernel:
    code: int
    """Its number in compiled code."""
    name: str
    title: str
    formula: str
    help: str
    parameters: tuple[str, ...] = ()
    needs_nonnegative: bool = False
    is_psd: Callable[[Settings, int], bool] = lambda settings, n_features: True
    """Whether it is positive semidefinite with these settings and this many features."""


KERNELS: dict[str, Kernel] = {
    kernel.name: kernel
    for kernel in (
        Kernel(
            LINEAR,
            "linear",
            "Linear",
            r"K(x,z)=x\cdot z",
            "The plain dot product, which gives a straight boundary.",
        ),
        Kernel(
            POLY,
            "poly",
            "Polynomial",
            r"K(x,z)=(\gamma\,x\cdot z+c_0)^{d}",
            "Uses products of the features, which gives a polynomial curve of the chosen degree.",
            ("gamma", "degree", "coef0"),
            is_psd=lambda settings, n_features: settings.coef0 >= 0,
        ),
        Kernel(
            RBF,
            "rbf",
            "RBF (Gaussian)",
            r"K(x,z)=\exp({-}\gamma\,\Vert x-z\Vert^{2})",
            "Puts a smooth bump on each support vector, so the boundary can take any shape.",
            ("gamma",),
        ),
        Kernel(
            SIGMOID,
            "sigmoid",
            "Sigmoid",
            r"K(x,z)=\tanh(\gamma\,x\cdot z+c_0)",
            "Resembles a layer of a neural network; it is no true inner product, and needs centred data.",
            ("gamma", "coef0"),
            is_psd=lambda settings, n_features: False,
        ),
        Kernel(
            LAPLACE,
            "laplace",
            "Laplace",
            r"K(x,z)=\exp({-}\gamma\,\Vert x-z\Vert)",
            "Puts a sharp peak with long tails on each support vector.",
            ("gamma",),
        ),
        Kernel(
            COSINE,
            "cosine",
            "Cosine",
            r"K(x,z)=\frac{x\cdot z}{\Vert x\Vert\,\Vert z\Vert}",
            "Compares directions from the origin and ignores distance.",
        ),
        Kernel(
            CHI2,
            "chi2",
            "χ²",
            r"K(x,z)=\exp\left({-}\gamma\sum_k\frac{(x_k-z_k)^{2}}{x_k+z_k}\right)",
            "Compares counts or histograms, in which a difference between small values matters most.",
            ("gamma",),
            needs_nonnegative=True,
        ),
        Kernel(
            ANOVA,
            "anova",
            "ANOVA",
            r"K(x,z)=\left(\sum_k\exp({-}\gamma\,(x_k-z_k)^{2})\right)^{d}",
            "Adds up one bump for each feature; the degree says how many features may interact.",
            ("gamma", "degree"),
        ),
        Kernel(
            BESSEL,
            "bessel",
            "Bessel",
            r"K(x,z)=\left(\frac{2J_1(\gamma\,\Vert x-z\Vert)}{\gamma\,\Vert x-z\Vert}\right)^{d}",
            "Puts a bump ringed by fading ripples on each support vector.",
            ("gamma", "degree"),
            is_psd=lambda settings, n_features: n_features <= 4,
        ),
        Kernel(
            SPLINE,
            "spline",
            "Spline",
            r"K(x,z)=\prod_k\left(1+x_k z_k+\int_0^{\min(x_k,z_k)}(x_k-t)(z_k-t)\,dt\right)",
            "Builds the model from cubic pieces joined at the points, with no width to choose.",
            needs_nonnegative=True,
        ),
    )
}


def kernel_matrix(settings: Settings, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """K(a, b) for every row a of A and b of B; NaN where the kernel is undefined."""
    from svmgui.svm.sums import as_points, matrix, packed, undefined

    sources, targets = as_points(A, settings), as_points(B, settings)
    values = matrix(packed(settings), sources, targets)
    if KERNELS[settings.kernel].needs_nonnegative:
        values[undefined(sources)] = np.nan
        values[:, undefined(targets)] = np.nan
    return values


def automatic_gamma(X: np.ndarray) -> float:
    """1 / (d · variance), as scikit-learn's "scale"; 1 when the values have no spread to speak of."""
    if X.size == 0:
        return 1.0
    mean = X.mean()
    with np.errstate(over="ignore"):
        variance = float(np.square(X - mean).mean())
    if not max(1e-14 * abs(mean), 1e-150) < variance**0.5 < np.inf:
        return 1.0
    return 1.0 / (X.shape[1] * variance)
