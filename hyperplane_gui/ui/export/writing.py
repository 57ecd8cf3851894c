"""From a state to files, all at once or not at all. No widget is involved."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from hyperplane_gui.errors import Progress
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.model.export import Options
from hyperplane_gui.model.film import Film, film_of
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.export.bitmap import bitmap, write_png
from hyperplane_gui.ui.export.figure import figure
from hyperplane_gui.ui.export.gif import write_gif
from hyperplane_gui.ui.export.pdf import pdf
from hyperplane_gui.ui.export.shot import Shot
from hyperplane_gui.ui.export.svg import svg

_LAST_FRAME_MS = 3000
_FASTEST_MS = 40
"""Browsers slow a GIF down that asks for much less."""


def export(shot: Shot, options: Options, path: Path, progress: Progress) -> str:
    """Write the picture or the run. Returns a sentence that says what was written."""
    options.check()
    if options.format == "frames":
        film = film_of(shot.state, options.frames, _share(progress, 0, 10))
        _write_frames(film, options, path, progress)
        first, last = _frame_path(path, 1), _frame_path(path, len(film))
        return f"Wrote {first.name} to {last.name}: {film.summary}."
    with replacing(path) as temporary:
        if options.format == "gif":
            film = film_of(shot.state, options.frames, _share(progress, 0, 10))
            timed = zip(_frames(film, options, progress), _durations(film), strict=True)
            with temporary.open("wb") as file:
                write_gif(timed, file)
            detail = film.summary
        else:
            _write_still(shot, options, temporary, progress)
            detail = "{} × {}".format(*options.pixels)
        progress(1.0)
    return f"Wrote {path.name}: {detail}."


def still(shot: Shot, options: Options, progress: Progress) -> Image.Image:
    picture = shot.picture(options, _share(progress, 0, 2))
    return bitmap(picture, options.pixels, _share(progress, 1, 2))


def frame(state: State, options: Options, progress: Progress) -> Image.Image:
    return bitmap(figure(state, options, progress), options.pixels, progress)


def replaced_by(path: Path, options: Options) -> list[Path]:
    """The files that exist already, and that an export to `path` may overwrite."""
    if options.format != "frames":
        return [path] * path.exists()
    numbered = re.compile(rf"{re.escape(path.stem)}-\d\d\d")
    return sorted(
        one for one in path.parent.glob(f"*{path.suffix}") if numbered.fullmatch(one.stem)
    )


def _write_still(shot: Shot, options: Options, path: Path, progress: Progress) -> None:
    if options.vector:
        encode = svg if options.format == "svg" else pdf
        path.write_bytes(encode(shot.picture(options, progress), options.pixels))
    else:
        write_png(still(shot, options, _share(progress, 0, 2)), options, path)


def _write_frames(film: Film, options: Options, path: Path, progress: Progress) -> None:
    """No frame takes its place until all have been written."""
    with ExitStack() as pending:
        for number, image in enumerate(_frames(film, options, progress), 1):
            write_png(image, options, pending.enter_context(replacing(_frame_path(path, number))))
        progress(1.0)


def _frame_path(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}-{number:03}")


def _frames(film: Film, options: Options, progress: Progress) -> Iterator[Image.Image]:
    for index, state in enumerate(film):
        yield frame(state, options, _share(progress, index, len(film)))


def _durations(film: Film) -> list[int]:
    each = max(round(1000 / film.end.speed), _FASTEST_MS)
    return [each] * (len(film) - 1) + [max(each, _LAST_FRAME_MS)]


def _share(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of `count` equal stages."""
    return lambda fraction: progress((index + fraction) / count)
