"""The one owner of what is on screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypedDict, Unpack

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.weight_space.slices import RowChange
from hyperplane_gui.model import edits
from hyperplane_gui.model.analysis_results import AnalysisResults
from hyperplane_gui.model.classes import choose_class
from hyperplane_gui.model.deck import Deck, OpenSlide
from hyperplane_gui.model.playhead import Playhead, Unit
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import SCRUBBING, Hover, State, ThemeChoice, Tool
from hyperplane_gui.model.undo import UndoHistory
from hyperplane_gui.model.view.display import Display, DisplayChanges
from hyperplane_gui.model.view.fitting import fitted
from hyperplane_gui.model.view.scene_change import with_scene
from hyperplane_gui.ui.core.pacer import Pacer
from hyperplane_gui.ui.core.theme import Theme, theme_for


class StateChanges(TypedDict, total=False):
    """The parts of the state that can be set directly. The scene changes only by an edit."""

    display: Display
    pivot: tuple[float, float] | None
    box_pivot: tuple[float, ...] | None
    lift: float
    playhead: Playhead | None
    glide: Weights | None
    playing: bool
    speed: float
    unit: Unit
    results: AnalysisResults
    hover: Hover
    selected: int | None
    selected_held_out: int | None
    tool: Tool
    brush: int
    theme_choice: ThemeChoice


class Store(QObject):
    """Holds the state and its history. The panes follow `changed`, and the rest `panels`."""

    changed = Signal()
    pick_requested = Signal(int)
    """Asks playback to make the next update on this sample."""
    update_requested = Signal(object)
    """Asks playback to go to the update of this number, which may not fit in a C++ int."""
    stance_requested = Signal(object, str)
    """Asks for the camera of this `Orbit` to glide to its stance of this name."""
    lift_requested = Signal()
    """Asks for the samples to rise into feature space again."""
    label_requested = Signal(object)
    """Asks for the text of this `Annotation` to be typed."""
    opened = Signal()
    """Comes before `changed` when the scene is not an edit of the one before."""

    def __init__(self, state: State, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.state = state
        self.history = UndoHistory.of(state.scene)
        self.panels = Pacer(self)
        """Calls its slots on each change, but while the picture is in motion only now and then."""
        self._gesture: tuple[UndoHistory, State] | None = None

    @property
    def theme(self) -> Theme:
        return theme_for(self.state.theme_choice)

    def set(self, **changes: Unpack[StateChanges]) -> None:
        """Change what sits beside the scene: hover, selection, tool and so on."""
        if "selected" in changes:
            changes.setdefault("selected_held_out", None)
        if any(getattr(self.state, name) != value for name, value in changes.items()):
            self._note_display(changes.get("display"))
            self._publish(replace(self.state, **changes), _only_motion(self.state, changes))

    def show(self, **changes: Unpack[DisplayChanges]) -> None:
        """Change how the scene is displayed."""
        self.set(display=replace(self.state.display, **changes))

    def fit(self) -> None:
        """Bring the samples and the weights into view in every pane."""
        self.end()
        self.set(display=self.state.display.unfitted())

    def pause(self) -> None:
        """Stop playing, and put a gliding boundary where it belongs."""
        self.set(playing=False, glide=None)

    def choose_tool(self, tool: Tool) -> None:
        self.end()
        self.set(tool=tool, hover=Hover())

    def toggle_tool(self, tool: Tool) -> None:
        """Choose this tool, or Move if it is chosen already."""
        self.choose_tool("move" if self.state.tool == tool else tool)

    def edit(
        self, scene: Scene, label: str, merge_id: str | None = None, by_hand: bool = True
    ) -> None:
        """Make one undoable edit. `label` is only its text in the Edit menu.

        Edits in a row with the same `merge_id` are one undo entry. An edit that is not `by_hand`
        can be made again with one key, so it does not make the scene unsaved.
        """
        self._gesture = None
        before = self.history.present
        if not before.deck or scene.dataset.id is before.scene.dataset.id:
            self._show_history(self.history.edited(scene, label, merge_id, by_hand))
            return
        # Other data go on a new slide, if they would take the place of work made by hand.
        deck = before.deck.showing(self.state)
        history = self.history.with_deck(deck).edited(scene, label, merge_id, by_hand)
        if deck.current_holds_work(before.original):
            deck = deck.inserted(OpenSlide(deck.current.state))
        self._show_history(replace(history, present=replace(history.present, deck=deck)))

    def choose_class(self, k: int) -> None:
        """Choosing a class is no edit: it leaves the undo history and the run as they are."""
        self._show_history(self.history.amended(choose_class(self.state.scene, k)))

    def close_undo_entry(self) -> None:
        """End any gesture, and let no later edit merge into the last undo entry."""
        self.end()
        self.history = replace(self.history, merge_id=None)

    def undo(self) -> None:
        self._travel(UndoHistory.undone)

    def redo(self) -> None:
        self._travel(UndoHistory.redone)

    def seek(
        self,
        playhead: Playhead,
        glide: Weights | None = None,
        amend: bool = False,
        playing: bool | None = None,
    ) -> None:
        """Show a place in a run. A run is one edit, or with `amend` a part of the last one."""
        scene = edits.set_weights(self.state.scene, playhead.weights)
        if amend:
            self.history = self.history.amended(scene)
        else:
            self.history = self.history.edited(scene, "training", merge_id="run", by_hand=False)
        scene = self.history.present.scene
        playing = self.state.playing if playing is None else playing
        self._publish(
            replace(self.state, scene=scene, playhead=playhead, glide=glide, playing=playing)
        )

    def open(self, state: State, history: UndoHistory) -> None:
        """Replace the scene, its display and its history. The user's preferences stay."""
        self._gesture = None
        self.history = history
        old = self.state
        self.state = replace(
            state,
            theme_choice=old.theme_choice,
            speed=old.speed,
            cache=old.cache,
            playing=False,
            glide=None,
        )
        self.opened.emit()
        self.changed.emit()
        self.panels.call_now()

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    @property
    def ranges_locked(self) -> bool:
        """Whether the panes must keep their ranges, because of a drag."""
        return self.dragging and self.state.hover.handle != SCRUBBING

    def begin(self) -> None:
        """Start a gesture. It pauses playback, and whatever it does is one undo entry."""
        self._publish(replace(self.state, playing=False, glide=None, lift=1.0))
        self._gesture = (self.history, self.state)

    def drag(self, scene: Scene, label: str) -> None:
        """Show the gesture's result so far."""
        if self._gesture and scene != self.state.scene:
            self._show_history(self._gesture[0].edited(scene, label))

    def drag_sample(self, row: int, z: Floats) -> None:
        """Show one sample dragged to the point `z` of data space."""
        scene = edits.move_sample(self.state.scene, row, z)
        if self._gesture and scene != self.state.scene:
            self.state = replace(self.state, dragged=RowChange(self._gesture[1].scene.problem, row))
            self.drag(scene, "move a sample")

    def end(self) -> None:
        if self._gesture:
            self._gesture = None
            self._publish(self.state)

    def cancel(self) -> None:
        """Put back all but the user's preferences as it was when the gesture began."""
        if self._gesture:
            (self.history, start), self._gesture = self._gesture, None
            self._publish(
                replace(
                    start,
                    hover=Hover(),
                    theme_choice=self.state.theme_choice,
                    speed=self.state.speed,
                )
            )

    def _travel(self, step: Callable[[UndoHistory], UndoHistory]) -> None:
        """Undo or redo, and turn to the slide that this concerns."""
        self.end()
        old, target = self.history.present.deck, step(self.history).present
        if target.deck is old:
            self._show_history(step(self.history))
            return
        latest = (old or Deck.of(self.state)).showing(self.state)
        history = step(self.history.with_deck(latest) if old else self.history)
        deck = target.deck or Deck(latest.slides[:1], latest.id)
        left = deck.current.state
        deck = deck.showing(fitted(with_scene(left, target.scene), left)).viewed_as_in(latest)
        if step is UndoHistory.redone and target.edited_slide is not None:
            deck = deck.turned_to(target.edited_slide)
        self.open(deck.current.state, history.with_deck(deck) if target.deck else history)

    def _note_display(self, display: Display | None) -> None:
        """A slide's panes and overlays are work to save, although Undo leaves them."""
        present, old = self.history.present, self.state.display
        if present.deck and display and not display.differs_only_in_fit(old):
            self.history = replace(self.history, present=replace(present, revision=object()))

    def _show_history(self, history: UndoHistory) -> None:
        self.history = history
        self._publish(with_scene(self.state, history.present.scene))

    def _publish(self, state: State, in_motion: bool = False) -> None:
        in_motion = in_motion or self.dragging or (state.playing and self.state.playing)
        if state.dragged and not self.dragging:
            state = replace(state, dragged=None)
        self.state = fitted(state, self.state, ranges_locked=self.ranges_locked)
        self.changed.emit()
        if in_motion:
            self.panels.call_soon()
        else:
            self.panels.call_now()


def _only_motion(state: State, changes: StateChanges) -> bool:
    """Whether these move no more than the pointer, a glide, or the panes' ranges and cameras."""
    return changes.keys() <= {"hover", "glide", "lift", "display"} and (
        "display" not in changes or changes["display"].differs_only_in_fit(state.display)
    )
