"""What `hyperplane_gui.render` returns."""

from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from hyperplane_gui.files.scenes.scene_file import SUFFIX, save_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.render_process import run_command

_INLINE_SIZE = (1000, 480)
"""About as wide as a notebook's cell."""


@dataclass(frozen=True)
class Figure:
    """A picture that can be saved, and that shows itself in a notebook."""

    _slide: Slide = field(repr=False)
    _flags: tuple[str, ...] = ()
    _size: Size | None = None
    _scale: float = 1.0
    _frames: int | None = None

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as .png, .svg or .pdf, or write its training run as .gif or .html.

        Where it has no run, one starts from its weights.
        """
        output = Path(path).absolute()
        flags = [f"--output={output}", f"--scale={self._scale}", *self._flags]
        if self._size is not None:
            flags.append("--size=" + "x".join(str(side) for side in self._size))
        if self._frames is not None:
            flags.append(f"--frames={self._frames}")
        with TemporaryDirectory() as folder:
            scene = Path(folder, "figure").with_suffix(SUFFIX)
            save_scene(scene, self._slide)
            run_command(["render", str(scene), *flags])

    def player(self) -> "Player":
        """Its training run, to scrub in a notebook."""
        page = self._file(".html").decode()
        return Player(page.partition("<body>")[2].rpartition("</body>")[0])

    def _file(self, suffix: str) -> bytes:
        with TemporaryDirectory() as folder:
            path = Path(folder, "figure").with_suffix(suffix)
            self.save(path)
            return path.read_bytes()

    def _repr_png_(self) -> bytes:
        return replace(self, _frames=None)._file(".png")

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, bytes], dict[str, object]]:
        """Jupyter prefers this, which has two pixels to each of the page's and so is sharp."""
        size = self._size or _INLINE_SIZE
        png = replace(self, _size=size, _scale=2 * self._scale)._repr_png_()
        return {"image/png": png}, {"image/png": {"width": round(size[0] * self._scale)}}


@dataclass(frozen=True)
class Player:
    """A run that shows itself in a notebook, with a slider."""

    _html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self._html
