"""Any linear model's level lines on the canvas."""

import numpy as np

from svmgui.figure.page import Frame
from svmgui.figure.surface import Contours
from svmgui.scene.projection import embedding
from svmgui.scene.scene import Scene


def level_lines(scene: Scene, line: np.ndarray, frame: Frame, *levels: float) -> list[np.ndarray]:
    """Where w·x + b takes each level, for `line` = (w, b) in the model's features."""
    xs, ys = np.array([frame.box.left, frame.box.right]), np.array([frame.box.bottom, frame.box.top])
    corners = embedding(scene).features_at(np.array([(x, y) for y in ys for x in xs]))
    contours = Contours(xs, ys, (corners @ line[:-1] + line[-1]).reshape(2, 2))
    return [path for level in levels for path in contours.curves(level)]
