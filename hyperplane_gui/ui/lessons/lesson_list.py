"""The list of lessons with the progress in each, and the controls that start practice."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QSpinBox, QWidget

from hyperplane_gui.ui.lessons.controller import LessonController, lesson_entry
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, scrolling, with_role

_LAST_SET = 999_999
_NO_PART = "From your files"


class LessonList(QWidget):
    def __init__(self, controller: LessonController) -> None:
        super().__init__()
        self._controller = controller
        self._progress_labels: dict[str, QLabel] = {}
        self._list = column()
        self._parts: dict[str, QBoxLayout] = {}
        seed = named(QSpinBox(minimum=1, maximum=_LAST_SET), "practice_set", "Set number")
        seed.setAlignment(Qt.AlignmentFlag.AlignRight)
        seed.valueChanged.connect(self._choose_set)
        seed.lineEdit().returnPressed.connect(lambda: controller.practise())
        practise = button("Practise", "practise_button", controller.practise)
        long = button("Longer", "practise_long_button", partial(controller.practise, long=True))
        long.setToolTip("A perceptron trace, a widest margin, a lift and a multiclass update")
        self.setLayout(
            column(
                label("Lessons", "heading"),
                label("Your own scene is kept, and comes back when you leave.", "caption", True),
                scrolling(column(self._list, None)),
                label("Practice", "heading"),
                label(
                    "Ten short exercises, or four longer. A set is the same for everyone.",
                    "caption",
                    True,
                ),
                row(label("Set"), seed, None, practise, long),
            )
        )

    def _choose_set(self, seed: int) -> None:
        self._controller.seed = seed

    def present(self) -> None:
        for key, lesson in self._controller.lessons.items():
            if key not in self._progress_labels:
                self._add(key, lesson.title, lesson.part or _NO_PART)
            steps = range(lesson.steps)
            done = len(self._controller.progress.done(key).intersection(steps))
            progress = with_role(
                self._progress_labels[key], "good" if done == len(steps) else "caption"
            )
            progress.setText("✓" if done == len(steps) else f"{done}/{len(steps)}")

    def _add(self, key: str, title: str, part: str) -> None:
        if part not in self._parts:
            self._parts[part] = column(label(part, "heading", True), gap=0)
            self._list.addLayout(self._parts[part])
        name, text = lesson_entry(len(self._progress_labels) + 1, title)
        start = button(text, f"{name}_button", partial(self._controller.start, key), "entry")
        start.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._progress_labels[key] = named(label(), f"{name}_progress", f"Steps done: {title}")
        line = row(start, self._progress_labels[key])
        line.setStretchFactor(start, 1)
        self._parts[part].addLayout(line)
