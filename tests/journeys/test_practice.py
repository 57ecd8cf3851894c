"""Practice in the window."""

from hyperplane_gui.model.lessons.exercises import practice_set
from hyperplane_gui.ui.plots.engine.marks import Mark


def drawings(hand):
    layers = ("scores", "measure", "margin")
    return [name for name in layers if hand.drawn(hand.data, name, Mark)]


def test_each_kind_is_marked_and_only_then_worked(hand):
    hand.context.open_tab("lesson")
    hand.type("practice_set", "42")
    for exercise in (slide.task for slide in practice_set(42).slides[:5]):
        hand.type("answer", ", ".join(str(value + 1) for value in exercise.answer))
        assert hand.text("answer_state").startswith("Not quite")
        assert (drawings(hand), hand.state.playhead, hand.text("exercise_working")) == (
            [],
            None,
            "",
        )
        hand.type("answer", ", ".join(map(str, exercise.answer)))
        hand.settle()
        assert hand.text("answer_state").startswith("✓")
        assert drawings(hand) or hand.state.playhead.update == 1
        assert hand.find("exercise_working").isVisible()
        hand.key("Return")
    assert hand.text("exercise_place") == "6 of 10 · Set 42 · 5 right"


def test_an_unreadable_answer_is_explained_and_a_shown_one_is_not_counted(hand):
    hand.do("practise")
    hand.type("answer", "left")
    assert hand.text("answer_state").startswith("Type one number")
    hand.push("show_answer")
    assert hand.text("answer_state").startswith("The answer is")
    assert hand.text("exercise_place").endswith("0 right")
