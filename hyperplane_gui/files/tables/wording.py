"""Lists within messages."""

from collections.abc import Collection
from itertools import islice


def listed(items: Collection[object], most: int = 12) -> str:
    """a, b and c; or, beyond `most` items, a, b and 40 more."""
    texts = [str(item) for item in islice(items, most)]
    if len(items) > most:
        texts.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def listed_rows(lines: Collection[object]) -> str:
    return f"{'row' if len(lines) == 1 else 'rows'} {listed(lines, most=8)}"
