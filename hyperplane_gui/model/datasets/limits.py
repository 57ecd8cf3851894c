"""How much data is taken in, from a table, a scene file or a caller's arrays."""

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES, MAX_ROWS, MAX_VALUES


def check_size(subject: str, rows: int, features: int) -> None:
    for amount, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (features, MAX_FEATURES, "features"),
        (rows * features, MAX_VALUES, "values"),
    ):
        if amount > limit:
            raise InputError(f"{subject} has more than {limit:,} {noun}, which is the limit.")
