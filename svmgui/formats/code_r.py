"""The model as a call to svm() in R's e1071."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from svmgui.formats.code_model import Code, Trained, numeral, numerals
from svmgui.scene.rows import held_out_rows

TITLE = "e1071"
_TYPES = {
    "c-svc": "C-classification",
    "nu-svc": "nu-classification",
    "one-class": "one-classification",
    "epsilon-svr": "eps-regression",
    "nu-svr": "nu-regression",
}
_NAMES = {"poly": "polynomial", "rbf": "radial", "C": "cost", "tol": "tolerance"}


def write(trained: Trained, data_file: Path | None) -> Code:
    trained.require_libsvm(TITLE)
    table, notes = trained.table(), trained.notes(TITLE)
    source = _quoted(str(data_file)) if data_file else f'text = "\n{table}"'
    lines = [
        *(f"# {note}" for note in notes),
        "library(e1071)",
        "",
        f"points <- read.csv({source})",
        *_data(trained),
        "",
        *_training(trained),
        *_scoring(trained),
    ]
    return Code("\n".join(lines) + "\n", notes, {data_file: table.encode()} if data_file else {})


def _data(trained: Trained) -> Iterator[str]:
    scene = trained.scene
    yield f"x <- as.matrix(points[, 1:{len(scene.features)}, drop = FALSE])"
    yield f"colnames(x) <- {_strings(scene.data.names[column] for column in scene.features)}"
    yield "train <- which(points$test == 0)"
    if scene.kind == "classification":
        yield f"classes <- {_strings(scene.data.classes)}"
        yield "y <- factor(classes[points$y + 1], levels = classes)"
        yield "train <- train[order(y[train])]  # A tied vote goes to the class that comes first."
    elif scene.kind == "regression":
        yield "y <- points$y"
    if scene.scaling.method != "none":
        yield f"# The scene's {scene.scaling.method} scaling. New points need the same."
        yield f"x <- scale(x, c({numerals(scene.scaling.offsets)}), c({numerals(scene.scaling.spreads)}))"


def _training(trained: Trained) -> Iterator[str]:
    scene, settings = trained.scene, trained.scene.settings
    given = {"classification": ", droplevels(y[train])", "regression": ", y[train]"}.get(scene.kind, "")
    kernel = _NAMES.get(settings.kernel, settings.kernel)
    arguments = [
        f"x[train, , drop = FALSE]{given}",
        f'type = "{_TYPES[settings.task]}", kernel = "{kernel}", scale = FALSE',
        ", ".join(f"{_NAMES.get(name, name)} = {numeral(v)}" for name, v in trained.parameters.items()),
    ]
    if weights := trained.class_weights:
        names = _strings(scene.data.classes[code] for code in weights)
        arguments.append(f"class.weights = setNames(c({numerals(tuple(weights.values()))}), {names})")
    yield "model <- svm(\n  " + ",\n  ".join(arguments) + "\n)"


def _scoring(trained: Trained) -> Iterator[str]:
    scene = trained.scene
    yield "predicted <- predict(model, x)"
    name, measure = {
        "classification": ("accuracy", "(as.character(predicted) == y)"),
        "regression": ("mean squared error", "((predicted - y)^2)"),
        "novelty": ("outliers", "(!predicted)"),
    }[scene.kind]
    yield f'cat("training {name}:", mean({measure}[train]), "\\n")'
    if len(held_out_rows(scene)):
        yield f'cat("test {name}:", mean({measure}[-train]), "\\n")'


def _strings(texts: Iterable[str]) -> str:
    return f"c({', '.join(map(_quoted, texts))})"


def _quoted(text: str) -> str:
    """In ASCII, whatever the locale. R's strings cannot hold a null."""
    characters = (
        "\\" * (c in '"\\') + c if " " <= c <= "~" else f"\\U{{{ord(c) or 0xFFFD:x}}}" for c in text
    )
    return f'"{"".join(characters)}"'
