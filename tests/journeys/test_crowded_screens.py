"""What stays whole and readable when a 1280 × 720 screen is full."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QDialog
from scipy.spatial import Delaunay

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model import edits
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Raster, Segments, Text
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.weights.slice.shading import shading
from hyperplane_gui.ui.widgets.equation import EquationLabel
from tests.journeys.test_lecture_layout import project
from tests.painted import painted

LONG = "−2.21 x₁ + 0.3662 x₂ − 3.919 (x₁² + x₂²) + 15.94 = 0"


def is_in_sight(widget):
    widget = widget.viewport() if isinstance(widget, Pane) else widget
    return widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize(
    ("lesson", "step", "needed"),
    [
        (4, 2, "lesson_alpha_result"),
        (5, 3, "lesson_unsigned_margin"),
        (6, 3, "lesson_sigmoid_pane"),
        (13, 3, "lesson_svm_loss_compared"),
        (16, 1, "lesson_b"),
        (20, 1, "lesson_confusion_pane"),
    ],
)
def test_a_steps_words_go_above_the_panes_to_leave_its_controls_in_sight(
    hand, qtbot, lesson, step, needed
):
    hand.do(f"lesson_{lesson}", *["next_step"] * (step - 1))
    project(hand)
    slide = hand.context.documents.lesson.slide
    assert (hand.text("slide_title"), hand.text("slide_short_text")) == (slide.title, slide.text)
    assert not any(hand.find(name).isVisible() for name in ("step_title", "step_text"))
    qtbot.waitUntil(lambda: is_in_sight(hand.find(needed)))
    hand.key("F5")
    hand.settle()
    assert all(hand.find(name).isVisible() for name in ("step_title", "step_text"))


def test_the_equation_of_a_map_of_three_terms_is_whole(hand):
    hand.do("example_rings")
    hand.settle()
    hand.do("lift")
    hand.settle()
    weights = Weights.of([-2.2098, 0.36615, -3.9194], 15.943)
    hand.context.store.edit(edits.set_weights(hand.scene, weights), "set")
    hand.settle()
    label = hand.find("equation")
    assert label.fitted()[1].replace("\n", " ") == label.text()
    assert label.text().endswith("(x₁² + x₂²) + 15.94 = 0")
    assert label.height() >= 2 * label.fontMetrics().height() - 1


def test_an_equation_is_cut_short_between_terms_and_keeps_its_end(hand):
    label, seen = EquationLabel("equation"), set()
    label.setParent(hand.window)
    label.ensurePolished()
    label.setText(LONG)
    for width in range(20, 600, 5):
        label.resize(width, 30)
        seen.add(label.fitted()[1])
    starts = ("−2.21 x₁", "−2.21 x₁ + 0.3662 x₂", "−2.21 x₁ + 0.3662 x₂ − 3.919 (x₁² + x₂²)")
    assert seen == {LONG, "… = 0", *(f"{start} + … = 0" for start in starts)}


@pytest.mark.parametrize("w", [(2.0, -0.2), (1.0, 1.0), (0.1, 2.0)])
def test_the_name_of_a_boundary_keeps_off_the_blue_line(open_window, w):
    scene = edits.set_weights(first_scene(), Weights.of(w, -1.0))
    hand = open_window(edits.pin(scene, "a near one", Weights.of(w, -1.1)))
    pane = hand.find("data_pane")
    (box,) = (m.rect for m in painted(pane) if isinstance(m, Text) and m.text == "a near one")
    corners = [(x, y) for x in (box.left(), box.right()) for y in (box.top(), box.bottom())]
    scores = pane.current_viewport.points(np.array(corners)) @ w - 1.0
    assert len(set(np.sign(scores))) == 1


def test_the_legend_stays_readable_with_classes_held_out_samples_and_compare(hand):
    hand.window.resize(1280, 720)
    hand.do("example_iris_all_three_species", "hold_out_30", "show_compare")
    hand.settle()
    marks = [mark for mark in painted(hand.find("data_pane")) if isinstance(mark, Text)]
    assert min(m.font.pixelSize() for m in marks if m.text in ("held out", "mistake")) >= 11
    assert "borders are not drawn" in hand.text("compare_notes")


@pytest.mark.parametrize("measure", ["log_loss", "squared_loss", "hinge_loss"])
def test_the_draft_of_a_smooth_loss_has_no_coarse_cells(hand, measure):
    hand.do("example_overlap")
    hand.settle()
    state = replace(hand.state, display=replace(hand.state.display, weight_shading=measure))
    viewport = hand.find("weight_pane").current_viewport
    canvas = Canvas(state, viewport, RenderTarget(hand.context.store.theme), draft=True)
    marks = shading.drawn(canvas, shading.inputs(state)).inside
    (raster,) = (mark for mark in marks if isinstance(mark, Raster))
    assert raster.rect.width() / raster.image.width() < 3.1


def test_the_keys_fit_the_screen(hand, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1280, 720))
    hand.key("F1")
    hand.settle()
    assert not hand.find("shortcuts_sheet_page").verticalScrollBar().maximum()
    hand.window.findChild(QDialog, "shortcuts_sheet").close()


def test_the_drawing_tools_give_way_to_a_long_notice_and_no_button_moves(hand, qtbot):
    project(hand)
    hand.do("step")
    hand.settle()
    pen, step = hand.find("talk_pen"), hand.find("talk_step")
    place, narrow = step.mapTo(hand.window, step.rect().center()), hand.window.notices.width()
    assert pen.isVisible()
    hand.context.notify("A notice that is too long to be read beside all the buttons. " * 2)
    hand.settle()
    assert not pen.isVisible()
    qtbot.waitUntil(lambda: hand.window.notices.width() > narrow + 200)
    assert step.mapTo(hand.window, step.rect().center()) == place
    hand.context.notify("Saved.")
    hand.settle()
    assert pen.isVisible()


def test_the_axes_of_a_small_box_are_named_outside_it(hand, qtbot):
    hand.do("lesson_17", *["next_step"] * 3)
    project(hand)
    qtbot.wait(50)
    pane = hand.window.cards["third"].pane
    edges = np.concatenate(
        [m.ends.reshape(-1, 2) for m in hand.drawn(pane, "draw_walls", Segments)]
    )
    box = Delaunay(edges)
    names = [m for m in painted(pane) if isinstance(m, Text) and m.text in ("x₁", "x₂")]
    assert len(names) == 2
    assert all(box.find_simplex(name.rect.center().toTuple()) < 0 for name in names)
