"""A trained model as code for another tool."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from svmgui.formats import code_libsvm, code_python, code_r
from svmgui.formats.atomic import write_atomically
from svmgui.formats.code_model import Code, Trained
from svmgui.formats.errors import FormatError
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model

_MOST_PASTED_CELLS = 15_000


@dataclass(frozen=True)
class Target:
    title: str
    data_suffix: str
    write: Callable[[Trained, Path | None], Code]


TARGETS = {
    "python": Target("scikit-learn script", ".csv", code_python.write),
    "r": Target("R e1071 call", ".csv", code_r.write),
    "libsvm": Target("svm-train command", ".libsvm", code_libsvm.write),
}


def too_large_to_paste(scene: Scene) -> bool:
    return len(scene.data) * (len(scene.features) + 1) > _MOST_PASTED_CELLS


def generate(scene: Scene, model: Model, target: str, data_file: Path | None = None) -> Code:
    """The code holds the points itself, unless they are to be written to `data_file`."""
    if not model.machines:
        raise FormatError("There is no model to write as code.")
    code = TARGETS[target].write(Trained(scene, model), data_file)
    for path, content in code.files.items():
        write_atomically(path, content)
    return code
