import numpy as np
from sklearn.svm import SVC

from svmgui.scene.projection import positions


def test_each_picture_is_of_its_own_settings_and_a_click_applies_them(launch):
    app = launch().explain("gallery")
    gallery, places = app.session.snapshot.study, positions(app.scene)
    penalties, gammas = (ladder.values for ladder in gallery.ladders)
    assert len(gallery.fits) == len(penalties) * len(gammas)
    for (column, line), fit in gallery.fits.items():
        peer = SVC(C=penalties[column], gamma=gammas[line], tol=1e-8).fit(places, app.scene.data.labels)
        np.testing.assert_allclose(fit.model.decision(places)[0], peer.decision_function(places), atol=1e-2)
    app.click((2, 1), view=app.window.explain.figure_view)
    assert (app.scene.settings.C, app.scene.settings.gamma) == (penalties[2], gammas[1])
    assert app.session.snapshot.study is gallery
