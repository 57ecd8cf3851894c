"""Plays a training run. The run is data; this only moves a playhead along it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import begin, extend, is_quick, pick, start_weights
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model import edits
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.box import eased
from hyperplane_gui.model.view.fitting import followed
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.store import Store

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 600.0, 6000.0)
"""Steps a second. Beyond the frame rate a frame takes several."""

_FRAME_MS = 16
_GLIDE_SECONDS = (0.08, 1.4)
"""An update with less time than the first just jumps; none takes longer than the second."""
_STEP_SECONDS = 0.5
_GLIDE_DELAY = 0.3
"""The share of a glide in which the arrow is shown and nothing moves yet."""
_EASE_RATE = 7.0
_LOOK_AHEAD = 200
"""When Play needs more of a run, it computes at least this many updates in all."""


class Playback(QObject):
    def __init__(self, store: Store, job: Job) -> None:
        super().__init__(store)
        self._store, self.job = store, job
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._on_timer)
        self._clock = QElapsedTimer()
        self._due = 0.0
        self._glide_seconds = self._glided = 0.0
        self._glide_start = store.state.scene.all_weights
        self._origin: tuple[Scene, Weights] | None = None
        """The last run's scene and start, for Restart after a drag has ended that run."""
        self._eased_to: Box | None = None
        """The range that playback last chose. Restart refits it, but never the user's own."""
        self._awaited: Run | None = None
        self._refitted = False
        job.settled.connect(self._on_settled)
        store.changed.connect(self._follow)
        store.update_requested.connect(self.go_to)
        self._follow()

    def toggle(self) -> None:
        store = self._store
        if store.state.playing:
            store.pause()
            return
        head = self._head()
        if head.at_verdict and head.update:
            store.seek(Playhead(head.run))
        self._due = 1.0
        store.set(playing=True)
        self.tick(0.0)

    def step(self) -> None:
        self._store.set(playing=False)
        self._advance(1, _STEP_SECONDS)

    def back(self) -> None:
        if head := self._store.state.playhead:
            self.show(head.back(self._store.state.unit))

    def to_start(self) -> None:
        if head := self._store.state.playhead:
            self.show(Playhead(head.run))

    def to_end(self) -> None:
        self._store.set(playing=False)
        self._extend(self._head().run, None, lambda run: self.show(Playhead.at_end(run)))

    def go_to(self, update: int) -> None:
        """Jump to the state after this many updates."""
        if head := self._store.state.playhead:
            self.show(Playhead(head.run, min(max(update, 0), head.run.updates)))

    def restart(self) -> None:
        """Back to the start that the settings name, or that the last run had."""
        scene = self._store.state.scene
        origin = self._origin
        same = origin and scene.same_space(origin[0]) and scene.features == origin[0].features
        began = origin[1] if origin and same else scene.all_weights
        start = start_weights(scene.settings, began)
        head = self._store.state.playhead
        if head and head.run.start == start and not head.run.picks:
            self.to_start()
        else:
            self.begin_at(edits.set_weights(scene, start), "restart", by_hand=False)
        if self._store.state.display.weight_range == self._eased_to:
            self._store.show(weight_range=None)

    def new_start(self) -> None:
        scene = self._store.state.scene
        scene = edits.set_settings(scene, start="random", seed=scene.settings.seed + 1)
        self.begin_at(scene, "new random start", by_hand=False)

    def begin_at(self, scene: Scene, label: str, by_hand: bool = True) -> None:
        """Drop the run, and make ready for a new one from this scene."""
        self._store.edit(scene, label, by_hand=by_hand)
        self._store.set(playhead=None, playing=False, glide=None)
        self._origin = (scene, scene.all_weights)
        self._wake()

    def pick(self, sample: int) -> None:
        """Make the next update on this sample."""
        head = self._head()
        if head.weights != head.run.at(head.update) or head.run.given_rows:
            # The pocket's best or someone's own path is on screen, so a new run goes on from there.
            self._store.set(playhead=None)
            head = self._head()
        run = pick(head.run, head.update, sample)
        self._store.set(playing=False)
        self._arrive(Playhead(run, head.update + 1), _STEP_SECONDS)

    def show(self, head: Playhead) -> None:
        self._store.seek(head, playing=False)
        self._wake()

    def glide_from(self, weights: Weights, seconds: float = _GLIDE_SECONDS[1]) -> None:
        """Draw the scene's weights as arriving from these."""
        self._glide_start, self._glide_seconds, self._glided = weights, seconds, 0.0
        self._store.set(glide=weights)
        self._wake()

    def keep_in_sight(self) -> None:
        """Let the panes follow weights that were fitted again, as soon as any drag has ended."""
        self._refitted = True
        self._follow()

    def tick(self, seconds: float) -> None:
        """Move on by one frame of this length."""
        store = self._store
        self._glided += seconds
        if store.state.playing:
            speed = store.state.speed
            self._due = min(self._due + seconds * speed, 1 + speed / 10)
            if self._due >= 1 and not self.job.busy:
                steps, self._due = int(self._due), self._due % 1
                self._advance(steps, min(0.8 / speed, _GLIDE_SECONDS[1]))
        state = store.state
        display = (
            state.display if store.ranges_locked else followed(state, min(1, _EASE_RATE * seconds))
        )
        glide = self._glide() if state.glide else None
        if display.weight_range != state.display.weight_range:
            self._eased_to = display.weight_range
        store.set(display=display, glide=glide)
        # The ranges were eased for the weights of the frame before, so a glide needs one more.
        if state.playing or state.glide or display != state.display or not seconds:
            self._wake()
        else:
            self._timer.stop()

    def _on_timer(self) -> None:
        try:
            self.tick(max(self._clock.restart(), 1) / 1000)
        except Exception:
            self._timer.stop()  # or it would fail again on every frame
            raise

    def _wake(self) -> None:
        if not self._timer.isActive():
            self._clock.start()
            self._timer.start()

    def _head(self) -> Playhead:
        """The playhead, of a new run from what is on screen if there is none."""
        store = self._store
        store.end()
        if store.state.playhead:
            return store.state.playhead
        scene = store.state.scene
        from_zero = learner_of(scene.settings).starts_at_zero
        start = Weights.zero(scene.features) if from_zero else scene.all_weights
        head = Playhead(begin(scene.all_samples, scene.settings, start))
        store.seek(head)
        return head

    def _advance(self, steps: int, glide_seconds: float) -> None:
        head = self._head()
        target = head.forward(self._store.state.unit, steps)
        if target:
            self._arrive(target, glide_seconds)
            return

        playing = self._store.state.playing

        def go_on(run: Run) -> None:
            state = self._store.state
            # The user may have paused or moved on while the run was being computed.
            wanted = state.playhead == head and state.playing == playing
            self._store.set(playhead=(state.playhead or head).with_run(run))
            if wanted and not self._store.dragging:
                self._advance(steps, glide_seconds)

        self._extend(head.run, max(_LOOK_AHEAD, 2 * head.run.updates), go_on)

    def _arrive(self, head: Playhead, glide_seconds: float) -> None:
        self._glide_seconds, self._glided = glide_seconds, 0.0
        state = self._store.state
        self._glide_start = state.scene.all_weights
        one_update = head.step and head.step.before == state.scene.all_weights
        glide = (
            state.scene.all_weights if one_update and glide_seconds >= _GLIDE_SECONDS[0] else None
        )
        self._store.seek(head, glide, playing=state.playing and not head.at_verdict)
        self._wake()

    def _glide(self) -> Weights | None:
        share = self._glided / self._glide_seconds
        if share >= 1:
            return None
        before, after = self._glide_start.vector, self._store.state.scene.all_weights.vector
        return Weights.from_vector(before + eased(share, _GLIDE_DELAY) * (after - before))

    def _extend(self, run: Run, updates: int | None, then: Callable[[Run], None]) -> None:
        def deliver(longer: Run) -> None:
            self._awaited = None
            then(longer)

        self._awaited = run
        self.job.start(partial(extend, run, updates), deliver, inline=is_quick(run, updates))

    def _on_settled(self) -> None:
        """Stop playing if the job that extends the run was cancelled or failed."""
        if self._awaited and not self.job.busy:
            self._awaited = None
            self._store.set(playing=False)

    def _follow(self) -> None:
        head = self._store.state.playhead
        if head:
            self._origin = (self._store.state.scene, head.run.start)
        if self._refitted and not self._store.dragging:
            self._refitted = False
            self._wake()
        if self._awaited and (head is None or head.run is not self._awaited):
            self.job.cancel()
