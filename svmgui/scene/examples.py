"""Seeded example data, each with settings that suit it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svmgui.scene.derived import keep_in_domain, resplit
from svmgui.scene.edits import FEW_OUTLIERS, configure, with_presentation_of
from svmgui.scene.points import drawn_data
from svmgui.scene.rows import training_rows
from svmgui.scene.scene import Recipe, Scene
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS, largest_nu

Rng = np.random.Generator
Sample = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Example:
    title: str
    make: Callable[[Rng, int, float], Sample]
    """From a generator, a size and a noise level in 0..1, to positions and class codes."""
    settings: Settings
    size: int = 100
    noise: float = 0.3


def _around(rng: Rng, centres: np.ndarray, labels: np.ndarray, spread: float) -> Sample:
    return centres[labels] + rng.normal(0, spread, (len(labels), 2)), labels


def _separable(rng: Rng, size: int, noise: float) -> Sample:
    labels = np.arange(size) % 2
    normal, along = np.array([0.8, 0.6]), np.array([-0.6, 0.8])
    # Depth is measured from the edge of an empty street, so no amount of noise makes the classes meet.
    depth = 0.35 + rng.gamma(3.0, 0.16 + 0.35 * noise, size)
    sideways = rng.normal(0, 0.4 + 0.7 * noise, size)
    return np.outer(depth * (2 * labels - 1), normal) + np.outer(sideways, along), labels


def _overlapping(rng: Rng, size: int, noise: float) -> Sample:
    return _around(rng, np.array([[-0.85, -0.45], [0.85, 0.45]]), np.arange(size) % 2, 0.5 + 0.8 * noise)


def _outlier(rng: Rng, size: int, noise: float) -> Sample:
    places, labels = _separable(rng, size, noise)
    places[0] = 0.95, -0.95
    return places, labels


def _moons(rng: Rng, size: int, noise: float) -> Sample:
    labels = np.arange(size) % 2
    angle = rng.uniform(0, np.pi, size)
    upper = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25]) * 1.7
    return upper * (1 - 2 * labels)[:, None] + rng.normal(0, noise, (size, 2)), labels


def _polar(radius: np.ndarray, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _circles(rng: Rng, size: int, noise: float) -> Sample:
    labels = np.arange(size) % 2
    ring = _polar(np.where(labels, 0.75, 1.9), rng.uniform(0, 2 * np.pi, size))
    return ring + rng.normal(0, 0.6 * noise, (size, 2)), labels


def _xor(rng: Rng, size: int, noise: float) -> Sample:
    corners = 1.15 * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    places, corner = _around(rng, corners, np.arange(size) % 4, 0.2 + 0.8 * noise)
    return places, corner % 2


def _spirals(rng: Rng, size: int, noise: float) -> Sample:
    labels = np.arange(size) % 2
    progress = np.sqrt(np.linspace(0.015, 1, size))
    arms = _polar(2.3 * progress, 3.2 * np.pi * progress + np.pi * labels)
    return arms + rng.normal(0, 0.25 * noise, (size, 2)), labels


def _checkerboard(rng: Rng, size: int, noise: float) -> Sample:
    places = rng.uniform(-2, 2, (size, 2))
    labels = np.floor(places).sum(axis=1).astype(int) % 2
    return 1.1 * places + rng.normal(0, 0.3 * noise, (size, 2)), labels


def _imbalanced(rng: Rng, size: int, noise: float) -> Sample:
    labels = (np.arange(size) % 10 == 1).astype(int)
    return _around(rng, np.array([[-0.6, -0.3], [1.0, 0.55]]), labels, 0.5 + 0.8 * noise)


def _blobs(count: int) -> Callable[[Rng, int, float], Sample]:
    centres = _polar(np.full(count, 1.55), np.pi / 2 + 2 * np.pi * np.arange(count) / count) - [0, 0.15]
    return lambda rng, size, noise: _around(
        rng, centres, np.arange(size) % count, (0.5 + noise) / count**0.45
    )


def _anomalies(rng: Rng, size: int, noise: float) -> Sample:
    places, _ = _around(rng, np.array([[-1.3, -0.6], [1.3, 0.7]]), np.arange(size) % 2, 0.2 + 0.6 * noise)
    strays = size // 16
    places[:strays] = rng.uniform([-3, -2.2], [3, 2.2], (strays, 2))
    return places, np.zeros(size, int)


def _curve(function: Callable[[np.ndarray], np.ndarray]) -> Callable[[Rng, int, float], Sample]:
    def make(rng: Rng, size: int, noise: float) -> Sample:
        x = rng.uniform(-3, 3, size)
        return np.column_stack([x, function(x) + rng.normal(0, noise, size)]), np.zeros(size, int)

    return make


_LINEAR = Settings(kernel="linear")
_SMOOTH = Settings(C=10.0, gamma=0.5)
_TUBE = Settings("epsilon-svr", C=10.0, gamma=0.5, epsilon=0.35)

EXAMPLES = {
    "separable": Example("Separable blobs", _separable, replace(_LINEAR, C=100.0), 40),
    "overlapping": Example("Overlapping blobs", _overlapping, _LINEAR, 80),
    "outlier": Example("One outlier", _outlier, _LINEAR, 40),
    "moons": Example("Moons", _moons, replace(_SMOOTH, C=3.0)),
    "circles": Example("Circles", _circles, _SMOOTH),
    "xor": Example("XOR", _xor, _SMOOTH),
    "spirals": Example("Spirals", _spirals, Settings(C=10.0, gamma=2.0), 200),
    "checkerboard": Example("Checkerboard", _checkerboard, Settings(C=30.0, gamma=2.0), 400, 0.1),
    "imbalanced": Example("Imbalanced", _imbalanced, _LINEAR, 150),
    "three-classes": Example("Three classes", _blobs(3), _LINEAR, 90),
    "five-classes": Example("Five classes", _blobs(5), Settings(gamma=0.5), 150),
    "anomalies": Example("Anomalies", _anomalies, Settings("one-class", gamma=0.5, nu=0.1), 130),
    "wave": Example("Wave", _curve(lambda x: 1.4 * np.sin(1.5 * x)), _TUBE, 70),
    "trend": Example("Trend", _curve(lambda x: 0.55 * x), replace(_TUBE, kernel="linear"), 50),
}
FIRST_EXAMPLE = "moons"
_EXAMPLE_FOR = {"classification": FIRST_EXAMPLE, "novelty": "anomalies", "regression": "wave"}


def example(name: str, size: int | None = None, noise: float | None = None, seed: int = 0) -> Scene:
    chosen = EXAMPLES[name]
    recipe = Recipe(name, size or chosen.size, chosen.noise if noise is None else noise)
    return regenerate(replace(blank(), settings=chosen.settings), recipe, seed)


def blank() -> Scene:
    return Scene(drawn_data(np.empty((0, 2)), np.empty(0, int)), settings=_SMOOTH)


def regenerate(scene: Scene, recipe: Recipe, seed: int) -> Scene:
    """New points under the scene's own settings, scaling and split."""
    data = drawn_data(*EXAMPLES[recipe.name].make(np.random.default_rng(seed), recipe.size, recipe.noise))
    return resplit(replace(scene, data=data, recipe=recipe, seed=seed, picked=()))


def switch_example(scene: Scene, name: str) -> Scene:
    """Another example. Settings that the user chose are kept, if they are for the same kind of task."""
    fresh = example(name)
    suggested = EXAMPLES[scene.recipe.name].settings if scene.recipe else scene.settings
    if scene.settings != suggested and scene.kind == fresh.kind:
        fresh = keep_in_domain(replace(fresh, settings=scene.settings))
    return with_presentation_of(scene, fresh)


def switch_task(scene: Scene, task: str) -> Scene:
    """An untouched example gives way to one that suits the task; the user's own points stay."""
    kind = TASKS[task].kind
    if scene.recipe and kind != scene.kind:
        scene = with_presentation_of(scene, example(_EXAMPLE_FOR[kind]))
    if task == "one-class" and scene.kind != "novelty":
        scene = configure(scene, nu=min(scene.settings.nu, FEW_OUTLIERS))
    if task == "nu-svc" and scene.settings.task != task:
        most = largest_nu(scene.data.labels[training_rows(scene)], replace(scene.settings, task=task))
        scene = configure(
            scene, nu=scene.settings.nu if scene.settings.nu < most else float(f"{most / 2:.2g}")
        )
    return configure(scene, task=task)
