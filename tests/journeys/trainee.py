"""What the journeys through training share."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from tests.worked_examples import WORKED

EXAMPLE_A = "Perceptron on three points"
SLOW = "10 against 11"
XOR = "XOR: a cycle"


def preset(title, **settings):
    scene = WORKED[title]()
    return replace(scene, settings=replace(scene.settings, **settings))


def open_train_tab(hand):
    hand.do("train_settings")
    hand.settle()
    return hand


def select(hand, name, text):
    """Choose from a drop-down list with the keyboard."""
    box = hand.find(name)
    assert box.isVisible()
    QTest.mouseClick(box, Qt.MouseButton.LeftButton)
    QTest.keyClick(box.view(), Qt.Key.Key_Home)
    for _ in range([box.itemText(i) for i in range(box.count())].index(text)):
        QTest.keyClick(box.view(), Qt.Key.Key_Down)
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    hand.window.activateWindow()
    hand.qtbot.waitUntil(hand.window.isActiveWindow)


def ticking(hand):
    return hand.context.playback.findChild(QTimer).isActive()


def play_out(hand):
    """Let time pass until nothing moves."""
    for _ in range(300):
        if hand.context.playback.job.busy:
            hand.settle()
        if not ticking(hand):
            return
        hand.context.playback.tick(0.5)
    raise AssertionError("the timer never stops")


def press(hand, *keys):
    """Press keys, each time letting what they start come to rest."""
    for key in keys:
        hand.key(key)
        play_out(hand)


def strip_words(hand):
    names = ("headline", "arithmetic_1", "arithmetic_2", "arithmetic_3")
    return " ".join(hand.text(name) for name in names).strip()


def weights(hand):
    return hand.scene.weights.values
