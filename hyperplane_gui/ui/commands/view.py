"""The View menu: shading, overlays and ranges."""

from functools import partial
from typing import Any

from hyperplane_gui.model.view.display import DataShading, Overlay
from hyperplane_gui.ui.commands.globe import globe_items
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.weights.colour_scale import MEASURES
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu

DATA_SHADINGS: dict[DataShading, str] = {
    "sides": "sides",
    "probability": "probability",
    "none": "none",
}

_OVERLAYS: list[tuple[Overlay, str, str, str] | None] = [
    ("levels", "Level lines", "L", "Lines of equal score"),
    ("scores", "Scores", "", "Each sample's score w·x + b"),
    ("probabilities", "Colour by probability", "", "Fill each sample by its P(+1)"),
    (
        "margin",
        "Margin band",
        "B",
        "The empty band round the boundary, and the samples that set it",
    ),
    ("mistake_distances", "Distances of the mistakes", "D", "Each mistake's way to the boundary"),
    None,
    (
        "solutions",
        "Many solutions",
        "A",
        "Purple points in weight space, purple lines in data space",
    ),
    (
        "corners",
        "Corners of the solutions",
        "",
        "Each corner is a boundary that touches two samples",
    ),
    ("hulls", "Convex hulls", "H", "The data are separable exactly when the hulls do not meet"),
    None,
    ("dual", "Dual view", "", "Size each sample by the number of updates made on it"),
    ("compare", "Compare the learners", "C", "The perceptron, logistic regression and the SVM"),
]


def toggle_overlay(context: AppContext, overlay: Overlay) -> None:
    context.store.show(overlays=context.state.display.overlays ^ {overlay})
    # Half of a comparison is its table. A lesson keeps its own tab.
    if overlay == "compare" and context.state.shows(overlay) and not context.in_lesson:
        context.open_tab("compare")


def fit(context: AppContext) -> None:
    context.store.end()
    context.store.show(data_range=None, weight_range=None, globe_turn=None)


def view_items(context: AppContext) -> list[Item]:
    store = context.store

    def overlay(name: Overlay, text: str, keys: str, tip: str) -> Command:
        toggle = partial(toggle_overlay, context, name)
        return Command(f"show_{name}", text, toggle, keys, tip, checked=lambda s: s.shows(name))

    def shading(field: str, place: str, value: Any, text: str) -> Command:
        return Command(
            f"{field}_{value}",
            f"{place}: {text}",
            lambda: store.show(**{field: value}),
            checked=lambda s: getattr(s.display, field) == value,
        )

    def stretch() -> None:
        store.end()
        store.show(stretch=not context.state.display.stretch, data_range=None, weight_range=None)

    weight_shadings = [*MEASURES.items(), ("none", "none")]
    return [
        Menu(
            "shading",
            "Shading",
            [
                *(shading("data_shading", "Data space", *one) for one in DATA_SHADINGS.items()),
                None,
                *(shading("weight_shading", "Weight space", *one) for one in weight_shadings),
            ],
        ),
        Menu("overlays", "Overlays", [entry and overlay(*entry) for entry in _OVERLAYS]),
        None,
        Command(
            "fit", "Fit", lambda: fit(context), "F", "Bring the samples and the weights into view"
        ),
        Command("stretch", "Stretch the axes", stretch, checked=lambda s: s.display.stretch),
        *globe_items(context),
    ]
