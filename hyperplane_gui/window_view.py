"""What `hyperplane_gui.show` returns."""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import count, parse_number
from hyperplane_gui.model.datasets.arrays import as_weights, label_array
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.given_weights import in_scene_units
from hyperplane_gui.model.scene import Scene

if TYPE_CHECKING:
    from hyperplane_gui.ui.plots.engine.pane import Pane
    from hyperplane_gui.ui.window import Window


class WindowView:
    """The samples and the weights as they are on screen, or were when the window closed.

    The arrays are in the original units. Assigning to `w` or `b` moves the boundary.
    """

    def __init__(self, scene: Scene, labels: tuple[Any, ...] = ()) -> None:
        """`labels` are the caller's own for the scene's classes."""
        self.scene = scene
        self._labels: Mapping[str, Any] = dict(zip(scene.names.classes, labels, strict=False))
        self._window: Window | None = None

    def _follow(self, window: "Window") -> None:
        store = window.context.store

        def on_changed() -> None:
            self.scene = store.state.scene

        def on_closed() -> None:
            self._window = None

        self._window = window
        store.changed.connect(on_changed)
        window.destroyed.connect(on_closed)

    def __repr__(self) -> str:
        state, scene = "open" if self.is_open else "closed", self.scene
        samples, mistakes = count(len(scene.dataset), "sample"), scene.assess().mistakes
        return f"<Hyperplane window, {state}: {samples}, {count(mistakes, 'mistake')}>"

    @property
    def is_open(self) -> bool:
        return self._window is not None and self._window.isVisible()

    @property
    def X(self) -> Floats:
        """A copy of the training samples, (m, n)."""
        return self.scene.dataset.x.copy()

    @property
    def y(self) -> NDArray[Any]:
        """Their labels, as `y` had them."""
        return self._own_labels.take(self.scene.dataset.labels)

    @property
    def test(self) -> tuple[Floats, NDArray[Any]] | None:
        """The held-out samples and their labels, if there are any."""
        held = self.scene.dataset.held_out
        return (held.x.copy(), self._own_labels.take(held.labels)) if held else None

    @property
    def classes(self) -> NDArray[Any]:
        """The labels of −1 and +1, or of three or more the one for each row of `w`."""
        return self._own_labels[:: 1 if self.scene.multiclass else -1]

    @property
    def w(self) -> Floats | None:
        """One for each feature or term, in a row for each of several classes. None with a kernel.

        It is read-only, since changing a copy would move nothing: write `view.w = view.w + 1`.
        """
        if self.scene.kernel_map:
            return None
        w = self._original[..., :-1]
        w.flags.writeable = False
        return w

    @w.setter
    def w(self, w: ArrayLike) -> None:
        self.set_weights(w, self.b)

    @property
    def b(self) -> float | Floats:
        return self._original[:, -1] if self.scene.multiclass else float(self._original[-1])

    @b.setter
    def b(self, b: ArrayLike) -> None:
        self.set_weights(self._original[..., :-1], b)

    def set_weights(self, w: ArrayLike, b: ArrayLike) -> None:
        """Set both at once. In an open window, Undo takes it back."""
        if self.scene.kernel_map:
            raise InputError("A kernel's boundary has no w to set.")
        scene = set_weights(self.scene, in_scene_units(as_weights(w, b), self.scene))
        if self._window is None:
            self.scene = scene
        elif threading.current_thread() is not threading.main_thread():
            raise RuntimeError("Only the main thread can move the window's boundary.")
        else:
            from hyperplane_gui.ui.launch import show_edit

            show_edit(self._window, scene)

    @property
    def data_pane(self) -> "Pane":
        """Data space, a `pyqtgraph.PlotWidget`."""
        return self._pane("data")

    @property
    def weight_pane(self) -> "Pane":
        """Weight space, a `pyqtgraph.PlotWidget`."""
        return self._pane("weight")

    def close(self) -> None:
        """As its close button does, so it may ask about unsaved work."""
        if self._window:
            self._window.close()

    def _pane(self, key: str) -> "Pane":
        if self._window is None:
            raise RuntimeError("The window has closed. In IPython, `%gui qt` keeps it open.")
        return self._window.cards[key].pane

    @property
    def _original(self) -> Floats:
        return self.scene.classifier.original_rows

    @property
    def _own_labels(self) -> NDArray[Any]:
        names = self.scene.names.classes
        return label_array([self._labels.get(name, _as_label(name)) for name in names])


def open_view(
    slide: Slide, labels: tuple[Any, ...] = (), notes: tuple[str, ...] = ()
) -> WindowView:
    """Open a window on `slide`, with a view that follows it."""
    from hyperplane_gui.ui.launch import open_window

    view = WindowView(slide.scene, labels)
    open_window(slide, notes=notes, on_open=view._follow)
    return view


def _as_label(name: str) -> object:
    """A class that the window named, such as −1, as a number if it is one."""
    value = parse_number(name)
    return name if value is None else int(value) if value.is_integer() else value
