"""The flat views of feature space. Each is a view of data space, turned on the mapped samples."""

from collections.abc import Callable
from dataclasses import replace

from hyperplane_gui.maths.geometry.plane import feature_plane
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view import data_views
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.specs import DataViewSpec, ThirdViewSpec

TITLE = "Feature space"
NEEDS = "a map of terms, such as poly2"


def _of_terms(flat: DataViewSpec, suits: Callable[[int], bool], menu: str) -> ThirdViewSpec:
    """`flat` in the third pane, for a map whose number of terms `suits` it."""

    def fit(state: State) -> State:
        scene, display = state.scene, state.display
        if display.third_range and state.feature_plane:
            plane = flat.next_plane(state.in_feature_space)
            return state if plane is state.feature_plane else replace(state, feature_plane=plane)
        state = replace(state, feature_plane=flat.plane(scene, display, state.cache), pivot=None)
        box = flat.fit(state.in_feature_space).display.data_range
        return replace(state, display=replace(display, third_range=box))

    def moved(display: Display, move: Callable[[Display], Display]) -> Display:
        box = move(replace(display, data_range=display.third_range)).data_range
        return replace(display, third_range=box)

    return ThirdViewSpec(
        key=f"feature_{flat.key}",
        subject="feature",
        title=TITLE,
        needs=NEEDS,
        applies=lambda scene: scene.term_map is not None and suits(scene.features),
        multiclass=flat.multiclass,
        menu=menu,
        caption=lambda state: flat.caption(state) if state.scene.features > 2 else "",
        subtitle="here the boundary is flat",
        axis_names=lambda state: flat.axis_names(state.in_feature_space),
        notes=lambda state: flat.notes(state.in_feature_space),
        fit=fit,
        follow=lambda display, state, share: moved(
            display, lambda shown: flat.follow(shown, state.in_feature_space, share)
        ),
        include=lambda display, state: moved(
            display, lambda shown: flat.include(shown, state.in_feature_space)
        ),
    )


def _along_terms(flat: DataViewSpec) -> DataViewSpec:
    return replace(flat, plane=lambda scene, display, cache: feature_plane(scene.problem, (0, 1)))


FEATURE_LINE = _of_terms(_along_terms(data_views.NUMBER_LINE), lambda terms: terms == 1, TITLE)
FEATURE_PLANE = _of_terms(_along_terms(data_views.PLANE), lambda terms: terms == 2, TITLE)
FEATURE_EDGE_ON = _of_terms(data_views.EDGE_ON, lambda terms: terms > 2, f"{TITLE}, edge-on")
FEATURE_CLASS_LINE = _of_terms(_along_terms(data_views.CLASS_LINE), lambda terms: terms == 1, TITLE)
FEATURE_CLASS_PLANE = _of_terms(
    _along_terms(data_views.CLASS_PLANE), lambda terms: terms == 2, TITLE
)
FEATURE_CLASS_SCORES = _of_terms(data_views.CLASS_SCORES, lambda terms: terms > 2, TITLE)
