"""The model as LIBSVM's svm-train and svm-predict commands, for a POSIX shell."""

import re
import shlex
from pathlib import Path

import numpy as np

from svmgui.formats.code_model import LIBSVM_KERNELS, Code, Trained, numeral
from svmgui.formats.writing import libsvm_bytes
from svmgui.scene.rows import held_out_rows, scaled_features, targets, training_rows
from svmgui.scene.scene import Scene

TITLE = "LIBSVM"
_TASKS = ("c-svc", "nu-svc", "one-class", "epsilon-svr", "nu-svr")
_FLAGS = {"C": "c", "nu": "n", "epsilon": "p", "gamma": "g", "degree": "d", "coef0": "r", "tol": "e"}
_OWN_FILE = Path("svmgui-points.libsvm")


def write(trained: Trained, data_file: Path | None) -> Code:
    trained.require_libsvm(TITLE)
    scene, notes, path = trained.scene, trained.notes(TITLE), data_file or _OWN_FILE
    files = {path: _points(scene, training_rows(scene))}
    if len(held_out := held_out_rows(scene)):
        files[path.with_name(f"{path.name}.test")] = _points(scene, held_out)

    lines = [f"# {note}" for note in notes]
    if scene.scaling.method != "none":
        lines.append(f"# The points already have {scene.scaling.method} scaling. New points need the same:")
        for k, pair in enumerate(zip(scene.scaling.offsets, scene.scaling.spreads, strict=True), 1):
            lines.append(f"# from feature {k} subtract {numeral(pair[0])}, then divide by {numeral(pair[1])}")
    lines += [f"# Class {code} is {_inert(scene.data.classes[code])}" for code in trained.model.classes]
    if data_file is None:
        lines += [f"cat > {name} <<'END'\n{content.decode()}END" for name, content in files.items()]
    model = _word(path, ".model")
    lines.append(f"svm-train {_options(trained)} {_word(path)} {model}")
    lines += [f"svm-predict {_word(name)} {model} {_word(name, '.predicted')}" for name in files]
    return Code("\n".join(lines) + "\n", notes, files if data_file else {})


def _points(scene: Scene, rows: np.ndarray) -> bytes:
    if scene.kind == "classification":
        # LIBSVM gives a tied vote to the class that it met first.
        rows = rows[np.argsort(targets(scene, rows), kind="stable")]
    labels = np.ones(len(rows)) if scene.kind == "novelty" else targets(scene, rows)
    return libsvm_bytes(scaled_features(scene, rows), labels)


def _options(trained: Trained) -> str:
    settings = trained.scene.settings
    options = [f"-s {_TASKS.index(settings.task)} -t {LIBSVM_KERNELS.index(settings.kernel)}"]
    options += [f"-{_FLAGS[name]} {numeral(value)}" for name, value in trained.parameters.items()]
    options += [f"-w{code} {numeral(weight)}" for code, weight in trained.class_weights.items()]
    return " ".join(options)


def _word(path: Path, ending: str = "") -> str:
    return shlex.quote("./" * str(path).startswith("-") + f"{path}{ending}")


def _inert(text: str) -> str:
    """An interactive zsh runs comments, so quoting would not be enough."""
    return re.sub(r"[^A-Za-z0-9 .,+-]", "_", text)
