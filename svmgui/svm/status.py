"""How a fit ended."""

from enum import StrEnum


class Status(StrEnum):
    CONVERGED = "converged"
    RUNNING = "running"
    NOT_SEPARABLE = "not separable"
    NU_INFEASIBLE = "nu infeasible"
    ZERO_MARGIN = "zero margin"
    """ν-SVC with ρ ≈ 0: the reduced hulls overlap, and ν must rise."""
    ILL_CONDITIONED = "not converged"
    """Rounding in float64 hides the optimum."""
    OVERFLOW = "kernel overflow"
    UNDEFINED_KERNEL = "kernel undefined"
    """The kernel needs inputs that are not negative."""
    ONE_CLASS = "one class"
    NO_DATA = "no data"
