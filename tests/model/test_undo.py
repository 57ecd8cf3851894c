from hyperplane_gui.model import edits, undo
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.undo import UndoHistory


def test_merged_edits_are_one_entry_and_a_new_edit_ends_redo():
    start = first_scene()
    past = UndoHistory.of(start)
    for b in (1, 2, 3):
        past = past.edited(edits.set_weight(start, 2, b), "nudge", merge_id="weights")
    assert past.undone().present.scene is start
    assert past.undone().redone().present.scene.weights.b == 3
    assert not past.undone().edited(edits.flip_sample(start, 0), "flip").future


def test_only_edits_of_the_samples_use_up_the_memory(monkeypatch):
    scene = first_scene()
    monkeypatch.setattr(undo, "_MOST_BYTES", 3.5 * scene.problem.x.nbytes)
    past = UndoHistory.of(scene)
    for step in range(20):
        past = past.edited(edits.set_weight(past.present.scene, 2, step), "slide")
    assert len(past.past) == 20
    for step in range(10):
        past = past.edited(
            edits.move_sample(past.present.scene, 0, scene.problem.x[1] + step), "move"
        )
    assert len(past.past) == 3
