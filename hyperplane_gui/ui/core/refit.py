"""Fits a learner again when its C, γ or penalty changes.

A learner that `refits` is also fitted again when its samples change.
"""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.maths.classifier.kernel import KERNEL_OPTIONS
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import begin, extend
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.store import Store

_AT_ONCE_VALUES = 600
"""Data this small are refitted within the frame, so that the boundary never lags the sample."""
_MOST_TRIED = 2_000
_MOST_TRIED_VALUES = 10_000
_TRIAL_SECONDS = 0.05
_TUNED = ("C", "l2", "l1", *KERNEL_OPTIONS)


class Refit(QObject):
    shown = Signal()
    """A new fit is on screen."""

    def __init__(self, store: Store, job: Job) -> None:
        super().__init__(store)
        self._store, self._job = store, job
        self._scene = store.state.scene
        self._fits: WeakKeyDictionary[Scene, Run] = WeakKeyDictionary()
        """The fit of each scene that is still in the history, so that undo brings it back."""
        self._wanted: Run | None = None
        """The run that the job was last given."""
        store.opened.connect(self._start_afresh)
        store.changed.connect(self._follow)
        self._follow()

    def _start_afresh(self) -> None:
        """Another slide may differ only in its C, but it is to be shown as it was left."""
        self._job.cancel()
        self._scene = self._store.state.scene

    def _follow(self) -> None:
        state = self._store.state
        old, scene, head = self._scene, state.scene, state.playhead
        self._scene = scene
        learner = learner_of(head.run.settings if head else scene.settings)
        follows = learner.refits or "l2" in learner.options
        is_answer = head and (head.update and head.finished if learner.refits else head.at_verdict)
        if head and follows and is_answer:
            self._fits[scene] = head.run
        if scene is old:
            return
        last = self._wanted if self._job.busy else self._fits.get(old)
        self._job.cancel()
        if head or not follows:
            return
        if known := self._fits.get(scene):
            self._show(known)
        # Moving C asks for a fit, even the first. Undo asks for none.
        elif _refits(old, scene, fitted=bool(last)) and not self._store.history.future:
            self._fit(scene, last)

    def _fit(self, scene: Scene, last: Run | None) -> None:
        """Fit within this frame where that is quick enough, and otherwise on the worker."""
        learner = learner_of(scene.settings)
        warm, descends = learner.warm_start, "rate" in learner.options
        start = last.start if last and not warm else scene.all_weights
        run = self._wanted = begin(scene.all_samples, scene.settings, start)
        rows, values = len(run.samples), len(scene.problem) * scene.features
        # The first fit imports the solvers, which takes too long for a frame.
        quick = bool(self._fits) and values <= _AT_ONCE_VALUES and not (warm or descends)
        # Others may be quick too, so they are tried here for a moment. On the worker, each move
        # of a slider would cancel the fit before it could be shown.
        worth_trying = last is not None and (
            (warm and len(last.samples) == rows <= _MOST_TRIED)
            or (values <= _MOST_TRIED_VALUES and not (quick or descends))
        )
        if worth_trying and (fitted := _fitted_within(run, _TRIAL_SECONDS)):
            self._show(fitted)
        elif warm and self._store.dragging and rows > _MOST_TRIED:
            self._job.start_debounced(partial(extend, run, None), self._show)
        else:
            self._job.start(partial(extend, run, None), self._show, inline=quick)

    def _show(self, run: Run) -> None:
        self._store.seek(Playhead.at_end(run), amend=True)
        self.shown.emit()


def _fitted_within(run: Run, seconds: float) -> Run | None:
    """None if it takes longer, or fails. The worker then does it, and reports any failure."""
    end = time.monotonic() + seconds

    def check_time(fraction: float) -> None:
        if time.monotonic() > end:
            raise Cancelled

    with suppress(Cancelled, InputError):
        return extend(run, None, check_time)
    return None


def _refits(old: Scene, new: Scene, fitted: bool) -> bool:
    """Whether the edit from `old` to `new` calls for a fit. `fitted` says that `old` had one."""
    learner = learner_of(new.settings)
    tuning = {name: vars(new.settings)[name] for name in _TUNED}
    only_tuned = replace(old.settings, **tuning) == new.settings
    # Gradient descent is there to be stepped through, so it waits to be run the first time.
    tuned = new.settings != old.settings and (fitted or not learner.descends)
    moved = learner.refits and fitted and new.all_samples is not old.all_samples
    # Standardising keeps a boundary, unless it is a kernel's.
    rescaled = new.kernel_map is not None and new.dataset.id is old.dataset.id
    same_data = new.same_space(old) or rescaled
    return same_data and only_tuned and (tuned or moved) and new.problem.has_both_classes
