import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from hyperplane_gui.files.export.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export import writing
from hyperplane_gui.ui.export.capture import snapshot_of
from hyperplane_gui.ui.export.web import player
from tests.pictures import difference, pdf_text, pixels


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The file dialog accepts the suggested name in this folder."""
    result = tmp_path / "figures"
    result.mkdir()
    monkeypatch.setattr(prompts, "file_to_write", lambda context, title, name, kind: result / name)
    return result


@pytest.fixture
def clipboard(qapp):
    yield qapp.clipboard()
    qapp.clipboard().clear()


def choose(hand, **choices):
    """Open the dialog, and set it with the keyboard."""
    if not QApplication.activeModalWidget():
        hand.window.activateWindow()
        hand.qtbot.waitUntil(hand.window.isActiveWindow)
        hand.key("Ctrl+E")
    for name, value in choices.items():
        control = hand.find(f"export_{name}")
        if isinstance(value, str):
            QTest.keyClick(control, Qt.Key.Key_Home)
            for _ in range(control.findText(value)):
                QTest.keyClick(control, Qt.Key.Key_Down)
            assert control.currentText() == value
        else:
            control.selectAll()
            QTest.keyClicks(control, str(value))
    hand.settle()


def export(hand, **choices):
    choose(hand, **choices)
    hand.push("export_save")
    hand.settle()


def test_the_preview_follows_the_choices_and_the_file_follows_the_preview(hand, folder):
    choose(hand, subject="Data space", background="Dark", width=600, height=500, scale=1)
    assert hand.find("export_size").currentText() == "Custom"
    assert hand.text("export_summary") == "600 × 500 pixels"
    preview = hand.find("export_preview").image
    assert preview.width() / preview.height() == pytest.approx(1.2, abs=0.01)
    assert preview.pixelColor(0, 0).lightness() < 60
    assert (
        hand.window.rect().size().expandedTo(hand.find("export_dialog").size())
        == hand.window.size()
    )
    export(hand)
    assert pixels(folder / "figure.png").shape == (500, 600, 3)
    assert "Wrote figure.png" in hand.notices
    assert not hand.find("export_dialog").isVisible()


def test_the_shortcut_copies_as_the_dialog_was_last_set_in_any_window(open_window, clipboard):
    first = open_window()
    choose(first, size="Paper column", scale=1)
    first.push("export_copy")
    first.settle()
    assert clipboard.image().size().toTuple() == (420, 800)
    clipboard.clear()
    second = open_window()
    second.key("Ctrl+Shift+C")
    second.settle()
    assert clipboard.image().size().toTuple() == (420, 800)


def test_damaged_preferences_give_the_defaults(hand):
    hand.context.preferences.setValue("export/choices", '{"options": {"format": "bmp"}}')
    choose(hand)
    assert hand.find("export_format").currentText() == "PNG"


def test_a_shot_has_the_range_on_screen_and_no_hover(hand):
    hand.wheel(hand.data, (1, 1), 3)
    hand.hover(hand.data, (1, 2.6))
    assert hand.state.highlighted
    state = snapshot_of(hand.context, Options()).state
    assert state.display.data_range == hand.data.current_viewport.box
    assert not state.highlighted


def test_the_whole_window_is_vector_and_looks_like_the_screen(hand, folder):
    screen = hand.window.grab().toImage()
    screen.save(str(folder / "screen.png"))
    for format in ("PNG", "SVG", "PDF"):
        export(hand, subject="Whole window", format=format, scale=1)
    png = pixels(folder / "figure.png")
    left = hand.window.side.mapTo(hand.window, QPoint()).x()
    side = np.s_[: hand.window.side.height(), left:]
    assert difference(png[side], pixels(folder / "screen.png")[side], 16) < 25
    for vector in ("figure.svg", "figure.pdf"):
        assert difference(pixels(folder / vector)[side], png[side], 16) < 25
    assert all(word in pdf_text(folder / "figure.pdf") for word in ("Weight space", "Restart"))


def test_the_dialog_opens_again_on_the_whole_window_in_larger_type(hand, folder):
    export(hand, subject="Whole window", scale=1)
    hand.do("lecture")
    hand.settle()
    choose(hand)
    assert hand.find("export_subject").currentText() == "Whole window"
    assert not hand.find("export_preview").image.isNull()


def test_the_whole_window_with_a_plot_that_is_partly_scrolled_away(hand, folder):
    hand.window.resize(1280, 560)
    hand.do("data_shading_probability")
    hand.settle()
    plot = hand.find("sigmoid_pane")
    area = next(one for one in hand.window.findChildren(QScrollArea) if one.isAncestorOf(plot))
    middle = plot.mapTo(area.widget(), plot.rect().center())
    area.verticalScrollBar().setValue(middle.y() - area.viewport().height())
    assert 0 < plot.viewport().visibleRegion().boundingRect().height() < plot.height()
    export(hand, subject="Whole window", scale=1)
    assert pixels(folder / "figure.png").shape[1] == 1280


def test_a_gif_trains_from_the_screen_and_leaves_it_alone(hand, folder):
    before = hand.state
    choose(hand, background="Transparent", format="The run as a GIF", frames=3, scale=0.5)
    assert hand.find("export_background").currentText() == "Light"
    assert "3 frames thinned from" in hand.text("export_summary")
    export(hand)
    with Image.open(folder / "run.gif") as gif:
        assert (gif.n_frames, gif.size) == (3, (700, 350))
    assert (hand.scene, hand.state.playhead) == (before.scene, None)


def test_the_preview_counts_the_frames_that_a_web_page_has_room_for(hand, folder, monkeypatch):
    monkeypatch.setattr(player, "_MOST_SAMPLES_DRAWN", 1)
    monkeypatch.setattr(player, "_LEAST_FRAMES", 3)
    choose(hand, format="The run as a web page")
    assert "3 frames thinned from" in hand.text("export_summary")
    export(hand)
    assert "Wrote run.html: 3 frames" in hand.notices


def test_a_run_is_exported_as_a_web_page(hand, folder):
    export(hand, background="Transparent", format="The run as a web page", frames=3)
    assert "Wrote run.html: 3 frames" in hand.notices
    assert "<hyperplane-player" in (folder / "run.html").read_text("utf-8")


def test_a_gif_starts_small_and_a_still_sharp(hand):
    choose(hand, format="The run as a GIF")
    assert hand.find("export_scale").value() == 1
    choose(hand, format="PNG")
    assert hand.find("export_scale").value() == 2


def test_frames_ask_before_replacing_others(hand, folder, monkeypatch):
    old = folder / "run-002.png"
    old.write_text("old")
    monkeypatch.setattr(prompts, "may_replace", lambda context, path: False)
    export(hand, format="The run as PNG frames", frames=2, scale=0.5)
    assert list(folder.iterdir()) == [old]
    monkeypatch.setattr(prompts, "may_replace", lambda context, path: True)
    export(hand)
    assert pixels(old).shape == (350, 700, 3)


def test_an_absurd_size_is_refused_in_the_dialog(hand):
    choose(hand, scale=40)
    assert "too large" in hand.text("export_summary")
    assert not hand.find("export_save").isEnabled()
    choose(hand, scale=1)
    assert hand.find("export_save").isEnabled()


def test_a_failed_write_says_why(hand, folder):
    folder.rmdir()
    export(hand)
    assert "folder does not exist" in hand.notices


def test_a_slow_export_is_not_displaced_but_can_be_cancelled(hand, folder, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(writing, "write_png", lambda *_: go_on.wait(20))
    choose(hand, scale=1)
    hand.push("export_save")
    hand.do("export")
    hand.push("export_save")
    assert "still being written" in hand.text("export_summary")
    hand.push("export_cancel")
    hand.qtbot.waitUntil(hand.find("cancel_task").isVisible)
    hand.push("cancel_task")
    go_on.set()
    hand.context.task("export", "Exporting").close()
    assert not list(folder.iterdir())


def test_the_equation_and_numpy_go_to_the_clipboard(hand, clipboard):
    commands = {"equation": equation_text, "latex": equation_latex, "numpy": numpy_snippet}
    for name, write in commands.items():
        hand.do(f"copy_{name}")
        assert clipboard.text() == write(hand.scene)


def test_titles_and_boundary_can_be_switched_off_where_that_applies(hand, folder):
    choose(hand, format="PDF")
    for name in ("titles", "boundary"):
        QTest.keyClick(hand.find(f"export_{name}"), Qt.Key.Key_Space)
    export(hand)
    text = pdf_text(folder / "figure.pdf")
    assert "+1" in text
    assert "Data space" not in text
    assert "boundary" not in text
    choose(hand, subject="Timeline")
    assert not hand.find("export_boundary").isVisible()
    assert hand.find("export_save").isEnabled()
