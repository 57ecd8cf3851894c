import errno
import io
import weakref
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from hyperplane_gui.errors import Cancelled, InputError, no_progress
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.text.training_bar import caption_of
from hyperplane_gui.model.view.animation import animation_of
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.export import writing
from hyperplane_gui.ui.export.gif import write_gif
from tests.pictures import difference, pixels


def filmed(scene, most):
    return animation_of(state_of(Slide(scene)), most, no_progress)


def tangle(features):
    rng = np.random.default_rng(1)
    samples = Samples.of(rng.normal(size=(40, features)) * 5, rng.choice([-1, 1], 40))
    scene = opening_scene(samples, Names.plain(features))
    return replace(scene, settings=replace(scene.settings, max_passes=20))


def test_a_short_run_has_its_start_every_update_and_its_verdict():
    animation = filmed(first_scene(), 60)
    states = list(animation)
    assert [one.playhead.update for one in states] == [
        *range(animation.run.updates + 1),
        animation.run.updates,
    ]
    assert states[0].scene.weights == first_scene().weights
    assert caption_of(states[1]).lines[0].startswith("w ←")
    assert caption_of(states[-1]).headline.startswith("Converged")
    assert "thinned" not in animation.summary


@pytest.mark.parametrize("features", [1, 2, 4])
def test_a_long_run_is_thinned_under_steady_axes_that_hold_its_trail(features):
    animation = filmed(tangle(features), 12)
    states = list(animation)
    assert animation.summary == f"12 frames thinned from {animation.run.updates} updates"
    assert len(states) == 12
    assert len({one.display for one in states}) == 1
    for one in states:
        assert one.display.weight_range.holds(one.playhead.trail[1][:, :2]).all()


def test_a_gif_shows_the_png_frames_loops_and_rests_on_the_last(written, tmp_path):
    written("frames", frames=4)
    stills = [pixels(path) for path in sorted(tmp_path.glob("out-00?.png"))]
    with Image.open(written("gif", frames=4)) as gif:
        assert gif.info["loop"] == 0
        frames = [(one.convert("RGB"), one.info["duration"]) for one in ImageSequence.Iterator(gif)]
    assert [duration for _, duration in frames] == [500, 500, 500, 3000]
    for (image, _), still in zip(frames, stills, strict=True):
        shown = np.asarray(image, int)
        assert difference(shown, still) < 15
        assert (shown == still).all(axis=2).mean() > 0.85


def test_a_gif_lets_go_of_each_frame_and_copes_with_equal_ones():
    earlier = []

    def frames():
        for _ in range(6):
            assert sum(one() is not None for one in earlier) <= 1
            image = Image.new("RGB", (30, 20), "teal")
            earlier.append(weakref.ref(image))
            yield image, 100

    file = io.BytesIO()
    write_gif(frames(), file)
    gif = Image.open(file)
    gif.seek(5)
    assert gif.convert("RGB").getpixel((3, 3)) == (0, 128, 128)


@pytest.mark.parametrize(
    ("trouble", "raised"),
    [(Cancelled(), Cancelled), (OSError(errno.ENOSPC, "No space left on device"), InputError)],
)
def test_unfinished_frames_leave_nothing(written, tmp_path, monkeypatch, trouble, raised):
    old = tmp_path / "out-001.png"
    old.write_text("old")

    def write_two(image, options, path):
        path.write_text("new")
        if len(list(tmp_path.iterdir())) > 3:
            raise trouble

    monkeypatch.setattr(writing, "write_png", write_two)
    with pytest.raises(raised):
        written("frames")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "old")]
