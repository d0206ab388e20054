"""The model as a scikit-learn script."""

from collections.abc import Iterator
from pathlib import Path

from svmgui.formats.code_model import Code, Trained, numerals
from svmgui.scene.rows import held_out_rows

TITLE = "scikit-learn"
_ESTIMATORS = {
    "c-svc": "SVC",
    "nu-svc": "NuSVC",
    "one-class": "OneClassSVM",
    "epsilon-svr": "SVR",
    "nu-svr": "NuSVR",
}
# The kernels that scikit-learn's SVMs lack: an import, and the body of kernel(A, B).
_OWN_KERNELS = {
    "laplace": ("from scipy.spatial.distance import cdist", "return np.exp(-{gamma} * cdist(A, B))"),
    "cosine": ("from sklearn.metrics.pairwise import cosine_similarity", "return cosine_similarity(A, B)"),
    "chi2": (
        "",
        "a, b = A[:, None], B[None]\n"
        "return np.exp(-{gamma} * ((a - b) ** 2 / np.where(a + b > 0, a + b, 1)).sum(axis=2))",
    ),
    "anova": ("", "return np.exp(-{gamma} * (A[:, None] - B[None]) ** 2).sum(axis=2) ** {degree}"),
    "bessel": (
        "from scipy.spatial.distance import cdist\nfrom scipy.special import j1",
        "r = np.maximum({gamma} * cdist(A, B), 1e-100)\nreturn (2 * j1(r) / r) ** {degree}",
    ),
    "spline": (
        "",
        "a, b = A[:, None], B[None]\n"
        "m = np.minimum(a, b)\n"
        "return (1 + a * b * (1 + m) - (a + b) * m**2 / 2 + m**3 / 3).prod(axis=2)",
    ),
}


def write(trained: Trained, data_file: Path | None) -> Code:
    kernel, notes = trained.scene.settings.kernel, trained.notes(TITLE)
    if kernel in _OWN_KERNELS:
        notes.append(f"{TITLE}'s SVMs have no {kernel} kernel, so the script defines it.")
    table = trained.table()
    source = ascii(str(data_file)) if data_file else f'"""\\\n{table}""".splitlines()'
    lines = [
        *(f"# {note}" for note in notes),
        *_imports(trained),
        "",
        f"source = {source}",
        'table = np.loadtxt(source, delimiter=",", skiprows=1, ndmin=2)',
        *_data(trained),
        "",
        *_training(trained),
        *_scoring(trained),
    ]
    return Code("\n".join(lines) + "\n", notes, {data_file: table.encode()} if data_file else {})


def _imports(trained: Trained) -> Iterator[str]:
    settings = trained.scene.settings
    yield "import numpy as np"
    yield from _OWN_KERNELS.get(settings.kernel, ("",))[0].splitlines()
    if trained.against_rest:
        yield from ["from sklearn import set_config"] * bool(trained.class_weights)
        yield "from sklearn.multiclass import OneVsRestClassifier"
    yield f"from sklearn.svm import {_ESTIMATORS[settings.task]}"


def _data(trained: Trained) -> Iterator[str]:
    scene = trained.scene
    yield f"features = {[scene.data.names[column] for column in scene.features]!a}"
    yield f"X = table[:, :{len(scene.features)}]"
    if scene.kind == "classification":
        yield f"classes = {list(scene.data.classes)!a}"
        yield "y = table[:, -2].astype(int)  # Indices into classes."
    elif scene.kind == "regression":
        yield "y = table[:, -2]"
    yield "train = table[:, -1] == 0"
    if scene.scaling.method != "none":
        yield f"# The scene's {scene.scaling.method} scaling. New points need the same."
        yield f"offsets = np.array([{numerals(scene.scaling.offsets)}])"
        yield f"spreads = np.array([{numerals(scene.scaling.spreads)}])"
        yield "X = (X - offsets) / spreads"


def _training(trained: Trained) -> Iterator[str]:
    settings, weights = trained.scene.settings, trained.class_weights
    arguments: dict[str, object] = {"kernel": f'"{settings.kernel}"', **trained.parameters}
    if settings.kernel in _OWN_KERNELS:
        body = _OWN_KERNELS[settings.kernel][1].format(**arguments)
        yield from ("", "def kernel(A, B):", *(f"    {line}" for line in body.splitlines()), "", "")
        arguments = {k: v for k, v in arguments.items() if k not in ("gamma", "degree")} | {
            "kernel": "kernel"
        }
    if trained.against_rest and trained.weighted and settings.balanced:
        arguments["class_weight"] = '"balanced"'
    elif weights and not trained.against_rest:
        arguments["class_weight"] = weights
    model = f"{_ESTIMATORS[settings.task]}({', '.join(f'{k}={v}' for k, v in arguments.items())})"
    given = "X[train]" if trained.scene.kind == "novelty" else "X[train], y[train]"
    if trained.against_rest and weights:
        yield "set_config(enable_metadata_routing=True)"
        yield f"weights = {weights}"
        model += ".set_fit_request(sample_weight=True)"
        given += ", sample_weight=[weights[code] for code in y[train]]"
    yield f"model = OneVsRestClassifier({model})" if trained.against_rest else f"model = {model}"
    yield f"model.fit({given})"


def _scoring(trained: Trained) -> Iterator[str]:
    scene = trained.scene
    yield "predicted = model.predict(X)"
    parts = {"training": "train"} | ({"test": "~train"} if len(held_out_rows(scene)) else {})
    for name, rows in parts.items():
        if scene.kind == "novelty":
            yield f'print("{name} outliers:", np.mean(predicted[{rows}] < 0))'
        elif scene.kind == "regression":
            yield f'print("{name} mean squared error:", np.mean((predicted - y)[{rows}] ** 2))'
        else:
            yield f'print("{name} accuracy:", np.mean((predicted == y)[{rows}]))'
