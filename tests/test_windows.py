"""What only Windows does. `scripts/windows/test` runs these under wine."""

import subprocess
import sys

import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.atomic import replacing_text
from tests.command_line import RESOURCES

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="Windows only")


def test_a_file_that_is_open_elsewhere_is_named_as_the_cause_and_kept(tmp_path):
    path = tmp_path / "steps.csv"
    path.write_text("old")
    refused = pytest.raises(InputError, match="open in another program")
    with path.open(), refused, replacing_text(path) as file:
        file.write("new")
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(path, "old")]


def test_a_closed_pipe_ends_the_command_quietly():
    command = [sys.executable, "-m", "hyperplane_gui", "train", RESOURCES / "tables/homework.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=RESOURCES.parent, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_hebrew_and_arabic_have_a_font_offscreen(qapp):
    from PySide6.QtGui import QTextLayout

    from hyperplane_gui.ui.core.style import font

    layout = QTextLayout("גو", font(13))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    glyphs = [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]
    assert len(glyphs) == 2
    assert 0 not in glyphs
