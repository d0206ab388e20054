"""Convex hulls in the plane, whole or reduced, and how a linear SVM finds their closest points."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.model import Machine

_FLAT = 1e-12
"""A corner that stands out by less than this share of the points' extent is rounding."""
_SCORES = 2_000_000
_FEWEST_DIRECTIONS = 64
_ROUND_CAP = 0.1
"""Below this a hull is so round that the fewest directions outline it well enough for a draft."""


@dataclass(frozen=True, eq=False)
class Hull:
    corners: np.ndarray
    """Anticlockwise. None at all if the cap is too small for the weights to add up to 1."""
    complete: bool = True
    """False if there were too many corners to find them all; those given are still exact."""


def reduced_hull(points: np.ndarray, cap: float = 1.0, quick: bool = False) -> Hull:
    """All the weighted means of the points in which no weight exceeds `cap`."""
    if cap * len(points) < 1 - 1e-9:
        return Hull(np.empty((0, 2)))
    centre, extent = points.mean(axis=0), np.ptp(points, axis=0)
    extent[extent == 0] = 1
    unit = ((points - centre) / extent).T.copy()
    allowance = max(_FEWEST_DIRECTIONS, 0 if quick else _SCORES // len(points))
    # Rounds cost more than directions do, so start with about as many as there are likely to be corners.
    first = int(np.clip(8 / cap, _FEWEST_DIRECTIONS, allowance))
    corners = _extremes(unit, cap, np.exp(1j * (0.1 + 2 * np.pi * np.arange(first) / first)))
    unsure = np.ones(first, bool)
    if quick and cap < _ROUND_CAP:
        allowance = 0
    # An edge is a true side unless the hull reaches beyond it, and then the furthest point is a new corner.
    while True:
        edges = np.concatenate([corners[1:], corners[:1]]) - corners
        unsure &= np.abs(edges) > _FLAT
        asked = unsure.nonzero()[0]
        allowance -= len(asked)
        if not len(asked) or allowance < 0:
            corners = corners[np.abs(edges) > _FLAT] if np.abs(edges).max() > _FLAT else corners[:1]
            return Hull(np.column_stack([corners.real, corners.imag]) * extent + centre, not len(asked))
        outwards = -1j * edges[asked] / np.abs(edges[asked])
        found = _extremes(unit, cap, outwards)
        beyond = ((found - corners[asked]) * outwards.conj()).real > _FLAT
        unsure[asked[~beyond]] = False
        order = np.concatenate([np.arange(len(corners)), asked[beyond] + 0.5]).argsort()
        corners = np.concatenate([corners, found[beyond]])[order]
        unsure = np.concatenate([unsure, beyond[beyond]])[order]


def _extremes(points: np.ndarray, cap: float, directions: np.ndarray) -> np.ndarray:
    """The furthest point in each direction: full weight on the leading points, and the rest on the next."""
    scores = directions[:, None].view(float) @ -points
    places = points[0] + 1j * points[1]
    if cap >= 1:
        return places[scores.argmin(axis=1)]
    full = min(int(1 / cap), len(places) - 1)
    cut = np.partition(scores, full, axis=1)[:, full, None]
    tallies = np.vstack([points, np.ones(len(places))]).T
    leaders, tied = (scores < cut).astype(float) @ tallies, (scores == cut).astype(float) @ tallies
    means = cap * leaders[:, :2] + (1 - cap * leaders[:, 2:]) * tied[:, :2] / tied[:, 2:]
    return means[:, 0] + 1j * means[:, 1]


def hull_weights(machine: Machine) -> np.ndarray:
    """Each row's weight in the closest point of its class's hull."""
    return 2 * machine.alpha / machine.alpha.sum()


def hull_cap(machine: Machine, penalty: float) -> float:
    """D = 2C/Σα, for points whose α is bounded by `penalty`."""
    return 2 * penalty / float(machine.alpha.sum())
