"""Keeps a fitted SVM fitted while its samples or its C change."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from hyperplane_gui.maths.training.learners import begin, extend
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.jobs import Job
from hyperplane_gui.ui.store import Store

_AT_ONCE_VALUES = 600
"""Data this small are refitted within the frame, so that the boundary never lags the sample."""


class Refit(QObject):
    def __init__(self, store: Store, job: Job) -> None:
        super().__init__(store)
        self._store, self._job = store, job
        self._last = store.state
        store.changed.connect(self._follow)

    def _follow(self) -> None:
        last, state = self._last, self._store.state
        self._last = state
        if state.scene is last.scene:
            return
        fitted = self._job.busy or bool(last.playhead and last.playhead.update)
        self._job.cancel()
        scene = state.scene
        edited = state.playhead is None and not self._store.history.future
        if fitted and edited and _needs_refit(last.scene, scene):
            run = begin(scene.samples, scene.settings, scene.weights)
            small = scene.samples.x.size <= _AT_ONCE_VALUES
            self._job.start(partial(extend, run, None), self._show, here=small)

    def _show(self, run: Run) -> None:
        self._store.seek(Playhead.at_end(run), amend=True)


def _needs_refit(old: Scene, new: Scene) -> bool:
    return (
        new.settings.learner == "svm"
        and new.same_space(old)
        and replace(old.settings, C=new.settings.C) == new.settings
        and (new.samples is not old.samples or new.settings != old.settings)
        and new.samples.positives * new.samples.negatives > 0
    )
