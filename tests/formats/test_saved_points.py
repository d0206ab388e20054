import io
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from svmgui.formats.opening import open_example, open_source
from svmgui.formats.saved_points import points_as_csv, points_as_libsvm
from svmgui.scene import points
from svmgui.scene.examples import example
from svmgui.scene.rows import raw_features, targets, training_rows, usable


@pytest.mark.parametrize("name", ["moons", "wave", "penguins"])
def test_csv_reopens_as_the_same_problem(name, tmp_path):
    scene = points.add(open_example(name).scene, np.array([[0.5, 0.25]]), 1)
    (tmp_path / "p.csv").write_bytes(points_as_csv(scene, {}))
    again = open_source(tmp_path / "p.csv").scene
    assert (again.kind, again.data.names) == (scene.kind, scene.data.names)
    rows = training_rows(scene)
    np.testing.assert_array_equal(targets(again, rows), targets(scene, rows))


def test_libsvm_leaves_out_rows_with_gaps():
    scene = open_example("penguins").scene
    features, labels = load_svmlight_file(io.BytesIO(points_as_libsvm(scene)))
    rows = np.flatnonzero(usable(scene))
    assert len(rows) < len(scene.data)
    np.testing.assert_array_equal(features.toarray(), raw_features(scene, rows))
    np.testing.assert_array_equal(labels, scene.data.labels[rows] + 1)


@pytest.mark.parametrize(
    ("classes", "numbers"), [(("-1", "+1"), [-1, 1]), (("01", "1"), [1, 2]), (("0.5", "7"), [1, 2])]
)
def test_libsvm_keeps_classes_that_are_distinct_integers(classes, numbers):
    scene = example("moons")
    scene = replace(scene, data=replace(scene.data, classes=classes))
    labels = load_svmlight_file(io.BytesIO(points_as_libsvm(scene)))[1]
    np.testing.assert_array_equal(labels, np.take(numbers, scene.data.labels))
