import numpy as np
from sklearn.metrics.pairwise import rbf_kernel

from svmgui.scene.examples import example
from svmgui.scene.projection import positions


def test_the_matrix_is_the_kernel_ordered_by_class_and_follows_gamma(launch):
    app = launch().explain("gram").type("gamma", 3)
    gram = app.session.snapshot.study
    assert (np.diff(app.scene.data.labels[gram.rows]) >= 0).all()
    np.testing.assert_allclose(gram.values, rbf_kernel(positions(app.scene)[gram.rows], gamma=3), atol=1e-12)


def test_clicking_a_cell_picks_its_two_points(launch):
    app = launch().explain("gram")
    app.click((70.5, -10.5), view=app.window.explain.figure_view)
    assert app.scene.picked == tuple(app.session.snapshot.study.rows[[10, 70]])


def test_a_large_matrix_is_sampled_and_says_so(launch):
    app = launch(example("moons", 1000)).explain("gram")
    assert app.window.explain.figure_view.picture.figure.plots[0].stamps == ["A sample: 300 of 1,000 points"]
