"""Taking the lessons in the window."""

import re
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from hyperplane_gui.files.lessons.lesson_file import built_in, built_in_titles
from hyperplane_gui.model.lessons.grading import grade
from hyperplane_gui.ui.lessons.progress import LessonProgress
from hyperplane_gui.ui.plots.engine.marks import Text
from tests.journeys import student
from tests.painted import painted

LESSONS = dict(enumerate(built_in_titles(), 1))
EXAMPLE = Path(__file__).parents[2] / "resources" / "lessons" / "and-gate.toml"


def is_met(hand):
    hand.settle()
    return hand.text("task_state").startswith("✓")


def assert_arrow_is_clear(hand, title):
    """The arrow of a plain line runs over no sample, and its handle covers none."""
    hand.context.playback.tick(2.0)
    scene, sizes = hand.scene, hand.store.theme.sizes
    if scene.features != 2 or scene.multiclass or scene.curved_map or not (arrow := hand.normal):
        return
    pixels = hand.data.current_viewport.pixels
    samples, tail, tip = pixels(scene.problem.x), pixels(arrow.tail), pixels(arrow.tip)
    shaft = np.linspace(tail, tip, 100)
    assert np.linalg.norm(samples[:, None] - shaft, axis=2).min() > sizes.sample / 2 + 1, title
    assert np.linalg.norm(samples - tip, axis=1).min() > sizes.sample / 2 + sizes.handle * 0.75, (
        title
    )


def go_to(hand, number, step):
    hand.do(f"lesson_{number}", *["next_step"] * (step - 1))
    hand.settle()


def open_lesson(hand, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    hand.do("open_lesson")
    hand.settle()


@pytest.mark.parametrize("number", LESSONS)
def test_each_task_is_unmet_at_first_and_met_by_show_me_and_by_the_mouse(hand, number):
    hand.do(f"lesson_{number}")
    key = LESSONS[number]
    steps = zip(built_in(key).slides, student.WAYS[int(key[:2])], strict=True)
    for done, (step, way) in enumerate(steps):
        assert not is_met(hand), step.title
        assert_arrow_is_clear(hand, step.title)
        hand.push("task_show")
        hand.settle()
        assert_arrow_is_clear(hand, step.title)
        assert hand.text("task_state").startswith("Shown"), step.title
        assert done not in hand.window.lessons.progress.done(key), step.title
        assert hand.window.size().toTuple() == (1280, 720)
        for name in ("task_ask", "task_state", "step_next"):
            assert hand.find(name).visibleRegion().boundingRect() == hand.find(name).rect()
        hand.push("step_reset")
        assert not is_met(hand), step.title
        for act in way:
            act(hand)
        assert is_met(hand), step.title
        hand.push("step_next")
    assert hand.text(f"lesson_{number}_progress") == "✓"
    assert not hand.notices


def test_the_users_scene_and_history_come_back(hand):
    student.slide(2, 2)(hand)
    hand.do("show_margin")
    scene, display, history = hand.scene, hand.state.display, hand.store.history
    hand.do("lesson_1", "show_me", "lesson_7", "practise")
    assert hand.scene is not scene
    hand.do("leave_lesson")
    assert (hand.scene, hand.state.display, hand.store.history) == (scene, display, history)
    assert not hand.context.in_lesson


def test_weight_space_is_hidden_only_during_the_lessons_before_it(hand):
    hand.do("lesson_1")
    assert not hand.weight.isVisible()
    hand.push("step_leave")
    assert hand.weight.isVisible()


def test_early_lessons_hide_what_later_ones_introduce(hand):
    hand.do("lesson_1")
    assert hand.find("lesson_b").isVisible()
    assert not hand.find("lesson_beta").isVisible()
    assert not hand.window.training_bar.isVisible()
    hand.do("step")
    hand.settle()
    assert hand.window.training_bar.isVisible()
    hand.do("lesson_4")
    assert hand.find("lesson_foot").isVisible()
    assert not hand.find("lesson_probability").isVisible()
    hand.do("lesson_6")
    assert hand.find("lesson_probability").isVisible()
    assert not hand.window.training_bar.isVisible()
    hand.do("leave_lesson")
    assert hand.find("beta").isVisibleTo(hand.find("beta").parent())
    assert hand.window.training_bar.isVisible()


def test_beta_first_shows_in_the_step_that_explains_it():
    lessons = [built_in(key) for key in LESSONS.values()]
    steps = [step for one in lessons if "beta" not in one.hidden for step in one.slides]
    first = next(step for step in steps if {"weights", "scale"} & set(step.controls))
    assert "The scale β multiplies" in first.text


def test_no_lesson_names_a_shade_that_the_dark_theme_reverses():
    for key in LESSONS.values():
        for step in built_in(key).slides:
            words = " ".join([step.text, step.task.ask, step.task.hint, step.task.done])
            assert not re.search(r"\b(dark|light|pale|black|white)(e?r|e?st)?\b", words), step.title


@pytest.mark.parametrize(
    ("number", "step", "control"),
    [
        (2, 3, "beta"),
        (3, 3, "beta"),
        (5, 4, "beta"),
        (6, 2, "beta"),
        (9, 4, "beta"),
        (17, 2, "w3"),
        (19, 3, "degree"),
    ],
)
def test_in_lecture_mode_a_tasks_control_stays_in_sight(hand, number, step, control):
    hand.do("lecture")
    hand.window.showNormal()
    hand.window.resize(1280, 720)
    go_to(hand, number, step)
    for commands in ([], ["show_me"]):
        hand.do(*commands)
        hand.settle()
        field = hand.find(f"lesson_{control}")
        assert field.visibleRegion().boundingRect().contains(field.rect().center())


def test_lecture_mode_has_a_play_button_in_just_the_steps_that_train(hand):
    hand.do("lecture", "lesson_1")
    assert not hand.find("talk_play").isVisible()
    go_to(hand, 13, 1)
    assert hand.find("talk_play").isVisible()
    hand.push("talk_to_end")
    assert is_met(hand)
    hand.do("next_step", "next_step")
    assert not hand.find("talk_play").isVisible()
    hand.do("leave_lesson")
    assert hand.find("talk_play").isVisible()


def test_a_narrow_colour_bar_does_not_call_a_distance_a_count_of_mistakes(hand):
    hand.do("lecture")
    hand.window.showNormal()
    hand.window.resize(1280, 720)
    go_to(hand, 9, 3)
    titles = {mark.text for mark in painted(hand.weight) if isinstance(mark, Text)}
    assert "distance  0" in titles


def test_a_lesson_offers_no_remedy_that_would_spoil_its_task(hand):
    go_to(hand, 12, 3)
    hand.push("to_end_button")
    assert is_met(hand)
    assert not hand.find("caption_offer_0").isVisible()


def test_the_selected_sample_keeps_its_score(hand):
    hand.do("lesson_3")
    hand.settle()
    assert {mark.text for mark in hand.drawn(hand.data, "scores", Text)} == {"1", "−7"}


@pytest.mark.parametrize(("number", "step"), [(7, 2), (7, 3), (10, 0)])
def test_where_right_means_a_positive_margin_a_score_of_0_is_a_mistake(number, step):
    assert built_in(LESSONS[number]).slides[step].scene.settings.ties == "mistake"


def test_closing_during_such_a_lesson_keeps_the_layout(open_window):
    first = open_window()
    width = first.weight.width()
    first.do("lesson_1")
    first.settle()
    first.window.close()
    assert open_window().weight.width() == width


def test_show_me_glides_and_is_one_undo(hand):
    hand.do("lesson_1")
    start = hand.scene
    hand.push("task_show")
    assert hand.state.weights == start.weights != hand.scene.weights
    hand.context.playback.tick(2.0)
    assert hand.state.weights == hand.scene.weights
    hand.do("undo")
    assert hand.scene == start
    assert not is_met(hand)


def test_the_hint_comes_when_asked_for(hand):
    hand.do("lesson_1")
    assert not hand.find("task_note").isVisible()
    hand.push("task_hint")
    assert "Take hold of the line" in hand.text("task_note")
    hand.key("PgDown")
    assert not hand.find("task_note").isVisible()


def test_moving_the_sample_to_the_line_does_not_count(hand):
    hand.do("lesson_1")
    hand.settle()
    student.sample(1, -2, 2)(hand)
    assert hand.text("task_state") == "Sample 1 has moved: undo, or Reset."


def test_a_drag_that_only_passes_through_the_answer_is_not_progress(hand):
    hand.do("lesson_1")
    hand.settle()
    verdicts, step = set(), hand.context.documents.lesson.slide
    hand.store.changed.connect(lambda: verdicts.add(grade(step.task, step.scene, hand.state).met))
    hand.drag(hand.data, (3, -2), (6, 1), steps=2)
    assert verdicts == {False, True}
    hand.push("step_leave")
    assert hand.text("lesson_1_progress") == "0/4"


def test_progress_is_remembered_and_the_lesson_goes_on_from_there(open_window):
    first = open_window()
    first.do("lesson_2", "show_me", "undo", "redo")
    first.settle()
    assert not first.window.lessons.progress.done(LESSONS[2])
    first.do("undo")
    first.settle()
    for act in student.WAYS[2][0]:
        act(first)
    first.do("leave_lesson")
    second = open_window()
    second.context.open_tab("lesson")
    assert second.text("lesson_2_progress") == "1/4"
    second.push("lesson_2_button")
    assert second.text("step_place").startswith("2 of 4")


def test_progress_from_the_first_release_follows_a_lesson_to_its_new_number(hand):
    hand.context.preferences.setValue("lessons/11-no-line", "0 1")
    progress = LessonProgress(hand.context.preferences)
    assert [progress.done(LESSONS[number]) for number in (11, 12)] == [set(), {0, 1}]


def test_an_embedded_panel_takes_no_name_from_the_original(hand):
    hand.do("lesson_1")
    hand.type("lesson_b", "-4")
    assert is_met(hand)
    assert [len(hand.window.findChildren(QObject, name)) for name in ("w1", "w2", "b")] == [1] * 3


def test_lecture_mode_shows_the_side_panel_only_for_a_lesson(hand):
    hand.do("lecture")
    assert not hand.window.side.isVisible()
    hand.do("lesson_1")
    assert hand.find("task_ask").isVisible()
    assert hand.text("slide_title") == hand.text("step_title")
    assert hand.text("lecture_equation_1") == hand.text("equation")
    hand.do("leave_lesson")
    assert not hand.window.side.isVisible()
    hand.do("lecture")
    assert hand.window.side.isVisible()
    assert "Esc to leave" not in hand.notices


def test_a_lecturers_lesson_opens_with_its_text_as_it_is(hand, monkeypatch, tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(EXAMPLE.read_text("utf-8").replace("Both inputs", "<b>Both</b>"), "utf-8")
    open_lesson(hand, monkeypatch, path)
    assert hand.text("step_title") == "<b>Both</b> must be on"
    assert hand.find("step_title").textFormat().name == "PlainText"
    hand.do("show_me", "leave_lesson")
    assert hand.text(f"lesson_{len(LESSONS) + 1}_progress") == "0/2"


def test_a_faulty_lesson_is_refused_and_changes_nothing(hand, monkeypatch, tmp_path):
    path, scene = tmp_path / "own.toml", hand.scene
    path.write_text(EXAMPLE.read_text("utf-8").replace(r"\ge", r"\gee"), "utf-8")
    open_lesson(hand, monkeypatch, path)
    assert r"in step 1, formula has the unknown command \gee." in hand.notices
    assert (hand.scene, hand.context.in_lesson) == (scene, False)
