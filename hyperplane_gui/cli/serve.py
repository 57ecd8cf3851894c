"""The process that `render_process.py` keeps. It runs a command for each line of its input."""

import io
import json
import os
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from hyperplane_gui.cli import main


def serve() -> None:
    """Answer each line of arguments, until the process that sends them ends."""
    os.chdir(Path.cwd().anchor)  # Windows cannot delete a folder that a process is in.
    for line in sys.stdin:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
            try:
                status = main(json.loads(line))
            except Exception:
                status = 1
                traceback.print_exc()
        print(json.dumps([status, errors.getvalue()]), flush=True)
