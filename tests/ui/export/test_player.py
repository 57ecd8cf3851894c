"""The HTML player, in a real browser where there is one."""

import base64
import gzip
import io
import json
import re

import numpy as np
import pytest
from PIL import Image, ImageFilter

import hyperplane_gui
from hyperplane_gui.model.view.animation import early_updates
from tests.browser import chromium, find, visit

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
TEXTBOOK = "render homework.csv --start zero --ties mistake"


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def run_in(path):
    packed = re.search('data-run="(.*?)"', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def caption(player):
    return find(player, ".caption.shown").text


@pytest.mark.parametrize("total", [0, 1, 7, 117, 118, 119, 120, 1000, 10**7])
@pytest.mark.parametrize("most", [1, 2, 19, 119])
def test_thinning_keeps_the_start_and_the_last_update_and_repeats_none(total, most):
    updates = early_updates(total, most)
    assert len(set(updates)) == len(updates) == min(most, total + 1)
    assert list(updates) == sorted(updates)
    assert (updates[0], updates[-1]) == (0, total if most > 1 else 0)


def test_a_thinned_run_says_which_updates_it_shows(qapp, hyperplane, tmp_path):
    hyperplane.text(f"{TEXTBOOK} --frames 5 -o run.html")
    run = run_in(tmp_path / "run.html")
    assert run["places"] == ["start", "update 1 of 7", "update 3 of 7", "update 7 of 7", "end"]
    assert "This shows 3 of the 7 updates" in run["markup"]


def test_keys_buttons_and_slider_move_through_the_run(qapp, hyperplane, browser, tmp_path):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    hyperplane.text(f"{TEXTBOOK} --speed 50 -o run.html")
    (player,) = visit(browser, tmp_path / "run.html")
    find(player, "#step").click()
    assert "w ← (0, 0) + 1 · (+1) · (3, 3) = (3, 3)" in caption(player)
    find(player, "#step").send_keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert "= (2, 2)" in caption(player)
    find(player, "#slider").click()  # in its middle
    assert find(player, "#place").text == "update 4 of 7"
    find(player, "#slider").send_keys(Keys.HOME, Keys.SPACE)
    WebDriverWait(browser, 10, 0.05).until(lambda _: find(player, "#place").text == "end")
    assert "7 updates" in caption(player)
    assert find(player, "#play").get_attribute("aria-label") == "Play"
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("flags", ["--pane weight", "--pane data --kernel rbf"])
def test_the_browser_paints_what_qt_paints(qapp, hyperplane, browser, tmp_path, flags):
    hyperplane.text(f"{TEXTBOOK} {flags} --no-titles --size 500x530 -o run.html")
    hyperplane.text(f"{TEXTBOOK} {flags} --no-titles --size 516x416 -o end.png")
    (player,) = visit(browser, tmp_path / "run.html")
    for _ in run_in(tmp_path / "run.html")["frames"]:
        find(player, "#step").click()
    theirs = Image.open(io.BytesIO(find(player, ".panes svg").screenshot_as_png))
    ours = Image.open(tmp_path / "end.png").crop((8, 8, 508, 408))
    a, b = (
        np.array(one.convert("RGB").filter(ImageFilter.BoxBlur(1)), int) for one in (ours, theirs)
    )
    assert (np.abs(a - b)[30:340, 55:].max(axis=2) > 25).mean() < 0.005


def test_names_stay_text_and_a_phone_needs_no_sideways_scroll(qapp, hyperplane, browser, tmp_path):
    name = "</text><b>a&amp;b</b>"
    (tmp_path / "t.csv").write_text(f"{name},{{x}},y\n3,3,<i>\n4,3,<i>\n1,1,</script>\n")
    hyperplane.text("render t.csv --equation -o run.html")
    (player,) = visit(browser, tmp_path / "run.html", width=360)
    words = find(player, ".panes").get_attribute("textContent")
    assert all(one in words for one in (name, "{x}", "<i>", "</script>"))
    first, second = (one.rect for one in player.find_elements("css selector", ".panes svg"))
    assert second["y"] >= first["y"] + first["height"]
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_players_in_one_notebook_move_alone(browser, tmp_path):
    shown = hyperplane_gui.train(X, Y, start="zero", ties="mistake")._repr_html_()
    (tmp_path / "page.html").write_text(f"<meta charset=utf-8>{shown}{shown}", "utf-8")
    first, second = visit(browser, tmp_path / "page.html")
    before = find(second, ".panes").get_attribute("innerHTML")
    find(first, "#step").send_keys("\n")
    assert [find(one, "#place").text for one in (first, second)] == ["update 1 of 7", "start"]
    assert find(second, ".panes").get_attribute("innerHTML") == before
    assert find(first, ".panes").get_attribute("innerHTML") != before
    assert browser.get_log("browser") == []
