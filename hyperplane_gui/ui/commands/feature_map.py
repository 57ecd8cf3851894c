"""Choosing a feature map: the menu of presets and kernels, and the lift."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from hyperplane_gui.maths.classifier.kernel import KERNELS, KernelName
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.solvers.svm import DEFAULT_C
from hyperplane_gui.maths.terms.presets import presets
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.model.mapping import with_kernel, with_terms
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.commands.terms_dialog import TermsDialog
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Menu

_INLINE_VALUES = 100_000


def choose_map(
    context: AppContext,
    text: str | None,
    then: Callable[[], None] = lambda: None,
    refused: Callable[[str], None] | None = None,
) -> None:
    """Make `text` the scene's terms as one edit, and show the space that they make."""
    store = context.store
    store.end()
    scene = store.state.scene

    def apply(mapped: Scene) -> None:
        if store.state.scene is not scene:  # It was edited while the samples were being mapped.
            choose_map(context, text, then, refused)
            return
        if mapped is not scene:
            store.edit(mapped, "choose a feature map" if text else "remove the feature map")
        then()

    terms = len(TermMap.parse(text, scene.names.features).terms) if text else scene.columns
    task = context.task("map_typed" if refused else "map", "Mapping the samples", refused)
    task.start(
        lambda progress: with_terms(scene, text),
        apply,
        inline=len(scene.dataset) * terms <= _INLINE_VALUES,
    )


def choose_kernel(context: AppContext, name: KernelName) -> None:
    """Use this kernel, and show its numbers. An SVM is fitted at once."""
    context.store.end()
    old = context.state.scene
    # Where a hard margin would fit any noise, the margin begins soft.
    usual = DEFAULT_C if KERNELS[name].fits_any_labels else None
    scene = with_kernel(old, name, C=old.settings.C or usual)

    def apply(gram: object) -> None:
        if context.state.scene is not old:  # It was edited while the Gram matrix was being made.
            choose_kernel(context, name)
            return
        context.store.edit(scene, "choose a kernel")
        context.open_tab("train")
        if scene.settings.learner != old.settings.learner:
            title = learner_of(old.settings).title
            context.notify(f"{title} has no kernel form, so this is the SVM.")
        if learner_of(scene.settings).refits and scene.problem.has_both_classes:
            context.playback.to_end()

    is_quick = len(scene.dataset) ** 2 <= _INLINE_VALUES
    context.task("map", "Mapping the samples").start(lambda _: scene.problem.x, apply, is_quick)


def feature_map_menu(context: AppContext) -> Menu:
    return Menu("feature_map_menu", "Feature map or kernel", fill=partial(_fill_with_maps, context))


def lift(context: AppContext) -> None:
    """Use the map that the verdict offers."""
    if (found := context.state.results.lift) and found.preset:
        choose_map(context, found.preset.text)


def lift_command(context: AppContext) -> Command:
    return Command(
        "lift",
        "Lift the samples",
        partial(lift, context),
        tip="Add the fewest terms that help with these data",
        enabled=lambda s: bool(s.results.lift and s.results.lift.preset) and not context.in_lesson,
        listed="never",
    )


def _fill_with_maps(context: AppContext, menu: QMenu) -> None:
    def entry(
        name: str, title: str, checked: bool, act: Callable[[], object], applies: bool = True
    ) -> None:
        def run() -> None:
            context.commit_typing()
            with context.reporting_errors():
                act()

        action = QAction(title, menu, checkable=True, checked=checked)
        action.setObjectName(f"map_{name}")
        action.triggered.connect(run)
        # A lesson's tasks and answers are written for its own features.
        action.setEnabled(applies and not context.in_lesson)
        menu.addAction(action)

    scene = context.state.scene
    current, listed = scene.term_map.text if scene.term_map else None, presets(scene.columns)
    entry("none", "None", scene.curved_map is None, partial(choose_map, context, None))
    menu.addSeparator()
    for index, preset in enumerate(listed):
        (title, text, terms), is_polynomial = preset, preset.is_polynomial
        words = f"Polynomial of {title}: {terms:,} terms" if is_polynomial else f"Add {title}"
        name = text if is_polynomial else f"lift_{index + 1}"
        entry(name, words, text == current, partial(choose_map, context, text))
    menu.addSeparator()
    typed = current is not None and current not in [one.text for one in listed]
    entry("typed", "Type terms…", typed, partial(_ask_for_terms, context))
    menu.addSeparator()
    for key, kind in KERNELS.items():
        chosen = scene.settings.kernel == key
        title = kind.title + " (for two classes)" * scene.multiclass
        act = partial(choose_kernel, context, key)
        entry(f"kernel_{key}", title, chosen, act, applies=not scene.multiclass)


def _ask_for_terms(context: AppContext) -> None:
    dialog = context.window.findChild(TermsDialog)
    (dialog or TermsDialog(context, partial(choose_map, context))).open()
