"""Lists within messages."""

from collections.abc import Collection
from itertools import islice


def listed(items: Collection[object], most: int = 12) -> str:
    """a, b and c; or, beyond `most` items, a, b and 40 more."""
    texts = [str(item) for item in islice(items, most)]
    if len(items) > most:
        texts.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
