from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from hyperplane_gui.errors import Cancelled, InputError, no_progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Options, Plots
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.ui.export import bitmap
from hyperplane_gui.ui.export.figure import figure
from tests.pictures import difference, pdf_text, pixels
from tests.scenes import with_data

STILLS = ["png", "svg", "pdf"]
BUSY = Display(frozenset(OVERLAYS), "probability")
BLUE = (0x1C, 0x64, 0xE3)


def named_scene(*features):
    scene = first_scene()
    return with_data(scene, names=replace(scene.names, features=features, classes=("=1+1", "−1")))


@pytest.mark.parametrize("background", ["light", "transparent"])
@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_vector_formats_agree_with_png(written, format, background):
    choices = {"display": BUSY, "equation": True, "background": background}
    assert difference(pixels(written(format, **choices)), pixels(written(**choices)), 8) < 30


@pytest.mark.parametrize("format", STILLS)
def test_the_boundary_lies_where_the_maths_says_and_stops_at_the_axes(written, format):
    scene = first_scene().with_weights(Weights.of([2.0, 0.5], -1.0))
    options = Options("data", size=(800, 400), legend=False)
    plot = figure(state_of(Slide(scene)), options, no_progress).parts[0]
    image = pixels(written(format, scene, subject="data", legend=False, scale=2))
    blue = np.argwhere(np.abs(image - BLUE).max(axis=2) < 30)[:, ::-1]
    points = plot.viewport.points((blue + 0.5) / 2 - plot.corner.toTuple())
    assert plot.viewport.inset(-1).holds(points).all()
    # The normal's arrow is blue too, and starts from the middle.
    ends = points[~plot.viewport.inset(60).holds(points)]
    off = (ends @ [2.0, 0.5] - 1) / np.hypot(2, 0.5) / plot.viewport.resolution
    assert len(off) > 500
    assert abs(off.mean()) < 0.3
    assert np.abs(off).max() < 1.7


def test_a_png_at_three_times_is_the_same_picture_magnified(written):
    small = pixels(written(display=BUSY))
    large = pixels(written(display=BUSY, scale=3))
    assert large.shape == (1200, 2400, 3)
    assert difference(large.reshape(400, 3, 800, 3, 3).mean(axis=(1, 3)), small, 8) < 30


def test_bands_leave_no_seams(written, monkeypatch):
    whole = pixels(written())
    monkeypatch.setattr(bitmap, "_BAND_PIXELS", 800 * 37)
    assert difference(pixels(written()), whole) < 12


def test_a_transparent_picture_has_see_through_tints_that_look_the_same_over_white(written):
    light = pixels(written())
    path = written(background="transparent")
    with Image.open(path) as image:
        alpha = np.asarray(image)[..., 3]
    assert alpha[0, 0] == 0
    assert (alpha > 200).mean() < 0.05
    assert np.abs(pixels(path) - light).mean() < 0.5


def test_dark_legend_and_equation(written):
    assert pixels(written(background="dark"))[0, 0].max() < 60
    plain = pdf_text(written("pdf", legend=False))
    assert "Data space" in plain
    assert "slice at b" in plain
    assert "boundary" not in plain
    assert "= 0" not in plain
    full = pdf_text(written("pdf", equation=True))
    assert "boundary" in full
    assert "= 0" in full


def test_names_stay_literal_and_findable(written):
    scene = named_scene("x<y & <b>", "50%_x")
    words = "".join(ElementTree.parse(written("svg", scene)).getroot().itertext())
    for text in (words, pdf_text(written("pdf", scene))):
        assert all(name in text for name in ("x<y & <b>", "50%_x", "=1+1"))


def test_control_characters_do_not_break_an_svg(written):
    assert pixels(written("svg", named_scene("a\x01b", "c\nd"))).shape == (400, 800, 3)


def test_only_the_heat_map_is_an_image(written):
    assert written("svg", display=BUSY).read_text("utf-8").count("<image") == 1
    assert b"/Subtype /Image" not in written("pdf", display=BUSY, subject="data").read_bytes()


@pytest.mark.parametrize("format", STILLS)
def test_a_file_holds_no_path_and_no_date(written, format, tmp_path):
    content = written(format).read_bytes()
    assert not any(word in content for word in (tmp_path.name.encode(), b"Date", b"Two clouds"))


@pytest.mark.parametrize("subject", get_args(Plots))
def test_every_plot_is_drawn_even_tiny_and_with_no_samples(written, subject):
    empty = with_data(first_scene(), samples=Samples.of(np.zeros((0, 2)), np.zeros(0, int)))
    for scene in (None, empty):
        image = pixels(written("png", scene, subject=subject, size=(200, 150), equation=True))
        assert image.min() < 100


@pytest.mark.parametrize(
    "choices",
    [{"size": (90_000, 400)}, {"scale": 24}, {"scale": float("nan")}, {"size": (10, 10)}],
)
def test_an_absurd_size_is_refused(written, tmp_path, choices):
    with pytest.raises(InputError):
        written(**choices)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", [*STILLS, "gif"])
def test_cancelling_at_the_last_moment_keeps_the_old_file(written, tmp_path, format):
    old = tmp_path / f"out.{format}"
    old.write_text("old")

    def cancel(fraction):
        if fraction == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        written(format, progress=cancel, frames=2)
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "old")]


def test_the_labels_in_the_panes_reach_the_file(written):
    root = ElementTree.parse(written("svg", size=(1400, 700))).getroot()
    words = [text.text for text in root.iter("{http://www.w3.org/2000/svg}text")]
    assert words.count("w") == 2
    assert "every sample right" in words
