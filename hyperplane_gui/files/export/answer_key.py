"""The answers to homework as CSV: a row for each exercise of each sheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from hyperplane_gui.model.exercises.exercise import Exercise, Part

_HEADINGS = ("sheet", "exercise", "title", "given", "answer", "decimal", "rule")


def answer_key(sheets: Iterable[Sequence[Exercise]]) -> str:
    """It is all ASCII. Each answer has its name, or a spreadsheet would take 7/5 for a date."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(_HEADINGS)
    for number, sheet in enumerate(sheets, 1):
        for place, each in enumerate(sheet, 1):
            decimal = ", ".join(map(_decimal, each.parts))
            cells = each.title, "; ".join(each.given), each.stated, decimal, each.rule
            rows.writerow([number, place, *map(_plain, cells)])
    return text.getvalue()


def _decimal(part: Part) -> str:
    values = ", ".join(f"{float(value):.4f}".rstrip("0").rstrip(".") for value in part.values)
    return f"{part.name} = {f'({values})' if len(part.values) > 1 else values}"


def _plain(text: str) -> str:
    text = re.sub(r"√(\d+)", r"sqrt(\1)", re.sub(r"(?<=\d)√", "*√", text))
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
