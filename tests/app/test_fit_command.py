import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmgui.app.main import main
from tests.driver import CASES

SHARED = Path(__file__).parents[3] / "shared" / "files"


@pytest.fixture
def fit(capsys):
    def run(*words):
        assert main(["fit", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_unscaled_data_reaches_the_known_optimum(fit):
    report = fit(CASES / "linear_unscaled.csv", "--kernel", "linear", "--scale", "none")
    assert report["objective"] == pytest.approx(6.4376, abs=1e-4)
    assert [*report["w"], report["b"]] == pytest.approx([0.093220, 5.2966e-7, -4.1282], rel=1e-4)
    assert (report["rows"], report["label"], report["classes"]) == (12, "label", {"no": 7, "yes": 5})


@pytest.mark.parametrize(
    ("kernel", "scale"), [("linear", "standard"), ("rbf", "standard"), ("rbf", "none"), ("linear", "none")]
)
def test_the_cancer_study_agrees_with_scikit_learn_on_the_same_rows(fit, kernel, scale):
    report = fit(
        "--example",
        "breast-cancer",
        "--all-features",
        "--test-fraction",
        0.3,
        "--kernel",
        kernel,
        "--scale",
        scale,
    )
    X, y = load_breast_cancer(return_X_y=True)
    test = np.isin(np.arange(len(y)), report["test_rows"])
    peer = make_pipeline(*[StandardScaler()] * (scale == "standard"), SVC(kernel=kernel)).fit(
        X[~test], y[~test]
    )
    # Unscaled and linear, scikit-learn stops short of the optimum.
    slack = 0.02 if (kernel, scale) == ("linear", "none") else 1e-12
    assert (len(report["features"]), report["status"]) == (30, "converged")
    assert report["test_accuracy"] == pytest.approx(peer.score(X[test], y[test]), abs=slack)


def test_an_infeasible_nu_is_reported_and_its_limit_accepted(fit):
    words = CASES / "nu_infeasible.csv", "--task", "nu-svc", "--nu"
    refused = fit(*words, 0.21)
    assert (refused["status"], refused["objective"]) == ("nu infeasible", None)
    assert "largest usable ν is 0.2" in refused["notes"][0]
    assert fit(*words, 0.2)["status"] == "converged"


@pytest.mark.parametrize(
    "words",
    [
        ["fit"],
        ["fit", "missing.csv"],
        ["fit", "--example", "nothing"],
        *(
            ["fit", "--example", "iris", *more]
            for more in (
                ["-C", "0"],
                ["--gamma", "nan"],
                ["--kernel", "x"],
                ["--x", "9"],
                ["--class-weight", "z=2"],
            )
        ),
    ],
)
def test_bad_input_gives_one_line_and_status_2(words, capsys):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_fitting_loads_no_qt():
    code = "from svmgui.app.main import *; main(['fit', '--example', 'xor']); print(list(sys.modules))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "converged" in printed
    assert "PySide6" not in printed


@pytest.mark.skipif(not SHARED.is_dir(), reason="the published files are not beside the checkout")
def test_every_published_file_is_fitted_with_no_options(fit):
    reports = {path.name: fit(path) for path in SHARED.iterdir() if path.suffix != ".md"}
    assert {report["status"] for report in reports.values()} == {"converged"}
    assert (reports["penguins.csv"]["rows"], reports["penguins.csv"]["skipped"]) == (342, 2)
