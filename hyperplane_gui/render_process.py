"""Runs the commands that draw in a process that is kept, so that only the first waits for Qt.

A process has one Qt application for life, and after one without a display `show` could open no
window. So Python's own process draws nothing.
"""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock

from hyperplane_gui.errors import BAD_INPUT, InputError

_PROGRAM = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from hyperplane_gui.cli.serve import serve
serve()
"""


class _Renderer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._one_at_a_time = Lock()

    def ask(self, arguments: Sequence[str]) -> tuple[int, str]:
        """The command's exit status, and what it wrote to standard error."""
        with self._one_at_a_time:
            process = self._running()
            try:
                assert process.stdin is not None
                assert process.stdout is not None
                print(json.dumps(arguments), file=process.stdin, flush=True)
                if not (answer := process.stdout.readline()):
                    raise RuntimeError(f"The process that draws ended with {process.wait()}.")
            except BaseException:
                self.stop()  # Else its late answer would be taken for the next figure's.
                raise
        status, message = json.loads(answer)
        return status, message

    def _running(self) -> subprocess.Popen[str]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        return self._process

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


@cache
def _renderer(process_id: int) -> _Renderer:
    """A forked process must not share its parent's."""
    renderer = _Renderer()
    atexit.register(renderer.stop)
    return renderer


def run_command(arguments: Sequence[str]) -> None:
    """Paths in the `arguments` must be absolute."""
    status, message = _renderer(os.getpid()).ask(arguments)
    if status:
        error = InputError if status == BAD_INPUT else RuntimeError
        raise error(message.strip().removeprefix("hyperplane: "))
