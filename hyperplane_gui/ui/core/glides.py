"""Short animations of the 3-D views. Each gives way as soon as the user takes over."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QVariantAnimation

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.box import eased
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.lift import FEATURE_BOX, LIFT_SECONDS
from hyperplane_gui.model.view.specs import Orbit
from hyperplane_gui.ui.core.store import Store

_CAMERA_MS = 600


def _lifted_terms(state: State) -> str | None:
    """The map that the box of feature space shows, if it is on show."""
    term_map = state.scene.term_map if state.display.third_view == FEATURE_BOX.key else None
    return term_map.text if term_map else None


def _between(start: Box | None, goal: Box | None, share: float) -> Box | None:
    if start is None or goal is None or start == goal or share == 1:
        return goal
    return Box(*(a + eased(share) * (b - a) for a, b in zip(start, goal, strict=True)))


class Glides(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._advance)
        self._step: Callable[[float], bool] | None = None
        """Shows a share of the glide, or returns False if the glide no longer applies."""
        self._seen = store.state
        store.stance_requested.connect(self.turn_to_stance)
        store.lift_requested.connect(self._lift)
        store.opened.connect(self._animation.stop)
        store.changed.connect(self._follow)

    def finish(self) -> None:
        """Jump to the end of the glide, if there is one."""
        if self._animation.state() == QVariantAnimation.State.Running:
            self._animation.setCurrentTime(self._animation.duration())

    def glide_ranges(self, start: Display, seconds: float) -> None:
        """Draw the panes' ranges as arriving from those of `start`."""
        store = self._store
        scene, goal = store.state.scene, store.state.display

        def step(share: float) -> bool:
            if store.state.scene is not scene or store.dragging:
                return False
            store.show(
                data_range=_between(start.data_range, goal.data_range, share),
                weight_range=_between(start.weight_range, goal.weight_range, share),
            )
            return True

        step(0.0)
        self._start(step, round(1000 * seconds))

    def _follow(self) -> None:
        """The samples rise when a map of three terms is put on the data set on show."""
        old, state = self._seen, self._store.state
        self._seen = state
        is_new = _lifted_terms(state) not in (None, _lifted_terms(old))
        if is_new and state.scene.dataset.id is old.scene.dataset.id:
            self._lift()

    def _lift(self) -> None:
        store, last = self._store, 0.0
        self.finish()
        store.set(lift=last)
        weights = store.state.scene.weights

        def step(share: float) -> bool:
            nonlocal last
            state = store.state
            goes_on = (state.lift, state.scene.weights) == (last, weights) and _lifted_terms(state)
            last = share if goes_on else 1.0
            store.set(lift=last)
            return bool(goes_on)

        self._start(step, round(1000 * LIFT_SECONDS))

    def turn_to_stance(self, orbit: Orbit, stance: str) -> None:
        self._store.set(lift=1.0)  # A stance is worked out for samples that have risen.
        self.turn_to(orbit, orbit.stances[stance](self._store.state))

    def turn_to(self, orbit: Orbit, goal: Camera) -> None:
        store = self._store
        store.set(lift=1.0)
        start = last = orbit.camera(store.state.display)

        def step(share: float) -> bool:
            nonlocal last
            if orbit.camera(store.state.display) != last:
                return False
            camera = goal if share == 1 else start.towards(goal, eased(share))
            store.set(display=orbit.with_camera(store.state.display, camera))
            last = orbit.camera(store.state.display)
            return True

        self._start(step, _CAMERA_MS)

    def _start(self, step: Callable[[float], bool], milliseconds: int) -> None:
        self._step = None
        self._animation.stop()
        self._animation.setDuration(milliseconds)
        self._animation.start()
        self._step = step

    def _advance(self, share: float) -> None:
        if self._step and not self._step(share):
            self._animation.stop()
