"""Text in blocks of whole lines, each short enough to parse without freezing the window."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TextIO

from hyperplane_gui.errors import InputError

_BLOCK_CHARACTERS = 1 << 17
_MAX_LINE_LENGTH = 1 << 20
_MAX_LINES_IN_A_CELL = 100


@dataclass(frozen=True)
class TextBlock:
    first_line: int
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")

    def numbered(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.lines, self.first_line)

    def from_line(self, line: int) -> "TextBlock":
        skip = max(line - self.first_line, 0)
        return TextBlock(self.first_line + skip, "\n".join(self.lines[skip:]))


def blocks(stream: TextIO, before_each: Callable[[], None]) -> Iterator[TextBlock]:
    line = 1
    while text := stream.read(_BLOCK_CHARACTERS):
        before_each()
        text += _rest_of_line(stream)
        if '"' in text:
            text += _rest_of_cell(stream, text.count('"'))
        # DOS ends a file with Ctrl+Z.
        block = TextBlock(line, text.rstrip("\x1a"))
        yield block
        line += len(block.lines)


def _rest_of_line(stream: TextIO) -> str:
    text = stream.readline(_MAX_LINE_LENGTH)
    if len(text) == _MAX_LINE_LENGTH:
        raise InputError(
            f"A line is over {_MAX_LINE_LENGTH:,} characters long: this is not a table."
        )
    return text


def _rest_of_cell(stream: TextIO, quotes: int) -> str:
    """The lines that close an open quotation, since a quoted cell may hold line breaks."""
    lines: list[str] = []
    while quotes % 2 and len(lines) < _MAX_LINES_IN_A_CELL:
        lines.append(_rest_of_line(stream))
        quotes += lines[-1].count('"')
    return "".join(lines)
