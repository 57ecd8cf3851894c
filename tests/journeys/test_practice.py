"""Practice in the window."""

import pytest

from hyperplane_gui.model.exercises.practice import practice_set
from hyperplane_gui.ui.plots.engine.marks import Mark


def exercises(seed, long=False):
    return [slide.task for slide in practice_set(seed, long).slides[:-1]]


def drawings(hand):
    layers = ("scores", "measure", "margin")
    return [name for name in layers if hand.drawn(hand.data, name, Mark)]


def test_each_kind_is_marked_and_only_then_worked(hand):
    hand.context.open_tab("lesson")
    hand.type("practice_set", "42")
    for exercise in exercises(42)[:5]:
        hand.type("answer", ", ".join(str(value + 1) for value in exercise.answer))
        assert hand.text("answer_state").startswith("Not quite")
        assert hand.text("exercise_working") == ""
        hand.type("answer", exercise.stated.replace("−", "-"))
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


@pytest.mark.parametrize("end", ["show_me", "leave_lesson"])
def test_nothing_on_screen_can_work_out_an_open_exercise(hand, end):
    def usable():
        actions = hand.window.commands.actions
        return {
            hand.data.isVisible(),
            not hand.find("question_card").isVisible(),
            hand.window.side.tabs.isTabEnabled(0),
            len(hand.scene.dataset) > 0,
            *(actions[name].isEnabled() for name in ("step", "show_margin", "export", "save")),
        }

    hand.do("practise")
    assert usable() == {False}
    hand.do(end)
    assert usable() == {True}


def test_a_set_ends_with_its_score(hand):
    trace, widest, *_ = exercises(1, long=True)
    hand.do("practise_long")
    hand.type("answer", ", ".join(map(str, trace.answer)))
    hand.settle()
    assert hand.scene.weights.values == trace.answer[:3]
    hand.do("next_step")
    hand.type("answer", "0 0 0 0")
    hand.type("answer", ", ".join(f"{float(value):.2f}" for value in widest.answer))
    hand.do("next_step", "show_me", "next_step", "next_step")
    assert hand.text("practice_score") == "2 of 4 right, 1 at the first try."
    assert hand.text("score_lines").endswith("not answered")
    hand.push("score_next")
    assert not hand.context.in_lesson
    assert not hand.notices


def test_escape_leaves_lecture_mode_during_an_exercise(hand):
    hand.do("lecture", "practise")
    hand.key("Esc")
    assert not hand.state.theme_choice.lecture
