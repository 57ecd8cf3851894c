import re
import tomllib
from dataclasses import dataclass
from typing import Literal

import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.records import plain, read_record, require
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box


@dataclass(frozen=True)
class Page:
    text: str
    start: Literal["zero"] | Weights = "zero"
    view: Box | None = None


@dataclass(frozen=True)
class Book:
    pages: tuple[Page, ...]
    tags: frozenset[str] = frozenset()
    axes: tuple[int, int] = (0, 1)
    rate: float = 1.0


def test_toml_becomes_records_with_their_defaults():
    text = 'rate = 2\n[[pages]]\ntext = "a"\nstart = [1, 2.5]\n[[pages]]\ntext = "b"'
    book = read_record(Book, tomllib.loads(text))
    assert book == Book((Page("a", Weights((1.0, 2.5))), Page("b")), rate=2.0)
    assert type(book.rate) is float


def test_plain_values_read_back():
    book = Book((Page("a", Weights((1.0, 2.0)), Box(0, 1, 2, 3)),), frozenset("ba"))
    assert plain(book)["tags"] == ["a", "b"]
    assert read_record(Book, plain(book)) == book


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "The top level must be a set of keys and values, not a list."),
        ({}, "pages is missing."),
        ({"pages": [], "rat": 1}, "rat is not a known key. The keys: pages, tags, axes, rate."),
        ({"pages": [{"text": 1}]}, "pages[0].text must be text, not 1."),
        ({"pages": [{"text": "", "start": "x"}]}, 'start must be "zero" or a list, not "x".'),
        ({"pages": [{"text": "", "view": {"left": 0}}]}, "pages[0].view.right is missing."),
        ({"pages": [], "axes": [1]}, "axes must have 2 values, not 1."),
        ({"pages": [], "axes": [0, True]}, "axes[1] must be a whole number, not true."),
        ({"pages": [], "rate": float("nan")}, "rate must be a finite number, not NaN."),
        ({"pages": [], "rate": 10**400}, "rate must be a finite number, not 1000"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(value, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_record(Book, value)


def test_checks_see_each_record_of_their_type():
    checks = {Page: lambda page, place: require(page.text, place, "is blank")}
    with pytest.raises(InputError, match=re.escape("book.pages[1] is blank.")):
        read_record(Book, {"pages": [{"text": "a"}, {"text": ""}]}, "book", checks)
