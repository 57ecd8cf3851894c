"""What `hyperplane_gui.render` returns."""

import subprocess
import sys
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import SUFFIX, save_scene
from hyperplane_gui.model.document import Slide

_PROGRAM = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from hyperplane_gui.cli import main
sys.exit(main())
"""
_BAD_INPUT = 2


@dataclass(frozen=True)
class Figure:
    """A picture that can be saved, and that shows itself in a notebook.

    `hyperplane render` draws it in a process of its own. A process has one Qt application for
    life, and after one without a display `show` could open no window.
    """

    _slide: Slide = field(repr=False)
    _flags: tuple[str, ...]

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as .png, .svg or .pdf, or write a training run from its weights as .gif."""
        with TemporaryDirectory() as folder:
            scene = Path(folder, "figure").with_suffix(SUFFIX)
            save_scene(scene, self._slide)
            arguments = ["render", str(scene), f"--output={Path(path)}", *self._flags]
            done = subprocess.run(
                [sys.executable, "-c", _PROGRAM, *arguments],
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
        if done.returncode:
            error = InputError if done.returncode == _BAD_INPUT else RuntimeError
            raise error(done.stderr.strip().removeprefix("hyperplane: "))

    def _repr_png_(self) -> bytes:
        with TemporaryDirectory() as folder:
            path = Path(folder, "figure.png")
            self.save(path)
            return path.read_bytes()
