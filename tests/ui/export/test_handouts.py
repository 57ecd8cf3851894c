"""Slides and lessons as a PDF and as a web page."""

import tomllib
from pathlib import Path

import pypdfium2
import pytest

import hyperplane_gui
from tests.browser import chromium, find, visit

LESSONS = Path(hyperplane_gui.__file__).parent / "assets" / "lessons"


def pages_of(path):
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


@pytest.mark.parametrize(
    ("name", "also"), [("04-projection", "here 8 / 25 = 0.32"), ("06-probability", "Probability")]
)
def test_a_lesson_prints_a_page_to_a_step(qapp, hyperplane, tmp_path, name, also):
    lesson = LESSONS / f"{name}.toml"
    hyperplane.text(f"render '{lesson}' --slides -o lesson.pdf")
    pages = pages_of(tmp_path / "lesson.pdf")
    for page, step in zip(pages, tomllib.loads(lesson.read_text("utf-8"))["steps"], strict=True):
        assert all(words in page for words in (step["title"], step["task"]["ask"], "Data space"))
    assert any(also in page for page in pages)


def test_a_lessons_runs_can_be_scrubbed_on_a_phone(qapp, hyperplane, tmp_path):
    hyperplane.text(f"render '{LESSONS / '09-training.toml'}' --slides -o lesson.html")
    with chromium() as browser:
        _, second = visit(browser, tmp_path / "lesson.html", width=360)
        find(second, "#step").click()
        assert "= (3, 3)" in find(second, ".caption.shown").text
        assert len(browser.find_elements("css selector", "figure svg")) == 4
        assert "Press Play" in find(browser, "#slide-2").text
        assert "7 updates" not in find(browser, "#slide-2").get_property("innerText")
        assert find(browser, "#slide-2 p img").get_property("naturalWidth") > 0
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        assert browser.get_log("browser") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("homework.csv -o out.pdf", "not a table"),
        ("widest-margin.hyperplane -o out.png", ".pdf or an .html"),
        ("widest-margin.hyperplane --learner gd -o out.pdf", "as it was saved"),
        ("widest-margin.hyperplane --background dark -o out.pdf", "is light"),
    ],
)
def test_what_makes_no_handout_is_refused(hyperplane, tmp_path, line, cause):
    assert cause in hyperplane.refusal(f"render --slides {line}")
    assert not list(tmp_path.glob("out.*"))
