"""Either pane can be hidden, but never both."""

import json

import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.ui.export.choices import remember, remembered


def shown(hand):
    return hand.data.isVisible(), hand.weight.isVisible()


def test_the_menus_hide_either_pane_but_never_both(hand):
    hand.do("show_data_pane", "show_weight_pane")
    assert shown(hand) == (False, True)
    assert hand.weight.hasFocus()
    hand.do("show_data_pane", "show_weight_pane", "show_data_pane")
    assert shown(hand) == (True, False)


def test_the_third_pane_opens_and_closes_and_says_what_it_needs(hand):
    hand.do("show_losses_pane", "show_surface_pane")
    assert hand.state.display.third_view == "surface"
    hand.do("show_surface_pane", "show_feature_pane")
    assert not hand.find("third_pane").isVisible()
    assert hand.text("show_feature_pane") == "Feature space (needs a map of terms, such as poly2)"


def test_a_scene_keeps_its_hidden_pane_and_cannot_hide_both(hand, tmp_path):
    path = tmp_path / "one.hyperplane"
    hand.do("show_weight_pane")
    save_scene(path, hand.state.slide)
    assert load_scene(path).display.hidden_panes == {"weight"}
    saved = json.loads(path.read_text("utf-8"))
    saved["display"]["hidden_panes"] = ["data", "weight"]
    path.write_text(json.dumps(saved))
    with pytest.raises(InputError, match="must leave a pane on show"):
        load_scene(path)


def test_a_lesson_hides_weight_space_until_it_is_asked_for_or_left(hand):
    hand.do("lesson_1")
    assert shown(hand) == (True, False)
    hand.do("show_weight_pane")
    assert shown(hand) == (True, True)
    hand.do("next_step", "leave_lesson")
    assert shown(hand) == (True, True)


def test_an_export_starts_with_the_panes_on_show(hand):
    hand.do("show_weight_pane")
    choices = remembered(hand.context)
    assert choices.options.subject == "data"
    remember(hand.context, choices)
    hand.do("show_weight_pane")
    assert remembered(hand.context).options.subject == "both"


def test_weight_space_alone_says_standardised_and_gives_a_lecture_its_equation(hand):
    hand.do("standardise", "show_data_pane")
    assert hand.find("weight_standardised").isVisible()
    hand.do("lecture")
    hand.settle()
    assert shown(hand) == (False, True)
    assert hand.text("lecture_equation_1").endswith("= 0")
