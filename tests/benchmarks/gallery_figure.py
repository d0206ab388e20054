"""The reference for exporting.py: the same picture with scikit-learn and Matplotlib. Also a script."""

import sys

import numpy as np
from matplotlib.figure import Figure
from sklearn.preprocessing import scale
from sklearn.svm import SVC


def draw(data: str, picture: str, C: str, gamma: str, columns: str, rows: str) -> None:
    table = np.loadtxt(data, str, delimiter=",", skiprows=1)
    points, labels = scale(table[:, :2].astype(float)), np.unique(table[:, 2], return_inverse=True)[1]
    model = SVC(C=float(C), gamma=float(gamma)).fit(points, labels)
    low, high = points.min(axis=0) - 0.3, points.max(axis=0) + 0.3
    xs, ys = np.meshgrid(np.linspace(low[0], high[0], int(columns)), np.linspace(low[1], high[1], int(rows)))
    values = model.decision_function(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
    figure = Figure((19.2, 10.8), dpi=100)
    axes = figure.subplots()
    axes.imshow(values, "RdBu", origin="lower", aspect="auto", extent=(low[0], high[0], low[1], high[1]))
    axes.contour(xs, ys, values, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    axes.scatter(*points.T, c=labels)
    axes.scatter(*model.support_vectors_.T, s=150, facecolors="none", edgecolors="k")
    figure.savefig(picture)


if __name__ == "__main__":
    draw(*sys.argv[1:])
