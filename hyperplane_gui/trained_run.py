"""What `hyperplane_gui.train` returns."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.dataset import Dataset
from hyperplane_gui.model.datasets.array_choice import ArrayReader
from hyperplane_gui.model.scene import Scene


class TrainedRun:
    """A finished run that can predict. It also has all of `Run`: `w`, `b`, `steps()` and so on."""

    def __init__(self, run: Run, scene: Scene, reader: ArrayReader) -> None:
        self._run, self._scene, self._reader = run, scene, reader

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # A copy is asked for these before it has a run.
            raise AttributeError(name)
        return getattr(self._run, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self._run)})

    def __repr__(self) -> str:
        return repr(self._run)

    @property
    def classes(self) -> NDArray[Any]:
        """y's own labels: that of −1 and then that of +1, or three or more in sort order."""
        labels = self._reader.labels[:: 1 if self._scene.multiclass else -1]
        return np.array(labels, dtype=object if len(set(map(type, labels))) > 1 else None)

    @property
    def original_w(self) -> Floats:
        """`w` for features that are not standardised."""
        w: Floats = self._original[..., :-1]
        return w

    @property
    def original_b(self) -> float | Floats:
        return self._original[:, -1] if self._scene.multiclass else float(self._original[-1])

    @property
    def _original(self) -> Floats:
        classifier = self._scene.classifier
        each = [replace(classifier, chosen=k) for k in range(len(classifier.class_weights))]
        rows = np.array([one.original_weights.values for one in each])
        return rows if self._scene.multiclass else rows.ravel()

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
        found = self._on(X).assess()
        return found.class_scores.T if isinstance(found, ClassAssessment) else found.scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """One of `classes` for each row of `X`. A score of 0 is +1, unless `ties` is "negative"."""
        if isinstance(found := self._on(X).assess(), ClassAssessment):
            return self.classes[found.predicted]
        scores = found.scores
        is_positive = scores > 0 if self._run.settings.ties == "negative" else scores >= 0
        return self.classes[is_positive.astype(np.intp)]

    def _on(self, X: ArrayLike) -> Scene:
        x, scene = self._reader.values(X), self._scene
        return Scene(Dataset(x, np.zeros(len(x), dtype=np.int8), scene.names), scene.classifier)
