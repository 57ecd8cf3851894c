"""Short animations of the 3-D views. Each gives way as soon as the user takes over."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QVariantAnimation

from hyperplane_gui.model.view.box import eased
from hyperplane_gui.model.view.specs import Orbit
from hyperplane_gui.ui.core.store import Store

_CAMERA_MS = 600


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
        store.stance_requested.connect(self._glide_to)

    def _glide_to(self, orbit: Orbit, stance: str) -> None:
        store = self._store
        start = last = orbit.camera(store.state.display)
        goal = orbit.stances[stance](store.state)

        def step(share: float) -> bool:
            nonlocal last
            if orbit.camera(store.state.display) != last:
                return False
            last = goal if share == 1 else start.towards(goal, eased(share))
            store.set(display=orbit.with_camera(store.state.display, last))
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
