"""What a handout has of each slide, in either format."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hyperplane_gui.errors import InputError, Progress, stage
from hyperplane_gui.files.export.step_table import short_table
from hyperplane_gui.maths.learners import learner_of, penalty_of
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.comparison import comparison_notes
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.lessons.task import Task
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.comparison import comparison_table
from hyperplane_gui.model.view.classes import of_classes
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.panels.inspect.derivation import derivation_lines

_SHOW_THE_EQUATION = {"weights", "boundary", "scale", "kernel"}
_SHOW_A_RUN = {"learner", "steps"}
_SHOW_THE_SIGMOID = {"probability", "sigmoid"}
_TABLE_ROWS, _TABLE_COLUMNS = 13, 8


def _step_table(state: State) -> list[list[str]]:
    head = state.playhead
    if not head or learner_of(head.run.settings).direct:
        return []
    return short_table(head.run, head.update, _TABLE_ROWS, _TABLE_COLUMNS)


def _confusion_table(state: State) -> list[list[str]]:
    if not state.scene.multiclass:
        return []
    names, counts = state.scene.names.classes, of_classes(state.scene_assessment).confusion.tolist()
    rows = [[name, *(f"{n:,}" for n in row)] for name, row in zip(names, counts, strict=True)]
    return [["true class", *names], *rows]


_TABLES = {
    "steps": ("Steps", _step_table),
    "comparison": ("The learners compared", comparison_table),
    "classes": ("Training samples by predicted class", _confusion_table),
}


class SlideContent(NamedTuple):
    number: int
    slide: Slide
    state: State
    options: Options
    progress: Progress
    """For drawing it."""

    @property
    def task(self) -> Task | None:
        return self.slide.task if isinstance(self.slide.task, Task) else None

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.slide.title}" if self.slide.title else f"Slide {self.number}"

    @property
    def formula(self) -> str:
        """As text with `$…$` maths."""
        return f"${' '.join(self.slide.formula.split())}$"

    @property
    def has_sigmoid(self) -> bool:
        return bool(_SHOW_THE_SIGMOID & {*self.slide.controls}) and not self.state.scene.multiclass

    @property
    def working(self) -> list[str]:
        """Lines of text that the slide's own text may refer to."""
        controls, settings = self.slide.controls, self.state.scene.settings
        lines = derivation_lines(self.state) if "derivation" in controls else []
        if "descent" in controls and penalty_of(settings):
            strengths = (("L2", settings.l2), ("L1", settings.l1))
            lines = [
                *lines,
                ", ".join(f"{name} λ = {number(one)}" for name, one in strengths if one),
            ]
        if "comparison" in controls and self.state.results.comparison:
            lines = [*lines, *filter(None, [comparison_notes(self.state)])]
        return lines

    @property
    def tables(self) -> dict[str, list[list[str]]]:
        """Those that the slide's controls show, by their titles. Each has its heading first."""
        wanted = (_TABLES[name] for name in _TABLES if name in self.slide.controls)
        return {title: rows for title, rows_of in wanted if (rows := rows_of(self.state))}

    @property
    def has_run(self) -> bool:
        """Whether there are steps to scrub: it is in a run, or is meant to start one."""
        slide, task = self.slide, self.task
        wanted = slide.bookmark or _SHOW_A_RUN & {*slide.controls} or (task and task.show.trains)
        stepped = not learner_of(slide.scene.settings).direct
        return bool(wanted) and stepped and len(slide.scene.problem) > 0


def contents(document: Document, options: Options, progress: Progress) -> Iterator[SlideContent]:
    """Each is worked out when it is taken."""
    total = len(document.slides)
    for index, slide in enumerate(document.slides):
        share = stage(progress, index / total, (index + 1) / total)
        share(0)
        try:
            state = with_results(state_of(slide, stage(share, 0, 0.1)), stage(share, 0.1, 0.2))
        except InputError as error:
            raise InputError(f"Slide {index + 1}: {error}") from error
        own = replace(
            options,
            subject="panes",
            equation=options.equation or bool(_SHOW_THE_EQUATION & {*slide.controls}),
        )
        yield SlideContent(index + 1, slide, state, own, stage(share, 0.2, 1))
