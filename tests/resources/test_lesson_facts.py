"""What the bundled lessons say of their models is true. Each test follows its lesson's captions in order."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx
from scipy import ndimage
from scipy.spatial import Delaunay
from sklearn.linear_model import LogisticRegression

from svmgui.analysis.fit import solve
from svmgui.analysis.scores import accuracy
from svmgui.analysis.smo_run import violators
from svmgui.app.main import main
from svmgui.app.sources import open_lesson
from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Page
from svmgui.formats.lesson_file import bundled_lessons
from svmgui.panels.data import data_controls
from svmgui.panels.layers import layer_controls
from svmgui.panels.model import model_controls
from svmgui.panels.results import result_controls
from svmgui.scene import points
from svmgui.scene.edits import configure
from svmgui.scene.lesson import VIEW_PREFIX
from svmgui.scene.projection import positions
from svmgui.scene.rows import held_out_rows, scale
from svmgui.svm.kernels import kernel_matrix
from svmgui.svm.status import Status
from svmgui.svm.tasks import largest_nu

GRID = np.stack(np.meshgrid(np.linspace(-3.2, 3.2, 80), np.linspace(-2.1, 2.1, 60)), axis=-1).reshape(-1, 2)


class Solved:
    def __init__(self, step):
        self.step, self.scene, self.snapshot = step, step.scene, Photographer().take(step.scene)
        self.fit, self.study = self.snapshot.fit, self.snapshot.study
        self.model, self.places = self.fit.model, positions(self.scene)
        self.signs = 2 * self.scene.data.labels - 1
        if self.fit.solved:
            self.machine = self.model.machines[self.fit.focus(self.scene) or 0]
            self.errors, self.support = self.fit.wrong[self.fit.rows].sum(), len(self.model.support)

    width = property(lambda self: 2 / self.machine.norm)
    line = property(lambda self: np.append(self.machine.weights, self.machine.bias))
    violations = property(lambda self: np.sum(self.machine.slack > 1e-5))
    at = property(lambda self: self.scene.explain_options[self.scene.explain]["step"])
    test_accuracy = property(lambda self: accuracy(self.fit, held_out_rows(self.scene)))

    def f(self, places):
        return self.model.decision(scale(self.scene, np.array(places, float)))[0]

    def says(self, *phrases):
        """Ties a figure that is checked to the words that state it."""
        return all(phrase in self.step.question + self.step.caption for phrase in phrases)

    def drawn_line(self, index=0):
        (x, y), (u, v) = self.scene.ghosts[index].paths[0]
        return np.array([v - y, x - u, u * y - x * v])


@cache
def lesson(name):
    return [Solved(step) for step in open_lesson(bundled_lessons()[name]).steps]


def apart(first, second):
    """How far two lines (w, b) are from being the same line."""
    first, second = (line / np.hypot(*line[:2]) for line in (first, second))
    return min(np.abs(first - second).max(), np.abs(first + second).max())


def mistakes(line, step):
    wrong = np.sum(np.sign(step.places @ line[:2] + line[2]) != step.signs)
    return min(wrong, len(step.signs) - wrong)


def separable(scene):
    return solve(configure(scene, task="c-svc", hard_margin=True)).solved


def keys_in(controls):
    return {key for each in controls for key in (each.key, *keys_in(getattr(each, "controls", ())))}


def test_there_are_seventeen(capsys):
    assert main(["--list-lessons"]) == 0
    assert len(capsys.readouterr().out.split()) == 17


@pytest.mark.parametrize("name", bundled_lessons())
def test_every_step_draws_and_has_the_controls_that_it_names(name):
    assert 3 <= len(lesson(name)) <= 6
    for solved in lesson(name):
        snapshot, page = solved.snapshot, Page(300, 200, draft=True)
        assert 0 < len(solved.step.caption) <= 180 and snapshot.canvas(page).plots
        session = SimpleNamespace(scene=solved.scene, snapshot=snapshot, origin=None, only_controls=None)
        session.pipeline = SimpleNamespace(activity=None)
        keys = keys_in([*data_controls(session, print, print, print), *layer_controls(session)])
        keys |= keys_in([*model_controls(session), *result_controls(session)])
        if solved.scene.explain:
            assert snapshot.explanation(page).plots
            keys |= {VIEW_PREFIX + key for key in keys_in(snapshot.view.controls(snapshot.subject))}
        assert set(solved.step.controls) <= keys


def test_best_line():
    first, newcomers, _, last = lesson("best-line")
    assert [mistakes(first.drawn_line(index), first) for index in range(3)] == [0, 0, 0]
    assert [mistakes(newcomers.drawn_line(index), newcomers) for index in range(3)] == [1, 1, 0]
    assert last.says("1.5", "three points") and (last.width, last.support) == (approx(1.5), 3)


def test_maximum_margin():
    first, ringed, bare, bereft = lesson("maximum-margin")
    assert ringed.says("20", "three") and (len(ringed.places), ringed.support) == (20, 3)
    assert np.abs(ringed.f(ringed.places[ringed.model.support])) == approx(1, abs=1e-5)
    dragged = solve(points.move(ringed.scene, [6], np.array([1.0, -1.5]))).model.machines[0]
    assert dragged.weights == approx(first.machine.weights)
    assert len(bare.places) == 3 and apart(bare.line, first.line) < 1e-5
    assert apart(bare.drawn_line(), first.line) < 1e-5
    assert bereft.says("1.5 to 2.1") and (first.width, bereft.width) == approx((1.5, 2.1), abs=0.01)
    assert np.sum(bereft.signs[bereft.model.support] > 0) == 2


def test_hard_margin():
    clean, stray, inside, soft = lesson("hard-margin")
    assert clean.says("1.5") and clean.width == approx(1.5) and apart(stray.drawn_line(), clean.line) < 1e-5
    assert (
        stray.says("0.45") and stray.width == approx(0.45, abs=0.005) and apart(stray.line, clean.line) > 0.5
    )
    assert Delaunay(inside.places[inside.signs > 0]).find_simplex(inside.places[20]) >= 0
    assert inside.model.status == Status.NOT_SEPARABLE
    assert np.flatnonzero(soft.fit.wrong).tolist() == [20] and soft.width > 1.5


def test_slack():
    usual, cheap, dear, _ = lesson("slack")
    assert np.array_equal(usual.machine.slack > 1, usual.fit.wrong) and not separable(usual.scene)
    assert cheap.width > usual.width > dear.width and cheap.support > len(cheap.places) / 2
    assert dear.machine.slack.sum() < usual.machine.slack.sum() and dear.errors
    limits = [solve(configure(dear.scene, C=C)).model.machines[0].weights for C in (1e3, 1e4)]
    assert limits[0] == approx(limits[1], rel=1e-3)


def test_hulls():
    street, meeting, reduced, means = lesson("hulls")
    for step in (street, reduced, means):
        segment = np.subtract(*step.study.closest)
        assert apart(np.append(segment, 0), np.append(step.machine.weights, 0)) < 1e-4
    assert street.f([np.mean(street.study.closest, axis=0)]) == approx(0, abs=1e-5)
    assert meeting.study.closest is None and not meeting.fit.solved
    assert reduced.says("0.125") and (reduced.study.cap, means.study.cap) == approx((0.125, 1 / 20))
    centres = sorted(means.places[means.signs == sign].mean(axis=0).tolist() for sign in (-1, 1))
    assert np.array(sorted(map(list, means.study.closest))) == approx(np.array(centres))


def test_nu():
    usual, large, small, uneven = lesson("nu")
    assert usual.violations <= 0.4 * 40 <= usual.support and len(usual.places) == 40
    assert large.says("32") and large.support >= 32 and large.width > usual.width
    assert small.model.status == Status.ZERO_MARGIN
    assert np.bincount(uneven.scene.data.labels).tolist() == [20, 5] and uneven.fit.solved
    assert largest_nu(uneven.scene.data.labels, uneven.scene.settings) == approx(0.4)


def test_losses():
    _, hinge, alike, crowded = lesson("losses")
    assert np.maximum(0, 1 - hinge.signs * hinge.f(hinge.places)) == approx(hinge.machine.slack, abs=1e-5)
    fits = (LogisticRegression(tol=1e-10).fit(step.places, step.signs) for step in (alike, crowded))
    before, after = (np.append(fit.coef_, fit.intercept_) for fit in fits)
    assert apart(before, alike.line) < 0.12 and apart(before, crowded.drawn_line()) < 1e-3
    assert crowded.f(crowded.places[40:]).min() > 1 and crowded.line == approx(alike.line, abs=1e-4)
    assert apart(before, after) > 0.1


def test_gradient_descent():
    first, later, last, reckless = lesson("gradient-descent")
    early, late = (step.study.lines[step.at] for step in (first, later))
    pulling = [np.sum(first.signs * (first.places @ line[:2] + line[2]) < 1) for line in (early, late)]
    assert later.says(f"{later.at} steps") and pulling[1] < pulling[0]
    assert apart(late, later.line) < apart(early, first.line)
    assert last.says("1%") and last.study.objective[-1] < 1.01 * last.model.objective
    assert np.ptp(reckless.study.objective[-50:]) > 0.05 * reckless.model.objective


def test_kernel_trick():
    rings, lifted, trick, moons = lesson("kernel-trick")
    heights = np.sum(rings.places**2, axis=1)
    assert rings.errors > 10 and heights[rings.signs < 0].min() > heights[rings.signs > 0].max()
    assert lifted.study.machine.slack.max() < 1
    p, q = trick.places[list(trick.scene.picked)]
    assert np.dot(*trick.study.explicit(np.array([p, q]))) == approx((p @ q) ** 2)
    assert moons.errors == 0 and solve(configure(moons.scene, degree=2)).wrong.any()


def test_rbf():
    pair, probed, narrow, wide, _ = lesson("rbf")
    assert pair.f([*pair.places, (0.5, 50)]) == approx([-1, 1, 0], abs=1e-5)
    probe = np.array([probed.scene.explain_options["prediction"]["probe"]])
    terms = probed.machine.coef * kernel_matrix(probed.scene.settings, probe, probed.places)[0]
    assert terms.sum() + probed.machine.bias == approx(probed.f(probe)[0])
    assert np.abs(terms[np.hypot(*(probed.places - probe).T) > 2]).sum() < 0.02 * np.abs(terms).sum()
    assert (narrow.support, narrow.errors) == (len(narrow.places), 0)
    edge = GRID[np.abs(wide.f(GRID)) < 0.03]
    assert np.linalg.eigvalsh(np.cov(edge.T))[0] < 0.1**2
    assert wide.errors > 3 * probed.errors


def test_kernels():
    linear, cubic, rbf, laplace, sigmoid, gram = lesson("kernels")
    assert linear.errors > 0 == cubic.errors == rbf.errors == laplace.errors
    assert abs(cubic.f([(100, 0)])[0]) > 1e4 and rbf.f([(100, 0)]) == approx(rbf.machine.bias)
    assert laplace.support > rbf.support and sigmoid.errors > linear.errors
    assert np.linalg.eigvalsh(kernel_matrix(sigmoid.scene.settings, sigmoid.places, sigmoid.places))[0] < -0.1
    same = np.equal.outer(*[gram.signs[gram.study.rows]] * 2)
    assert gram.study.values[same].mean() > 3 * gram.study.values[~same].mean()


def test_duality():
    first, early, done, _ = lesson("duality")
    machine, run, margins = first.machine, early.study, first.signs * first.f(first.places)
    assert (machine.alpha * first.signs) @ first.places == approx(machine.weights)
    assert early.says("Two steps") and early.at == 2 and run.dual[2] < machine.objective < run.primal[2]
    assert done.study.primal[-1] == approx(done.study.dual[-1], abs=1e-4)
    assert not machine.alpha[margins > 1.001].any() and machine.bound[margins < 0.999].all()
    assert machine.free.any() and machine.bound.any() and margins[machine.free] == approx(1, abs=1e-5)


def test_smo():
    first, _, clipped, _, last = lesson("smo")
    run = first.study
    assert not run.alpha(0).any() and violators(run.machine(0))[run.pairs[0]].all()
    assert [run.alpha(step) @ first.signs for step in range(run.length)] == approx([0] * run.length)
    pair, before = run.pairs[clipped.at], run.machine(clipped.at)
    errors, distance = (before.values - before.signs)[pair], np.subtract(*first.places[pair])
    top = before.alpha[pair[1]] + first.signs[pair[1]] * (errors[0] - errors[1]) / (distance @ distance)
    assert top > 1 == approx(run.alpha(clipped.at + 1)[pair[1]])
    assert (np.diff(run.dual) > -1e-12).all()
    assert last.study.alpha(last.study.length) == approx(last.machine.alpha, abs=1e-4)


def test_many_classes():
    pair, vote, rest, middle, mended = lesson("many-classes")
    assert set(pair.scene.data.labels[pair.machine.rows]) == {0, 1} and pair.fit.focus(pair.scene) is not None
    assert len(vote.model.machines) == 3 and {len(each.rows) for each in rest.model.machines} == {36}
    assert {0, 2} <= set(np.sum(rest.model.decision(GRID) > 0, axis=0))
    assert middle.machine.positive == 1 and middle.machine.values.max() < 0
    assert mended.errors == 0 and separable(mended.scene)


def test_anomalies():
    usual, strict, ellipse, clinging = lesson("anomalies")
    assert usual.fit.wrong[-4:].all() and 4 < usual.errors <= 0.15 * 80
    assert usual.errors < strict.errors <= 0.5 * 80
    assert np.sum(strict.f(GRID) > 0) < np.sum(usual.f(GRID) > 0)
    assert ndimage.label(ellipse.f(GRID).reshape(60, 80) > 0)[1] == 2
    assert ellipse.f([ellipse.places.mean(axis=0)]) < 0
    assert clinging.says("γ = 6") and clinging.machine.free.mean() > 0.5
    assert clinging.machine.free[-4:].all() and clinging.errors == 0


def test_regression():
    tube, wide, wild, wave, automatic = lesson("regression")
    misses = [np.abs(step.f(step.places[:, :1]) - step.places[:, 1]) for step in lesson("regression")]
    assert np.flatnonzero(misses[0] > 0.3 - 1e-5).tolist() == sorted(tube.model.support)
    assert wide.machine.norm < tube.machine.norm and misses[1].max() < 1 + 1e-5 and wide.support == 2
    assert apart(wide.drawn_line(), np.insert(tube.line, 1, -1)) < 1e-3
    assert np.abs(wild.line - tube.line).max() < 0.06 and wild.machine.alpha[30] == wild.scene.settings.C
    assert wave.support < len(wave.places) / 2
    assert np.mean(misses[4] > automatic.machine.epsilon + 1e-5) <= 0.5


def test_cancer():
    scaled, raw, overfitted, searched, final = lesson("cancer")
    assert (len(scaled.places), len(final.scene.features)) == (569, 30)
    assert len(held_out_rows(scaled.scene)) == approx(0.3 * 569, abs=1)
    assert raw.places[:, 0].max() > 2000 and raw.places[:, 1].max() < 1
    assert raw.f([(800, 0.07)]) == approx(raw.f([(800, 0.22)]), abs=1e-4)
    assert raw.test_accuracy < scaled.test_accuracy > overfitted.test_accuracy and overfitted.errors == 0
    assert set(searched.study.rows) <= set(searched.fit.rows) and np.sum(searched.study.errors < 0.05) > 30
    assert final.test_accuracy > 0.95
