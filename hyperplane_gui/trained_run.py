"""What `hyperplane_gui.train` returns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.figure import Figure
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.dataset import Dataset
from hyperplane_gui.model.datasets.array_choice import ArrayChoice, ArrayReader
from hyperplane_gui.model.datasets.arrays import label_array
from hyperplane_gui.model.datasets.opening import slide_of
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.fitted.fitted_model import FittedModel
from hyperplane_gui.model.held_out import whole_table
from hyperplane_gui.model.mapping import slide_showing_map
from hyperplane_gui.model.scene import Scene

_BLOCK_VALUES = 2_000_000


class TrainedRun:
    """A finished run that can predict.

    It also has all that its learner's `Run` has, such as `b`, `steps()` and an SVM's `support`.
    Those differ between learners, so they are forwarded and not listed here.
    """

    def __init__(self, run: Run, slide: Slide, reader: ArrayReader) -> None:
        self._run, self._slide, self._scene, self._reader = run, slide, slide.scene, reader

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # A copy is asked for these before it has a run.
            raise AttributeError(name)
        return getattr(self._run, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self._run)})

    def __repr__(self) -> str:
        return repr(self._run)

    def _repr_html_(self) -> str:
        return Figure(self._fitted_slide).player()._repr_html_()

    @property
    def _fitted_slide(self) -> Slide:
        """With its axes stretched if they must be, which `train` does not stop to find out."""
        stretch = slide_of(self._scene).display.stretch
        return replace(self._slide, display=replace(self._slide.display, stretch=stretch))

    @property
    def classes(self) -> NDArray[Any]:
        """y's own labels: that of −1 and then that of +1, or three or more in sort order."""
        return label_array(self._reader.labels[:: 1 if self._scene.multiclass else -1])

    @property
    def w(self) -> Floats | None:
        """None with a kernel, whose answer is `alpha` and `b`."""
        return None if self._scene.kernel_map else self._run.w

    @property
    def alpha(self) -> Floats | None:
        """One for each training sample, for the SVM or a kernel."""
        return self._scene.alpha if self._scene.kernel_map else self._run.alpha

    @property
    def original_w(self) -> Floats | None:
        """`w` for features that are not standardised."""
        return None if self._scene.kernel_map else self._original[..., :-1]

    @property
    def original_b(self) -> float | Floats:
        return self._original[:, -1] if self._scene.multiclass else float(self._original[-1])

    @property
    def _original(self) -> Floats:
        return self._scene.classifier.original_rows

    @property
    def test_samples(self) -> int:
        return len(self._scene.dataset.held_out or ())

    @property
    def test_mistakes(self) -> int | None:
        """None if no samples are held out."""
        return self._scene.held_out.assess().mistakes if self._scene.held_out else None

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score of each row of `X`, which is as it would be given to `train`.

        With several classes each row has a score for each, (m, K).
        """
        return np.concatenate(
            [
                found.class_scores.T if isinstance(found, ClassAssessment) else found.scores
                for found in self._assessed(X)
            ]
        )

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """One of `classes` for each row of `X`. A score of 0 is +1, unless `ties` is "negative"."""
        is_positive = np.greater if self._run.settings.ties == "negative" else np.greater_equal
        indices = [
            found.predicted if isinstance(found, ClassAssessment) else is_positive(found.scores, 0)
            for found in self._assessed(X)
        ]
        return self.classes.take(np.concatenate(indices))

    def _assessed(self, X: ArrayLike) -> Iterator[Assessment]:
        """Some rows at a time, since a map or a kernel can give each thousands of features."""
        x, scene = self._reader.values(X), self._scene
        for part in np.array_split(x, len(x) * scene.features // _BLOCK_VALUES + 1):
            unlabelled = Dataset(part, np.zeros(len(part), dtype=np.int8), scene.names)
            yield Scene(unlabelled, scene.classifier).assess()


def reader_of_run(run: TrainedRun, choice: ArrayChoice) -> ArrayReader:
    """It reads arrays as the run's own were read, unless another `choice` has been made."""
    return run._reader if choice == ArrayChoice() else replace(run._reader, choice=choice)


def slide_of_run(run: TrainedRun, bare: Scene, dataset: Dataset) -> Slide:
    """The run's answer on `dataset`. On its own samples, the whole run goes on the timeline."""
    own = run._scene.dataset
    if dataset.held_out or not any(_has_same_rows(dataset, one) for one in (own, whole_table(own))):
        return slide_showing_map(bare, FittedModel.of(run._scene).on(dataset))
    return run._fitted_slide


def _has_same_rows(one: Dataset, other: Dataset) -> bool:
    return np.array_equal(one.x, other.x) and np.array_equal(one.labels, other.labels)
