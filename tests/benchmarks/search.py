"""The 11×11 five-fold search, against GridSearchCV on both cores with the same folds and grid."""

import timeit
from collections.abc import Iterator
from functools import partial

from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmgui.analysis.fit import last_result
from svmgui.analysis.search import deal_folds, searching
from svmgui.scene.edits import set_scaling
from svmgui.scene.examples import example
from svmgui.scene.rows import raw_features, targets
from svmgui.scene.scene import Scene


def run(quick: bool) -> Iterator[tuple[str, float, float, float]]:
    """Yields the case, our seconds, the reference's seconds and the target for reference/ours."""
    yield _compare("moons", "standard")
    if not quick:
        yield _compare("moons", "none")
        yield _compare("circles", "standard")


def _compare(name: str, scaling: str) -> tuple[str, float, float, float]:
    scene = set_scaling(example(name, 500), scaling)
    ours = min(timeit.repeat(lambda: last_result(searching(scene)), number=1, repeat=4))
    # The first run also pays for starting the reference's worker processes.
    theirs = min(timeit.repeat(_reference(scene), number=1, repeat=2))
    return f"search 11×11, five folds, 500 points: {name}, scaling {scaling}", ours, theirs, 10


def _reference(scene: Scene) -> partial:
    search = last_result(searching(scene))
    scaled = scene.scaling.method == "standard"
    estimator = Pipeline([("scale", StandardScaler()), ("svm", SVC())]) if scaled else SVC()
    grid = {"svm__" * scaled + ladder.name: ladder.values for ladder in search.ladders}
    folds = PredefinedSplit(deal_folds(scene, search.rows))
    searcher = GridSearchCV(estimator, grid, cv=folds, n_jobs=2, refit=False)
    return partial(searcher.fit, raw_features(scene, search.rows), targets(scene, search.rows))
