"""The parts of the picture that can be switched on and off."""

from dataclasses import dataclass

_ALL_KINDS = ("classification", "novelty", "regression")


@dataclass(frozen=True)
class Layer:
    name: str
    title: str
    help: str
    on_by_default: bool = False
    kinds: tuple[str, ...] = _ALL_KINDS
    needs: tuple[str, ...] = ()
    """Further conditions: a "linear" kernel, and a picture of one "machine" or of a "vote" among several."""


LAYERS = {
    layer.name: layer
    for layer in (
        Layer("field", "Shading", "Colour the plane by f(x), or fill the tube.", True),
        Layer("boundary", "Boundary", "Where f(x) = 0, or the fitted curve.", True),
        Layer(
            "margins",
            "Margins",
            "Where f(x) = ±1, or the edges of the tube.",
            True,
            ("classification", "regression"),
            ("machine",),
        ),
        Layer("support", "Support vectors", "Ring every point with α > 0.", True),
        Layer("alpha", "Size rings by α", "A larger ring is a larger weight in f(x)."),
        Layer("errors", "Errors", "Cross out misclassified points or outliers.", True, _ALL_KINDS[:2]),
        Layer(
            "slack",
            "Slack sticks",
            "Join each point with ξ > 0 to the margin that it violates.",
            kinds=("classification", "regression"),
            needs=("machine",),
        ),
        Layer("normal", "Normal w", "The direction of w.", True, ("classification",), ("linear", "machine")),
        Layer(
            "probability",
            "Shade by probability",
            "Platt scaling on cross-validated decision values.",
            kinds=("classification",),
        ),
        Layer(
            "ties",
            "Undecided regions",
            "Where votes tie, or where no class or several claim the point.",
            kinds=("classification",),
            needs=("vote",),
        ),
        Layer("ellipse", "Gaussian ellipse", "The ellipse holding a share 1 − ν.", kinds=("novelty",)),
        Layer("clusters", "Colour the pieces", "Support vector clustering.", kinds=("novelty",)),
        Layer("legend", "Legend", "The key above the picture.", True),
    )
}
DEFAULT_LAYERS = frozenset(name for name, layer in LAYERS.items() if layer.on_by_default)
