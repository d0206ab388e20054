"""f on a rectangular grid, by the quickest exact route that the kernel offers."""

import math
from collections.abc import Callable

import numpy as np

from svmgui.svm.expansion import Expansion
from svmgui.svm.kernels import ANOVA, CHI2, COSINE, LINEAR, POLY, RBF, SPLINE
from svmgui.svm.lattice import EXACT
from svmgui.svm.plane import Plane
from svmgui.svm.sums import lattice_for, matrix, value_cost
from svmgui.svm.work import finish

_SOURCES_AT_ONCE = 1024
_VALUES_AT_ONCE = 2**20
_PRODUCT_COST = 0.06
Route = Callable[[Expansion, Plane, np.ndarray, np.ndarray], np.ndarray]


def _direct(model: Expansion, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    values = np.empty((len(model.biases), len(vs), len(us)))
    stride = _VALUES_AT_ONCE // (len(us) * len(plane.origin)) + 1
    for start in range(0, len(vs), stride):
        part = model.at_rows(plane.nodes(us, vs[start : start + stride]))
        values[:, start : start + stride] = part.reshape(len(values), -1, len(us))
    return values


def _middle(plane: Plane, us: np.ndarray, vs: np.ndarray) -> tuple[Plane, np.ndarray, np.ndarray]:
    """The same grid about its own centre, so that large offsets cancel once and early."""
    u, v = us[len(us) // 2], vs[len(vs) // 2]
    return Plane(plane.origin + u * plane.across + v * plane.up, plane.across, plane.up), us - u, vs - v


def _linear(model: Expansion, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    """Linear models, and cosine ones, which are linear in x / ‖x‖."""
    plane, us, vs = _middle(plane, us, vs)
    values = np.zeros((len(model.biases), len(vs), len(us)))
    lengths = None
    if model.kernel[0] == COSINE:
        (u,), (v,), (rest,) = _project(np.zeros((len(plane.origin), 1)), plane)
        across, up = _length(plane.across) * us - u, _length(plane.up) * vs - v
        lengths = np.sqrt(np.add.outer(up * up + rest, across * across))
        lengths[lengths == 0] = np.inf
    for m, (features, w) in model.directions.items():
        start = w @ (plane.origin - features.centre if lengths is None else plane.origin)
        np.add.outer(start + vs * (w @ plane.up), us * (w @ plane.across), out=values[m])
        if lengths is not None:
            values[m] /= lengths
            values[m] -= w @ features.centre
    values += model.biases[:, None, None]
    return values


def _interpolation(xs: np.ndarray, degree: int) -> tuple[np.ndarray, np.ndarray]:
    """Chebyshev nodes over the range of xs, and the matrix that takes a polynomial's values there to xs."""
    if len(xs) <= degree + 1 or xs[0] == xs[-1]:
        return xs, np.eye(len(xs))
    orders = np.arange(degree + 1)
    angles = np.pi * (orders + 0.5) / (degree + 1)
    middle, half = (xs[0] + xs[-1]) / 2, (xs[-1] - xs[0]) / 2
    nodes = middle + half * np.cos(angles)
    # Far from the origin the nodes are rounded, so the basis is built on where they really are.
    at_nodes, at_xs = (
        np.cos(np.outer(np.arccos(np.clip((x - middle) / half, -1, 1)), orders)) for x in (nodes, xs)
    )
    return nodes, at_xs @ np.linalg.pinv(at_nodes)


def _polynomial(model: Expansion, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    """f is a polynomial on the plane, so a few samples fix it everywhere."""
    (some_us, across), (some_vs, up) = (_interpolation(xs, model.kernel[3]) for xs in (us, vs))
    samples = _direct(model, plane, some_us, some_vs)
    largest = np.abs(samples).max(axis=(1, 2))
    if not largest.max() < 1e290:
        return _direct(model, plane, us, vs)
    values = up @ samples @ across.T
    if largest.max() > 1e8:
        # Values far smaller than the samples have lost their digits.
        i, j = (np.abs(values) < 1e-10 * largest[:, None, None]).any(axis=0).nonzero()
        values[:, i, j] = model.at_rows(plane.origin + us[j, None] * plane.across + vs[i, None] * plane.up)
    return values


def _length(vector: np.ndarray) -> float:
    return math.hypot(*vector)


def _project(points: np.ndarray, plane: Plane) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Distances along the plane's two axes, and squared distances from the plane."""
    offsets = points - plane.origin[:, None]
    along = []
    for axis in (plane.across, plane.up):
        direction = axis / (_length(axis) or 1.0)
        along.append(np.einsum("d,dn->n", direction, offsets))
        offsets -= np.outer(direction, along[-1])
    return along[0], along[1], np.einsum("dn,dn->n", offsets, offsets)


def _line(kernel: tuple, sources: np.ndarray, xs: np.ndarray) -> np.ndarray:
    """The kernel in one dimension, (sources, xs)."""
    return matrix(kernel, np.array([sources], float), np.array([xs], float))


def _add_products(values: np.ndarray, coefs: np.ndarray, up: np.ndarray, across: np.ndarray) -> None:
    for total, coef in zip(values, coefs, strict=True):
        used = slice(None) if coef.all() else coef.nonzero()[0]
        total += (up[used] * coef[used, None]).T @ across[used]


def _blocks(count: int) -> list[slice]:
    return [slice(start, start + _SOURCES_AT_ONCE) for start in range(0, count, _SOURCES_AT_ONCE)]


def _constant(model: Expansion, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    values = np.empty((len(model.biases), len(vs), len(us)))
    values[:] = model.biases[:, None, None]
    return values


def _gaussian(model: Expansion, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    """The kernel factorises along any perpendicular axes. Many sources are first gathered on a lattice."""
    plane, us, vs = _middle(plane, us, vs)
    gamma, values = model.kernel[1], _constant(model, us, vs)
    u, v, rest = _project(model.sources, plane)
    us, vs = us * _length(plane.across), vs * _length(plane.up)
    beyond = np.square(u - u.clip(us[0], us[-1])) + np.square(v - v.clip(vs[0], vs[-1])) + rest
    # Sources this much fainter than the nearest one are lost to rounding.
    seen = (gamma * (beyond - beyond.min()) < 60) & (gamma * beyond < 300)
    if not seen.any():
        return values
    u, v, coefs = u[seen], v[seen], model.coefs[:, seen] * np.exp(-gamma * rest[seen])

    lattice = lattice_for(model.kernel, np.array([u, v]), EXACT)
    terms, nodes = int(np.count_nonzero(coefs)), values[0].size
    through = lattice.cost(terms) + len(coefs) * _PRODUCT_COST * (
        min(lattice.sides) * nodes + lattice.size * len(us)
    )
    if through > terms * (_PRODUCT_COST * nodes + 1.5 * (len(us) + len(vs))):
        for block in _blocks(len(u)):
            _add_products(
                values, coefs[:, block], _line(model.kernel, v[block], vs), _line(model.kernel, u[block], us)
            )
        return values
    positions = lattice.place(np.array([u, v]))
    across, up = lattice.line_reader(0, us), lattice.line_reader(1, vs)
    for total, coef in zip(values, coefs, strict=True):
        used = coef.nonzero()[0]
        weights = finish(lattice.spread(positions.take(used, 1), coef[used]))
        total += np.linalg.multi_dot([up.T, weights, across])
    return values


def _axes(plane: Plane) -> tuple[int, int] | None:
    """The two features that the plane runs along, if it does."""
    across, up = np.flatnonzero(plane.across), np.flatnonzero(plane.up)
    return (int(across[0]), int(up[0])) if len(across) == len(up) == 1 else None


def _by_feature(model: Expansion, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    """χ² and spline kernels are products over features, and ANOVA expands into a few such products."""
    axes = _axes(plane)
    assert axes is not None
    (a, b), (code, gamma, _, degree) = axes, model.kernel
    single = (code, gamma, 0.0, 1)
    xs, ys = plane.origin[a] + us * plane.across[a], plane.origin[b] + vs * plane.up[b]
    held = np.delete(plane.origin, axes)[:, None]
    rest = matrix(single, held, np.delete(model.sources, axes, axis=0).copy())[0]
    values = _constant(model, us, vs)
    with np.errstate(over="ignore", invalid="ignore"):
        for block in _blocks(len(rest)):
            across, up = (
                _line(single, model.sources[a, block], xs),
                _line(single, model.sources[b, block], ys),
            )
            if code != ANOVA:
                _add_products(values, model.coefs[:, block] * rest[block], up, across)
                continue
            up += rest[block, None]
            up_powers, across_power = [np.ones_like(up)], np.ones_like(across)
            for _ in range(degree):
                up_powers.append(up_powers[-1] * up)
            for power in range(degree + 1):
                _add_products(
                    values, model.coefs[:, block] * math.comb(degree, power), up_powers.pop(), across_power
                )
                across_power *= across
    if code != ANOVA:
        values[:, (ys < 0) | (held < 0).any()] = np.nan
        values[:, :, xs < 0] = np.nan
    return values


def _route(model: Expansion, plane: Plane) -> tuple[Route, float]:
    code, _, _, degree = model.kernel
    (d, count), machines = model.sources.shape, len(model.biases)
    terms = int(np.count_nonzero(model.coefs))
    if code in (LINEAR, COSINE):
        return _linear, 3.0 * machines
    if code == POLY:
        return _polynomial, 3.0 * machines
    if code == RBF and count:
        widest = max(lattice_for(model.kernel, model.sources, EXACT).sides)
        return _gaussian, 2.0 * machines + 1.2 * _PRODUCT_COST * min(terms, 2 * machines * widest)
    if code in (CHI2, SPLINE, ANOVA) and _axes(plane):
        return _by_feature, (2.0 * machines + 1.2 * _PRODUCT_COST * terms) * (degree + 1)
    return _direct, 10.0 * d + 2.0 * machines + count * value_cost(model.kernel, d) + 0.15 * terms


def on_grid(model: Expansion, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    return _route(model, plane)[0](model, plane, us, vs)


def node_cost(model: Expansion, plane: Plane) -> float:
    return float(_route(model, plane)[1])
