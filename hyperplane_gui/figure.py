"""What `hyperplane_gui.render` returns."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from hyperplane_gui.files.scenes.scene_file import SUFFIX, save_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.render_process import render_file


@dataclass(frozen=True)
class Figure:
    """A picture that can be saved, and that shows itself in a notebook."""

    _slide: Slide = field(repr=False)
    _flags: tuple[str, ...] = ()

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as .png, .svg or .pdf, or write its training run as .gif or .html.

        Where it has no run, one starts from its weights.
        """
        with TemporaryDirectory() as folder:
            scene = Path(folder, "figure").with_suffix(SUFFIX)
            save_scene(scene, self._slide)
            render_file([str(scene), f"--output={Path(path).absolute()}", *self._flags])

    def _file(self, suffix: str) -> bytes:
        with TemporaryDirectory() as folder:
            path = Path(folder, "figure").with_suffix(suffix)
            self.save(path)
            return path.read_bytes()

    def _repr_png_(self) -> bytes:
        return self._file(".png")


def player_html(slide: Slide) -> str:
    """The slide's run, for a notebook."""
    return Figure(slide)._file(".html").decode().partition("<body>")[2].rpartition("</body>")[0]
