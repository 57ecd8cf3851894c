"""Someone's own steps in the window: put on the timeline, and checked against the textbook."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.learners.given import GivenRun
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import unstandardized
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.conditions import has_kernel, has_samples
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command

if TYPE_CHECKING:
    from hyperplane_gui.files.tables import Table


class OwnSteps(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._last: GivenRun | None = None
        """It is kept, since any edit takes a run off the timeline."""
        context.store.changed.connect(self._remember)
        self._remember()

    def commands(self, choose_file: Callable[[], Path | None]) -> list[Command]:
        def open_file() -> None:
            if path := choose_file():
                self.open(path)

        follow_up = partial(Command, listed="while_enabled")
        return [
            Command(
                "open_steps",
                "Check your own steps…",
                open_file,
                tip="A table of w₁, …, wₙ, b after each update or each visit",
                enabled=lambda s: has_samples(s) and not has_kernel(s),
            ),
            follow_up(
                "check_steps",
                "Check them again",
                lambda: self._check_again(self._context.state.scene),
                tip="Against the samples and the settings as they are now",
                enabled=lambda _: self._last is not None,
            ),
            follow_up(
                "first_difference",
                "Go to the first difference",
                self._show_difference,
                enabled=lambda s: bool((run := _given(s)) and run.first_difference),
            ),
            follow_up(
                "adopt_rule",
                "Check by the rule that they follow",
                self._adopt_rule,
                enabled=lambda s: bool(_their_settings(s)),
            ),
            follow_up(
                "leave_steps",
                "Train from their start instead",
                self._leave,
                enabled=lambda s: _given(s) is not None,
            ),
        ]

    def open(self, source: Path | str) -> None:
        """Read a file, or pasted text."""
        from hyperplane_gui.files.steps import step_values
        from hyperplane_gui.files.tables import parse_table, read_table

        def read(progress: Progress) -> "Table":
            if isinstance(source, Path):
                return read_table(source, progress)
            return parse_table(source, progress)

        self._check(self._context.state.scene, lambda progress: step_values(read(progress)))

    def _check(self, wanted: Scene, values_of: Callable[[Progress], Floats]) -> None:
        from hyperplane_gui.model.own_path import opening_place, run_on

        context, shown = self._context, self._context.state.scene

        def work(progress: Progress) -> tuple[Scene, GivenRun]:
            values = values_of(progress)
            run = run_on(wanted, values, progress=progress)
            # The window may have standardised the table unasked. A program did not.
            if wanted.standardization and run.finding is not None and not run.finding.samples:
                plain = unstandardized(wanted)
                return plain, run_on(plain, values, progress=progress)
            return wanted, run

        def show(found: tuple[Scene, GivenRun]) -> None:
            scene, run = found
            self._last, now = run, context.state.scene
            if (now.all_samples, now.settings) != (shown.all_samples, shown.settings):
                context.notify_error("The scene changed while the steps were checked. Check again.")
                return
            with context.reporting_errors():
                head = opening_place(run)
                if scene is not shown:
                    context.store.edit(scene, "check your steps")
                context.playback.show(head)
                if wanted.standardization and not scene.standardization:
                    context.notify("The steps are taken to be in the original units, now on show.")

        context.task("steps", "Checking the steps").start(work, show)

    def _check_again(self, scene: Scene) -> None:
        if run := self._last:
            self._check(scene, lambda progress: run.history)

    def _show_difference(self) -> None:
        if (run := _given(self._context.state)) and run.first_difference:
            self._context.playback.show(Playhead(run, run.first_difference))

    def _adopt_rule(self) -> None:
        scene = self._context.state.scene
        settings = replace(scene.settings, **_their_settings(self._context.state))
        self._check_again(replace(scene, settings=settings))

    def _leave(self) -> None:
        state = self._context.state
        if run := _given(state):
            self._context.playback.begin_at(
                set_weights(state.scene, run.start), "restart", by_hand=False
            )

    def _remember(self) -> None:
        self._last = _given(self._context.state) or self._last


def _given(state: State) -> GivenRun | None:
    head = state.playhead
    return head.run if head and isinstance(head.run, GivenRun) else None


def _their_settings(state: State) -> dict[str, Any]:
    finding = run.finding if (run := _given(state)) else None
    return dict(finding.slips[0].settings) if finding is not None and finding.slips else {}
