"""Independent answers for the engine's tests: kernels from their formulas, data, and the KKT conditions."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import j1

from svmgui.svm.kernels import KERNELS
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS


def gram(settings, A, B):
    x, z = A[:, None, :], B[None, :, :]
    gamma, degree = settings.gamma, settings.degree
    inner, r = A @ B.T, np.sqrt(((x - z) ** 2).sum(axis=2))
    match settings.kernel:
        case "linear":
            return inner
        case "poly":
            return (gamma * inner + settings.coef0) ** degree
        case "rbf":
            return np.exp(-gamma * r**2)
        case "sigmoid":
            return np.tanh(gamma * inner + settings.coef0)
        case "laplace":
            return np.exp(-gamma * r)
        case "cosine":
            lengths = np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
            return inner / np.where(lengths > 0, lengths, 1)
        case "chi2":
            return np.exp(-gamma * ((x - z) ** 2 / np.where(x + z > 0, x + z, 1)).sum(axis=2))
        case "anova":
            return np.exp(-gamma * (x - z) ** 2).sum(axis=2) ** degree
        case "bessel":
            return np.where(r > 0, 2 * j1(gamma * r) / np.where(r > 0, gamma * r, 1), 1) ** degree
        case "spline":
            m = np.minimum(x, z)
            return (1 + x * z * (1 + m) - (x + z) * m**2 / 2 + m**3 / 3).prod(axis=2)


def sample(settings, n, d=2, classes=2, seed=0):
    """Overlapping classes, or a noisy curve, in the kernel's domain."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    angles = 2 * np.pi * y[:, None] / classes + np.arange(d) * np.pi / 2
    X = np.cos(angles) + 0.7 * rng.normal(size=(n, d))
    if TASKS[settings.task].kind == "regression":
        y = np.sin(2 * X[:, 0]) + X[:, -1] + 0.3 * rng.normal(size=n)
    if KERNELS[settings.kernel].needs_nonnegative or settings.task == "one-class":
        X = (X - X.min(axis=0)) / 3
    return X, y


def case(name):
    with open(Path(__file__).parents[1] / "cases" / f"{name}.csv", encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    return np.array([row[:2] for row in rows], float), np.unique(
        [row[2] for row in rows], return_inverse=True
    )[1]


def kkt_violation(model, X, y):
    """The worst breach of the optimality conditions, from freshly computed f, relative to the size of f."""
    task, worst = model.settings.task, 0.0
    for machine, f in zip(model.machines, model.decision(X), strict=True):
        f, total = f[machine.rows], machine.alpha.sum()
        assert (machine.alpha <= machine.upper).all()
        if task == "one-class":
            assert abs(total - model.settings.nu * len(X)) <= 1e-9 * total
            shortfall = -f / (max(abs(machine.bias), np.abs(f).max()) or 1)
        else:
            assert abs(machine.coef.sum()) <= 1e-9 * total
            if task == "nu-svc":
                assert abs(total / machine.upper.sum() - model.settings.nu) <= 1e-9
            if task.endswith("svc"):
                shortfall = 1 - machine.signs * f
            else:
                error = np.where(machine.coef == 0, np.abs(y - f), np.sign(machine.coef) * (y - f))
                shortfall = (error - machine.epsilon) / (np.ptp(y) or 1)
        worst = max(
            worst, shortfall[~machine.bound].max(initial=0), -shortfall[machine.alpha > 0].min(initial=0)
        )
    return worst


def hostile_problem(seed, sizes=(2, 3, 5, 8, 20, 60, 200, 500)):
    """Mixed units, offsets, duplicates, constant columns and extreme settings, for every kernel and task."""
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    settings = Settings(
        task=pick(*TASKS),
        kernel=pick(*KERNELS, "linear", "linear", "poly", "rbf"),
        C=pick(1e-3, 1.0, 1.0, 100.0, 1e4, 1e6),
        gamma=pick(1e-4, 0.1, 1.0, 1.0, 30.0, 1e4),
        degree=pick(1, 2, 3, 3, 5, 10),
        coef0=pick(0.0, 1.0, 1.0, -1.0),
        nu=pick(1e-5, 0.01, 0.1, 0.5, 0.5, 1.0),
        epsilon=pick(0.0, 0.1, 2.0),
        hard_margin=rng.random() < 0.2,
        balanced=rng.random() < 0.2,
        multiclass=pick("ovo", "ovr"),
    )
    n, d = pick(*sizes), pick(1, 2, 2, 2, 2, 5)
    X, y = sample(settings, n, d, pick(2, 2, 2, 3), seed)
    if rng.random() < 0.3:
        X[:, 0] += 5 * y
    if rng.random() < 0.2:
        X = X.round(pick(0, 1))
    if rng.random() < 0.2:
        X[rng.integers(n, size=n // 2)] = X[rng.integers(n, size=n // 2)]
    if rng.random() < 0.1:
        X[:, -1] = 0.1
    if rng.random() < 0.4:
        X = X * 10.0 ** rng.integers(-3, 7, size=d)
    if rng.random() < 0.2:
        X = X + pick(10.0, 7e4, 1.7e9) * rng.integers(2, size=d)
    if rng.random() < 0.02:
        X = X * pick(1e40, 1e200, 1e-200)
    if TASKS[settings.task].kind == "regression" and rng.random() < 0.3:
        y = y * pick(1e-4, 1e5) + pick(0, 1e6)
    return np.abs(X) if KERNELS[settings.kernel].needs_nonnegative else X, y, settings


def random_edit(X, y, settings, rng):
    """What a user might do next."""
    X, y, n = X.copy(), y.copy(), len(X)
    rows = rng.integers(n, size=rng.choice([1, 1, 9]))
    nudged = X[rows] * rng.uniform(0.8, 1.2, X[rows].shape)
    match rng.integers(7):
        case 0:
            X[rows] = nudged
        case 1:
            X, y = np.vstack([X, nudged]), np.append(y, y[rng.permutation(rows)])
        case 2 if n > 20:
            X, y = np.delete(X, rows, axis=0), np.delete(y, rows)
        case 3:
            y[rows] = y[rng.integers(n, size=len(rows))]
        case 4:
            settings = replace(settings, balanced=not settings.balanced)
        case _:
            name = rng.choice(["C", "C", "gamma", "nu", "epsilon"])
            value = getattr(settings, name) * rng.choice([0.7, 0.9, 1.1, 1.4])
            settings = replace(settings, **{name: min(value, 0.7) if name == "nu" else value})
    return X, y, settings
