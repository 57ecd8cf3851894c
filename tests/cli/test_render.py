import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.pictures import pdf_text, pixels

pytestmark = pytest.mark.usefixtures("qapp")

SMALL = "--size 600x300"


@pytest.mark.parametrize("output", ["a.png", "a.gif --frames 2"])
def test_it_gives_the_verdict_as_train_does(hyperplane, output):
    table = Path(__file__).parents[1] / "data" / "faults" / "pass-limit.csv"
    flags = f"'{table}' --start zero --max-passes 50"
    verdict = hyperplane.text(f"train {flags}").split("\n\n")[-1]
    assert verdict.startswith("Stopped at the pass limit")
    assert verdict in hyperplane.text(f"render {flags} {SMALL} -o {output}")


def test_size_and_scale(hyperplane):
    said = hyperplane.text("render and.csv --pane data --size 301x201 --scale 3 -o a.png")
    assert "Wrote a.png: 903 × 603." in said
    assert pixels(Path("a.png")).shape == (603, 903, 3)


@pytest.mark.parametrize(
    ("flags", "equation"),
    [
        ("--weights -3,-5,-2", "−3 x₁ − 5 x₂ − 2 = 0"),
        ("--weights -3,-5 --no-bias", "−3 x₁ − 5 x₂ = 0"),
        ("--start zero --ties mistake", "x₁ + x₂ − 3 = 0"),
    ],
)
def test_it_draws_the_given_weights_or_the_trained_ones(hyperplane, flags, equation):
    hyperplane.text(f"render homework.csv {flags} --equation -o a.pdf")
    assert equation.replace(" ", "") in pdf_text(Path("a.pdf")).replace(" ", "")


def test_display_flags_replace_those_of_a_scene(hyperplane):
    def words(flags):
        hyperplane.text(f"render widest-margin.hyperplane {flags} -o a.pdf")
        return pdf_text(Path("a.pdf"))

    assert "geometric margin" in words("")
    assert "geometric margin" not in words("--overlays none --weight-shading none")
    assert "P(+1)" in words("--shading probability")
    assert "P(+1)" not in words("--shading probability --no-legend")


def test_a_run_as_a_gif_and_as_frames(hyperplane):
    run = f"render homework.csv --start zero --ties mistake {SMALL}"
    assert "9 frames for 7 updates" in hyperplane.text(f"{run} --speed 5 -o a.gif")
    with Image.open("a.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (9, 200)
    assert "3 frames thinned from 7 updates" in hyperplane.text(f"{run} --frames 3 -o a.png")
    assert sorted(map(str, Path().glob("*.png"))) == ["a-001.png", "a-002.png", "a-003.png"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o a.jpg", "must end in"),
        ("-o nowhere/a.svg", "folder does not exist"),
        ("-o a.png --size 100000x100000", "too large"),
        ("-o a.png --size big", "width and a height"),
        ("-o a.png --scale inf", "scale"),
        ("-o a.png --overlays hull", "hulls"),
        ("-o a.pdf --frames 5", ".gif or .png"),
        ("-o a.gif --frames 1", "from 2 to 999"),
        ("-o a.gif --speed 0", "--speed"),
        ("-o a.gif --background transparent", "PNG frames can"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(hyperplane, flags, cause):
    before = set(Path().iterdir())
    assert cause in hyperplane.refusal(f"render and.csv {flags}")
    assert set(Path().iterdir()) == before


def test_two_processes_with_no_display_write_the_same_bytes(hyperplane):
    suffixes = ("png", "svg", "pdf", "gif")

    def start(name, **desktop):
        line = f"render homework.csv --start zero {SMALL} -o {name}"
        calls = "".join(f"main('{line}.{suffix}'.split())\n" for suffix in suffixes)
        program = [sys.executable, "-c", f"from hyperplane_gui.cli import main\n{calls}"]
        bare = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "PYTHONPATH": str(Path(__file__).parents[2])}
        return subprocess.Popen(program, env=os.environ | bare | desktop)

    gnome = {"QT_QPA_PLATFORM": "xcb", "QT_QPA_PLATFORMTHEME": "gtk3", "QT_SCALE_FACTOR": "2"}
    assert [one.wait() for one in (start("bare"), start("gnome", **gnome))] == [0, 0]
    for suffix in suffixes:
        assert Path(f"bare.{suffix}").read_bytes() == Path(f"gnome.{suffix}").read_bytes()
