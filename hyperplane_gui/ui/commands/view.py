"""The View menu: shading, overlays and ranges."""

from functools import partial
from typing import get_args

from hyperplane_gui.model.view.display import DataShading, WeightShading
from hyperplane_gui.model.view.overlays import OVERLAY_GROUPS, Overlay, usable_overlays
from hyperplane_gui.ui.commands.conditions import has_kernel, has_two_classes
from hyperplane_gui.ui.commands.globe import globe_items
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.weights.heat_map import MEASURES
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu


def toggle_overlay(context: AppContext, overlay: str) -> None:
    context.store.show(overlays=context.state.display.overlays ^ {overlay})
    # The comparison's table is in its tab, but a lesson must keep its own tab open.
    if overlay == "compare" and context.state.shows(overlay) and not context.in_lesson:
        context.open_tab("compare")


def view_items(context: AppContext) -> list[Item]:
    store = context.store

    def overlay_command(overlay: Overlay) -> Command:
        key = overlay.key
        toggle = partial(toggle_overlay, context, key)
        return Command(
            f"show_{key}",
            overlay.text,
            toggle,
            overlay.shortcut,
            overlay.tip,
            lambda s: key in usable_overlays(s.scene),
            lambda s: s.shows(key),
            listed="while_enabled",
        )

    def data_shading(shading: DataShading) -> Command:
        return Command(
            f"data_shading_{shading}",
            f"Data space: {shading}",
            lambda: store.show(data_shading=shading),
            checked=lambda s: s.display.data_shading == shading,
        )

    def weight_shading(shading: WeightShading, text: str) -> Command:
        suits_any_classes = shading in ("mistakes", "log_loss", "none")
        return Command(
            f"weight_shading_{shading}",
            f"Weight space: {text}",
            lambda: store.show(weight_shading=shading),
            enabled=lambda s: not has_kernel(s) and (suits_any_classes or has_two_classes(s)),
            checked=lambda s: s.display.weight_shading == shading,
            listed="while_enabled",
        )

    def stretch() -> None:
        store.end()
        store.show(
            stretch=not context.state.data_stretched,
            data_range=None,
            weight_range=None,
            box_range=None,
        )

    overlays = [item for group in OVERLAY_GROUPS for item in (None, *map(overlay_command, group))]
    return [
        Menu(
            "shading",
            "Shading",
            [
                *map(data_shading, get_args(DataShading)),
                None,
                *(weight_shading(*one) for one in MEASURES.items()),
                weight_shading("none", "none"),
            ],
        ),
        Menu("overlays", "Overlays", overlays[1:]),
        None,
        Command("fit", "Fit", store.fit, "F", "Bring the samples and the weights into view"),
        Command("stretch", "Stretch the axes", stretch, checked=lambda s: s.data_stretched),
        *globe_items(context),
    ]
