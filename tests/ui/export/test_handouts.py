"""Slides and lessons as a PDF and as a web page."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from sklearn.metrics import confusion_matrix

import hyperplane_gui
from hyperplane_gui.files.scenes.scene_file import load_scene, save_slides
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.ui.documents import prompts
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


@pytest.fixture
def talk(qapp, hyperplane, tmp_path):
    """Two slides with a label that needs a wide pane. The first is two updates into a run."""
    hyperplane.text("train homework.csv --start zero --ties mistake --save run.hyperplane")
    slide = load_scene(tmp_path / "run.hyperplane")
    label = Annotation("label", "data 1 2", ((7.0, 2.0),), r"<b>here $\alpha$")
    scene = replace(slide.scene, annotations=(label,))
    in_run = replace(slide.bookmark, update=2)
    first = replace(slide, scene=scene, bookmark=in_run, title="<i>One", text=r"$w^2$, $\nope{$")
    second = replace(slide, scene=scene, bookmark=None, text="Long text. " * 150 + "\n" * 30)
    save_slides(tmp_path / "talk.hyperplane", Document((first, second)))
    return "talk.hyperplane"


def test_printed_slides_keep_their_words_labels_and_place_in_a_run(talk, hyperplane, tmp_path):
    hyperplane.text(f"render {talk} --slides -o talk.pdf")
    first, *rest = pages_of(tmp_path / "talk.pdf")
    assert all(words in first for words in ("1. <i>One", r"$\nope{$", "<b>here", "= (2, 2)"))
    assert "w^2" not in first
    assert " ".join(rest).count("Long text.") == 150
    assert "Weight space" in rest[-1]


@pytest.mark.parametrize(
    ("flags", "present", "absent"),
    [
        ("--ties mistake", "0 0 0 0 1 1 1 0 3 3 1 2 1 3 7 2 2 0", "…"),
        ("--learner gd --max-passes 40", "# w₁ w₂ b 0 0 0 0 … … … … 30 ", "sample score"),
    ],
)
def test_a_slide_keeps_its_step_table(qapp, hyperplane, tmp_path, flags, present, absent):
    hyperplane.text(f"train homework.csv --start zero {flags} --save run.hyperplane")
    slide = replace(load_scene(tmp_path / "run.hyperplane"), controls=("steps",))
    save_slides(tmp_path / "talk.hyperplane", Document((slide,)))
    hyperplane.text("render talk.hyperplane --slides -o talk.pdf")
    hyperplane.text("render talk.hyperplane --slides --frames 2 -o talk.html")
    table = re.search("<table>.*</table>", (tmp_path / "talk.html").read_text("utf-8"))[0]
    (page,) = pages_of(tmp_path / "talk.pdf")
    for text in (page, " ".join(re.sub("<.*?>", " ", table).split())):
        assert present in text
        assert absent not in text


@pytest.mark.parametrize(
    ("flags", "control", "words"),
    [
        ("--kernel rbf --gamma 3", "kernel", "exp(−3"),
        ("--learner gd --l1 0.2", "descent", "λ = 0.2"),
    ],
)
def test_a_sliders_value_is_printed(qapp, hyperplane, tmp_path, flags, control, words):
    hyperplane.text(f"train homework.csv {flags} --save run.hyperplane")
    slide = load_scene(tmp_path / "run.hyperplane")
    slide = replace(
        slide,
        controls=(control,),
        display=replace(slide.display, hidden_panes=frozenset({"weight"})),
    )
    save_slides(tmp_path / "talk.hyperplane", Document((slide,)))
    hyperplane.text("render talk.hyperplane --slides -o talk.pdf")
    assert words in pages_of(tmp_path / "talk.pdf")[0]


def test_the_menu_hands_out_what_is_open(hand, tmp_path, monkeypatch):
    monkeypatch.setattr(prompts, "file_to_write", lambda context, _, name, kind: tmp_path / name)
    hand.do("add_slide", "handout_pdf")
    hand.settle()
    assert len(pages_of(tmp_path / "handout.pdf")) == 2
    hand.do("handout_html")
    hand.settle()
    assert (tmp_path / "handout.html").read_text("utf-8").count("<section") == 2


def test_runs_can_be_scrubbed_on_a_phone(talk, hyperplane, tmp_path):
    hyperplane.text(f"render {talk} --slides -o talk.html")
    hyperplane.text(f"render '{LESSONS / '09-training.toml'}' --slides -o lesson.html")
    with chromium() as browser:
        _, second = visit(browser, tmp_path / "lesson.html", width=360)
        find(second, "#step").click()
        assert "= (3, 3)" in find(second, ".caption.shown").text
        assert len(browser.find_elements("css selector", "figure svg")) == 4
        assert "Press Play" in find(browser, "#slide-2").text
        assert "7 updates" not in find(browser, "#slide-2").get_property("innerText")
        assert find(browser, "#slide-1 p img").get_property("naturalWidth") > 0
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        (player,) = visit(browser, tmp_path / "talk.html", width=360)
        assert "= (2, 2)" in find(player, ".caption.shown").text
        pane = find(player, ".panes svg")
        (label,) = (one for one in pane.find_elements("tag name", "text") if "<b>here" in one.text)
        assert label.rect["x"] + label.rect["width"] < pane.rect["x"] + pane.rect["width"]
        assert find(browser, "h2").text == "1. <i>One"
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


def test_a_slide_keeps_its_confusion_table_and_its_comparison(qapp, hyperplane, tmp_path):
    display = Display(overlays=frozenset({"compare"}))
    slide = Slide(EXAMPLES["Three clouds"](), display, controls=("comparison", "classes"))
    save_slides(tmp_path / "talk.hyperplane", Document((slide,)))
    hyperplane.text("render talk.hyperplane --slides -o talk.pdf")
    hyperplane.text("render talk.hyperplane --slides -o talk.html")
    scene = slide.scene
    rows = scene.all_weights.vector.reshape(3, 3)
    predicted = (scene.dataset.x @ rows[:, :2].T + rows[:, 2]).argmax(axis=1)
    counts = confusion_matrix(scene.dataset.labels, predicted).tolist()
    table = " ".join(
        f"{name} {a} {b} {c}" for name, (a, b, c) in zip(scene.names.classes, counts, strict=True)
    )
    html = re.sub("<.*?>", " ", (tmp_path / "talk.html").read_text("utf-8"))
    for text in (*pages_of(tmp_path / "talk.pdf"), " ".join(html.split())):
        assert f"true class cat dog hen {table}" in text
        assert "learner training mistakes log loss Perceptron 0 " in text
