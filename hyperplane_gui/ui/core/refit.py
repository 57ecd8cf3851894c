"""Fits a learner that `refits`, such as the SVM, again whenever its samples or its C change."""

from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import begin, extend
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.store import Store

_AT_ONCE_VALUES = 600
"""Data this small are refitted within the frame, so that the boundary never lags the sample."""


class Refit(QObject):
    shown = Signal()

    def __init__(self, store: Store, job: Job) -> None:
        super().__init__(store)
        self._store, self._job = store, job
        self._scene = store.state.scene
        self._fits: WeakKeyDictionary[Scene, Run] = WeakKeyDictionary()
        """The fit of each scene that is still in the history, so that undo brings it back."""
        self._wanted: Run | None = None
        """The run that the job was last given."""
        store.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        state = self._store.state
        old, scene, head = self._scene, state.scene, state.playhead
        self._scene = scene
        if head and head.update and learner_of(head.run.settings).refits:
            self._fits[scene] = head.run
        if scene is old:
            return
        last = self._wanted if self._job.busy else self._fits.get(old)
        self._job.cancel()
        if head or not learner_of(scene.settings).refits:
            return
        if known := self._fits.get(scene):
            self._show(known)
        # Moving C asks for a fit, even the first. Undo asks for none.
        elif _refits(old, scene, fitted=bool(last)) and not self._store.history.future:
            start = last.start if last else scene.all_weights
            run = self._wanted = begin(scene.all_samples, scene.settings, start)
            # The first fit imports the solvers, which takes too long for a frame.
            quick = bool(self._fits) and scene.problem.x.size <= _AT_ONCE_VALUES
            self._job.start(partial(extend, run, None), self._show, inline=quick)

    def _show(self, run: Run) -> None:
        self._store.seek(Playhead.at_end(run), amend=True)
        self.shown.emit()


def _refits(old: Scene, new: Scene, fitted: bool) -> bool:
    return (
        new.same_space(old)
        and replace(old.settings, C=new.settings.C) == new.settings
        and (new.settings != old.settings or (fitted and new.all_samples is not old.all_samples))
        and new.problem.positives * new.problem.negatives > 0
    )
