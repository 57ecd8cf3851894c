"""Writes a picture or an animation atomically. It uses no widget, so a worker may call it."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from hyperplane_gui.errors import Progress, no_progress, stage
from hyperplane_gui.files.atomic import replacing, replacing_all
from hyperplane_gui.files.export.frames import frame_path
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.animation import Animation, animation_for
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.lift import LiftAnimation
from hyperplane_gui.ui.core.application import application
from hyperplane_gui.ui.export.bitmap import bitmap, write_png
from hyperplane_gui.ui.export.figure import figure, theme_of
from hyperplane_gui.ui.export.gif import write_gif
from hyperplane_gui.ui.export.pdf import pdf
from hyperplane_gui.ui.export.snapshot import Snapshot
from hyperplane_gui.ui.export.svg import svg
from hyperplane_gui.ui.export.web.page import page
from hyperplane_gui.ui.export.web.player import player

_TRAINING_SHARE = 0.1
_LAST_FRAME_MS = 3000
_FASTEST_MS = 40
"""Browsers slow a GIF down that asks for much less."""


def export(snapshot: Snapshot, options: Options, path: Path, progress: Progress) -> str:
    """Write the picture or the run. Returns a sentence that says what was written."""
    options.check()
    if options.format == "frames":
        return _write_frames(snapshot.state, options, path, progress)
    with replacing(path) as temporary:
        if options.format == "gif":
            detail = _write_gif(snapshot.state, options, temporary, progress)
        elif options.format == "html":
            detail = _write_player(snapshot.state, options, temporary, progress)
        else:
            detail = _write_still(snapshot, options, temporary, progress)
        progress(1.0)
    return f"Wrote {path.name}: {detail}."


def render(state: State, options: Options, path: Path) -> str:
    """Write the picture or the run. Returns a sentence that says what was written."""
    application(headless=True)
    return export(Snapshot(state), options, path, no_progress)


def still(snapshot: Snapshot, options: Options, progress: Progress) -> Image.Image:
    picture = snapshot.picture(options, stage(progress, 0.0, 0.5))
    return bitmap(picture, options.pixels, stage(progress, 0.5, 1.0))


def frame(state: State, options: Options, progress: Progress) -> Image.Image:
    return bitmap(figure(state, options, progress), options.pixels, progress)


def _write_still(snapshot: Snapshot, options: Options, path: Path, progress: Progress) -> str:
    drawing = stage(progress, 0.0, 0.7)
    if options.vector:
        encode = svg if options.format == "svg" else pdf
        path.write_bytes(encode(snapshot.picture(options, drawing), options.pixels))
    else:
        write_png(still(snapshot, options, drawing), options, path)
    return "{} × {}".format(*options.pixels)


def _write_gif(state: State, options: Options, path: Path, progress: Progress) -> str:
    animation, images = _animated(state, options, progress)
    each = max(round(1000 * animation.seconds), _FASTEST_MS)
    durations = [each] * (len(animation) - 1) + [max(each, _LAST_FRAME_MS)]
    with path.open("wb") as file:
        write_gif(zip(images, durations, strict=True), file)
    return animation.summary


def _write_player(state: State, options: Options, path: Path, progress: Progress) -> str:
    html, summary = player(state, options, progress)
    path.write_bytes(page(learner_of(state.scene.settings).title, html, theme_of(state, options)))
    return summary


def _write_frames(state: State, options: Options, path: Path, progress: Progress) -> str:
    """No file is replaced until every frame has been written."""
    animation, images = _animated(state, options, progress)
    paths = [frame_path(path, index) for index in range(len(animation))]
    with replacing_all(paths) as temporaries:
        for image, temporary in zip(images, temporaries, strict=True):
            write_png(image, options, temporary)
        progress(1.0)
    return f"Wrote {paths[0].name} to {paths[-1].name}: {animation.summary}."


def _animated(
    state: State, options: Options, progress: Progress
) -> tuple[Animation | LiftAnimation, Iterator[Image.Image]]:
    """The run or the lift, and its frames, which are drawn as they are taken."""
    animation = animation_for(state, options, stage(progress, 0.0, _TRAINING_SHARE))
    drawing, count = stage(progress, _TRAINING_SHARE, 1.0), len(animation)
    return animation, (
        frame(one, options, stage(drawing, index / count, (index + 1) / count))
        for index, one in enumerate(animation)
    )
