"""Generated code is run, and must predict what svmgui does."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from svmgui.analysis.fit import solve
from svmgui.app.main import main
from svmgui.formats.code import generate
from svmgui.formats.errors import FormatError
from svmgui.formats.opening import open_example, open_source
from svmgui.scene import edits, points
from svmgui.scene.rows import held_out_rows, training_rows, usable
from svmgui.svm.kernels import KERNELS
from tests.driver import CASES

HOSTILE = ('a"; print(1) #', "$(touch ran)\n`touch ran`\nEND", "猫\\ \x07 ''' \"\"\" 😀")


def scene_of(name, split=0.0, **settings):
    return edits.configure(edits.set_split(open_example(name).scene, split, 1), **settings)


def renamed(scene):
    columns = tuple(replace(c, name=f"{HOSTILE[k % 3]}{k}") for k, c in enumerate(scene.data.columns))
    return replace(scene, data=replace(scene.data, classes=HOSTILE, columns=columns))


SHARED = {
    "rbf": lambda: scene_of("moons"),
    "poly": lambda: scene_of("circles", kernel="poly", degree=2, coef0=1.0),
    "sigmoid": lambda: scene_of("overlapping", kernel="sigmoid", gamma=0.02, coef0=-0.5),
    "hard margin": lambda: scene_of("separable", kernel="linear", hard_margin=True, C=1e-3),
    "nu": lambda: scene_of("moons", 0.3, task="nu-svc", nu=0.4, balanced=True),
    "weights": lambda: scene_of("penguins", 0.3, balanced=True, class_weights=(0.2, 5.0)),
    "all features": lambda: edits.use_all_features(scene_of("breast-cancer", 0.2), True),
    "min-max": lambda: edits.set_scaling(scene_of("iris", kernel="linear"), "minmax"),
    "edited": lambda: points.add(scene_of("penguins", 0.2), np.array([[70.0, 150.0]] * 9), 1),
    "class deleted": lambda: points.delete(scene_of("iris", class_weights=(2.0, 3.0)), np.arange(50)),
    "gaps": lambda: open_source(CASES / "nan_cells.csv").scene,
    "hostile": lambda: renamed(scene_of("three-classes", class_weights=(1.0, 0.1))),
    "one-class": lambda: scene_of("anomalies", 0.3),
    "epsilon-svr": lambda: scene_of("wave", 0.3, epsilon=0.3),
    "nu-svr": lambda: scene_of("iris", task="nu-svr", nu=0.3, C=4.0),
}
PYTHON_ONLY = {
    **{
        kernel: lambda kernel=kernel: scene_of("wave", kernel=kernel, degree=2)
        for kernel in KERNELS
        if kernel not in ("linear", "poly", "rbf", "sigmoid")
    },
    "ovr": lambda: scene_of("five-classes", multiclass="ovr", task="nu-svc", nu=0.2),
    "ovr weights": lambda: scene_of("penguins", multiclass="ovr", balanced=True, class_weights=(0.1, 3.0)),
}


def assert_same(fit, rows, predicted):
    if fit.scene.kind == "regression":
        np.testing.assert_allclose(predicted, fit.predicted[rows], atol=2e-3)
    else:
        clear = np.abs(fit.values[:, rows]).min(axis=0) > 1e-3
        assert clear.mean() > 0.7
        np.testing.assert_array_equal(np.asarray(predicted)[clear], fit.predicted[rows][clear])


def run_python(text):
    import sklearn

    names = {}
    with sklearn.config_context():
        exec(text.encode("ascii"), names)
    return names


@pytest.mark.parametrize("case", SHARED | PYTHON_ONLY)
def test_python_predicts_the_same(case):
    fit = solve((SHARED | PYTHON_ONLY)[case]())
    names = run_python(generate(fit.scene, fit.model, "python").text)
    assert_same(fit, usable(fit.scene), names["predicted"])
    if fit.scene.kind == "classification":
        assert names["classes"] == list(fit.scene.data.classes)
        if len(fit.model.machines) == 1 or case.startswith("ovr"):
            values = np.atleast_2d(names["model"].decision_function(names["X"]).T)
            np.testing.assert_allclose(values, fit.values[:, usable(fit.scene)], atol=5e-3)


@pytest.mark.skipif(not shutil.which("svm-train"), reason="needs libsvm-tools")
@pytest.mark.parametrize("case", SHARED)
def test_libsvm_predicts_the_same(case, tmp_path):
    fit = solve(SHARED[case]())
    scene, data_file = fit.scene, tmp_path / "it's $HOME.libsvm" if case == "weights" else None
    code = generate(scene, fit.model, "libsvm", data_file)
    subprocess.run(["sh", "-e"], input=code.text.encode(), cwd=tmp_path, check=True, timeout=60)
    stem = data_file or tmp_path / "svmgui-points.libsvm"
    for ending, rows in ((".predicted", training_rows(scene)), (".test.predicted", held_out_rows(scene))):
        if scene.kind == "classification":
            rows = rows[np.argsort(scene.data.labels[rows], kind="stable")]
        if len(rows):
            assert_same(fit, rows, np.loadtxt(f"{stem}{ending}"))
    assert not (tmp_path / "ran").exists()


def has_e1071():
    command = ["Rscript", "-e", "library(e1071)"]
    return shutil.which("Rscript") and not subprocess.run(command, capture_output=True).returncode


@pytest.mark.skipif(not has_e1071(), reason="needs R with e1071")
@pytest.mark.parametrize("case", SHARED)
def test_r_predicts_the_same(case, tmp_path):
    fit = solve(SHARED[case]())
    code = generate(fit.scene, fit.model, "r", tmp_path / 'a "b".csv' if case == "weights" else None)
    numbers = {
        "classification": "match(as.character(predicted), classes) - 1",
        "novelty": "2 * predicted - 1",
        "regression": "predicted",
    }[fit.scene.kind]
    (tmp_path / "model.R").write_text(f'{code.text}write({numbers}, "out.txt", 1)\n', "ascii")
    subprocess.run(["Rscript", "model.R"], cwd=tmp_path, check=True, timeout=60)
    assert_same(fit, usable(fit.scene), np.loadtxt(tmp_path / "out.txt"))


@pytest.mark.parametrize("target", ["r", "libsvm"])
@pytest.mark.parametrize(("case", "lack"), [("laplace", "no Laplace kernel"), ("ovr", "only one-vs-one")])
def test_what_a_target_lacks_is_refused(target, case, lack):
    fit = solve(PYTHON_ONLY[case]())
    with pytest.raises(FormatError, match=lack):
        generate(fit.scene, fit.model, target)


def test_stand_ins_are_declared():
    fit = solve(scene_of("separable", kernel="laplace", hard_margin=True))
    code = generate(fit.scene, fit.model, "python")
    assert ["hard margin" in code.notes[0], "no laplace kernel" in code.notes[1]] == [True, True]
    assert all(f"# {note}" in code.text for note in code.notes)


def test_the_command_writes_a_companion_file_but_never_over_its_input(tmp_path, capsys):
    source = shutil.copy(CASES / "nan_cells.csv", tmp_path)
    assert main(["fit", source, "--code", "python", "--code-data", str(tmp_path / "it's.csv")]) == 0
    fit = solve(SHARED["gaps"]())
    assert_same(fit, usable(fit.scene), run_python(capsys.readouterr().out)["predicted"])
    assert main(["fit", source, "--code", "python", "--code-data", source]) == 2
    assert main(["fit", str(CASES / "one_label.csv"), "--task", "c-svc", "--code", "r"]) == 2
    assert (tmp_path / "nan_cells.csv").read_bytes() == (CASES / "nan_cells.csv").read_bytes()
