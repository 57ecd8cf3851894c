"""Notices, menus and hints keep out of the way, and the first screen shows no more than it must."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from hyperplane_gui.maths.classifier.kernel import KERNELS
from hyperplane_gui.ui.core.context import Offer


def place(hand, widget):
    return QRect(widget.mapTo(hand.window, QPoint()), widget.size())


def front(hand, name):
    return hand.window.notices.currentWidget().findChild(QWidget, name)


@pytest.mark.parametrize("lecture", [False, True])
def test_notices_cover_nothing_and_move_nothing_however_many(hand, lecture):
    if lecture:
        hand.do("lecture")
        hand.settle()
        hand.push("dismiss")
    hand.settle()
    parts = [hand.data, hand.weight, hand.window.training_bar, hand.window.centralWidget()]
    parts = [part for part in parts if part.isVisible()]
    before = [place(hand, part) for part in parts]
    for n in range(8):
        hand.context.notify(f"Notice {n}. " + "Long words. " * 10 * n, Offer("Yes", lambda: None))
    hand.settle()
    notices = place(hand, hand.window.notices)
    assert hand.window.notices.isVisible()
    assert hand.window.rect().contains(notices)
    assert [place(hand, part) for part in parts] == before
    assert not any(notices.intersects(part) for part in before)
    for control in hand.window.notices.currentWidget().findChildren(QAbstractButton):
        assert control.isHidden() or notices.contains(place(hand, control))


def test_every_notice_can_be_reached_and_read_in_full(hand):
    long = "<b>Long</b> words. " * 60
    hand.context.notify_error(long)
    hand.context.notify("Saved.")
    assert (front(hand, "notice").text(), front(hand, "next_notice").text()) == (
        "Saved.",
        "1 more ›",
    )
    front(hand, "next_notice").click()
    hand.qtbot.waitUntil(front(hand, "read_notice").isVisible)
    front(hand, "read_notice").click()
    assert hand.text("whole_notice") == long
    hand.find("whole_notice").close()
    for _ in range(2):
        front(hand, "dismiss").click()
    assert not hand.notices
    assert hand.find("hint").isVisible()


def test_a_menu_button_is_not_lit_once_its_menu_has_closed(hand):
    opener = hand.find("shading_button")
    opener.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    QCursor.setPos(hand.data.mapToGlobal(QPoint(200, 200)))
    opener.menu().popup(QPoint())
    QTest.keyClick(opener.menu(), Qt.Key.Key_Escape)
    QApplication.processEvents()
    assert not opener.underMouse()


def test_the_hint_follows_a_change_under_a_still_pointer(hand):
    hand.hover(hand.find("timeline_pane"), (0.5, 0.5))
    assert "Press Play" in hand.text("hint")
    hand.do("to_end")
    hand.settle()
    assert "Drag to any update" in hand.text("hint")


def test_the_bound_alpha_and_the_foot_wait_until_they_are_asked_for(hand):
    lines = [hand.find(name) for name in ("mistake_bound", "alpha", "foot")]
    assert not any(line.isVisible() for line in lines)
    hand.do("show_proof_pane")
    assert hand.find("mistake_bound").isVisible()
    hand.do("measure")
    assert hand.find("alpha_result").isVisible()
    assert hand.find("foot_result").isVisible()
    hand.do("lesson_4")
    assert hand.find("lesson_alpha").isVisible()


def test_a_link_shows_only_where_it_applies(hand):
    def shown(tab, name):
        hand.context.open_tab(tab)
        return hand.find(name).isVisible()

    of_a_run = ("curve_link", "steps_menu_button")
    assert [shown("train", name) for name in of_a_run] == [False, False]
    hand.do("to_end")
    assert [shown("train", name) for name in of_a_run] == [True, True]
    assert shown("compare", "pin_link")
    hand.do("show_compare")
    hand.choose("feature_map_menu", KERNELS["rbf"].title)
    hand.settle()
    assert [shown("compare", name) for name in ("pin_link", "pin_svm")] == [False, False]
    assert shown("data", "add_class_link")
    hand.do("lesson_1")
    assert not shown("data", "add_class_link")


def test_the_step_table_keeps_its_last_row_in_view_as_it_shrinks(hand):
    hand.context.open_tab("train")
    hand.do("learner_gd", "to_end")
    hand.settle()
    hand.window.resize(1280, 660)
    hand.settle()
    table = hand.find("step_table")
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()))


def test_a_menu_lists_an_occasional_command_only_while_it_applies(hand):
    def listed(menu):
        return {action.objectName() for action in hand.find(menu).actions() if action.isVisible()}

    assert "delete_slide" not in listed("slides_menu")
    hand.key("I")
    assert "delete_slide" in listed("slides_menu")
    assert "add_class_3" not in listed("edit_menu")
    hand.key("3")
    assert hand.scene.multiclass
