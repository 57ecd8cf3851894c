"""Text in blocks of whole lines, each short enough to parse without starving the window."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TextIO

from hyperplane_gui.errors import InputError

_BLOCK_CHARACTERS = 1 << 17
_LONGEST_LINE = 1 << 20
_MOST_LINES_IN_A_CELL = 100


@dataclass(frozen=True)
class Block:
    first_line: int
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")

    def numbered(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.lines, self.first_line)

    def from_line(self, line: int) -> "Block":
        skip = max(line - self.first_line, 0)
        return Block(self.first_line + skip, "\n".join(self.lines[skip:]))


def blocks(stream: TextIO, before_each: Callable[[], None]) -> Iterator[Block]:
    line = 1
    while text := stream.read(_BLOCK_CHARACTERS):
        before_each()
        text += _rest_of_line(stream)
        if '"' in text:
            text += _rest_of_cell(stream, text.count('"'))
        # DOS ends a file with Ctrl+Z.
        block = Block(line, text.rstrip("\x1a"))
        yield block
        line += len(block.lines)


def _rest_of_line(stream: TextIO) -> str:
    text = stream.readline(_LONGEST_LINE)
    if len(text) == _LONGEST_LINE:
        raise InputError(f"A line is over {_LONGEST_LINE:,} characters long: this is not a table.")
    return text


def _rest_of_cell(stream: TextIO, quotes: int) -> str:
    """The lines that close an open quotation, since a quoted cell may hold line breaks."""
    lines: list[str] = []
    while quotes % 2 and len(lines) < _MOST_LINES_IN_A_CELL:
        lines.append(_rest_of_line(stream))
        quotes += lines[-1].count('"')
    return "".join(lines)
