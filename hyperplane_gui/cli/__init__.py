"""The command line. Each command's module is imported only when it runs, to start fast."""

import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from importlib import import_module

from hyperplane_gui.errors import BAD_INPUT, InputError
from hyperplane_gui.garbage import collection_paused

# What a shell reports for a program ended by SIGINT or SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_PIPE_CLOSED_ERRORS = (errno.EPIPE, errno.EINVAL)  # The second is Windows's.


def main(argv: Sequence[str] | None = None) -> int:
    """Run `hyperplane` with these arguments, and return its exit status."""
    # On tall, thin arrays BLAS's threads gain little, and they take the cores from the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe's own encoding has no η and no x₁.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # The output is written in one place, so that a failure to write it is told from any other.
        with redirect_stdout(io.StringIO()) as output:
            status = _run(sys.argv[1:] if argv is None else argv)
        return _write(output.getvalue()) or status or 0
    except InputError as error:
        _report(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(argv: Sequence[str]) -> int | None:
    """A command may return an exit status."""
    # Imports make many objects and little garbage, and searching it would take a tenth of a launch.
    with collection_paused():
        from hyperplane_gui.cli.arguments import parse

        try:
            command, arguments = parse(argv)
        except SystemExit:  # --help or --version has been printed.
            return None
        run: Callable[..., int | None] = import_module(f"{__name__}.{command}").run
        if command == "window":  # It has Qt still to import, and then collects on a timer.
            return run(arguments)
    return run(arguments)


def _report(error: InputError) -> None:
    if sys.stderr is None and sys.platform == "win32":  # It was started with no console.
        from hyperplane_gui.ui.launch import show_error

        show_error(str(error))
    else:
        print(f"hyperplane: {error}", file=sys.stderr)


def _write(text: str) -> int:
    """Write `text` to standard output, and return the exit status."""
    try:
        if text:
            print(text, end="", flush=True)
    except OSError as error:
        # Python flushes standard output once more at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in _PIPE_CLOSED_ERRORS:
            return _PIPE_CLOSED
        raise InputError(f"Cannot write to standard output: {error.strerror}.") from error
    return 0
