"""Lists of names and of row numbers, as they appear in notes and error messages."""

from collections.abc import Collection
from itertools import islice

from hyperplane_gui.maths.notation import count


def format_list(items: Collection[object], limit: int = 12) -> str:
    """Return "a, b and c", or "a, b and 40 more" if there are more than `limit` items."""
    texts = [str(item) for item in islice(items, limit)]
    if len(items) > limit:
        texts.append(f"{len(items) - limit:,} more")
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def format_rows(lines: Collection[object]) -> str:
    return f"{'row' if len(lines) == 1 else 'rows'} {format_list(lines, limit=8)}"


def skipped_note(lines: Collection[object], noun: str) -> str:
    rows = count(len(lines), noun)
    return f"Skipped {rows} with a missing or unreadable value: {format_rows(lines)}."
