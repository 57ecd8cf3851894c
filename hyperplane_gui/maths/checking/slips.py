"""The known slips, each as the faulty perceptron that makes it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple, get_args

from hyperplane_gui.maths.checking.following import Gains, Rule
from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.maths.notation import number

SlipName = Literal["ties", "order", "labels", "bias", "sign", "rate", "stop", "floats", "columns"]

_TIES: dict[Ties | Literal["never"], str] = {
    "positive": "predicts +1",
    "mistake": "is a mistake",
    "negative": "predicts −1",
    "never": "is never a mistake",
}
_ZERO_ONE: dict[str, Gains] = {
    "The labels are 0/1, not ±1, so class 0 never moves the weights.": ((0, 0), (0, 1)),
    "The labels are 0/1, but the predictions are ±1.": ((1, -1), (0, 2)),
    "The labels are ±1, but the predictions are 0/1.": ((-1, -2), (0, 1)),
}
_MOST_RATE_DIGITS = 6


class Slip(NamedTuple):
    name: SlipName
    sentence: str
    settings: Mapping[str, Any] = {}
    """The training settings under which it is no slip, if there are any."""


ANY_ORDER = Slip("order", "Another order: each update is right, but the samples come out of turn.")
BIAS_FIRST = Slip("columns", "The columns begin with b. They must be w₁, …, wₙ and then b.")
FLOATS = Slip("floats", "Floating point: a score that is 0 by hand came out just beside 0.")


def conventions(book: Rule) -> Iterator[tuple[Slip, Rule]]:
    """The tie rules and the orders, in which books differ."""
    for ties, meaning in _TIES.items():
        adopted = {"ties": ties} if ties in get_args(Ties) else {}
        slip = Slip("ties", f"Another tie rule: a score of 0 {meaning}.", adopted)
        yield slip, replace(book, ties=ties)
    yield from _orders(book)


def known_slips(book: Rule, features: int, ratios: list[float]) -> Iterator[tuple[Slip, Rule]]:
    """`ratios` are estimates of the length of the path's updates over that of the textbook's."""
    yield from conventions(book)
    for sentence, gains in _ZERO_ONE.items():
        for ties in get_args(Ties):  # With other labels the test for a mistake is another too.
            yield Slip("labels", sentence), replace(book, gains=gains, ties=ties)
    yield from _biases(book, features)
    yield from _signs(book)
    for digits, ratio in product(range(1, _MOST_RATE_DIGITS + 1), (r for r in ratios if r > 0)):
        rate = float(f"{book.rate * ratio:.{digits}g}")
        sentence = f"Another learning rate: η = {number(rate)}, not {number(book.rate)}."
        faulty = replace(book, rate=rate, bias_rate=book.bias_rate and rate)
        yield Slip("rate", sentence, {"rate": rate}), faulty
    yield FLOATS, replace(book, exact=False)


def _orders(book: Rule) -> Iterator[tuple[Slip, Rule]]:
    def other(how: str, **settings: str) -> Slip:
        return Slip("order", f"Another order: {how}.", settings)

    yield (
        other("after an update it goes back to the first sample", order="restart"),
        replace(book, order="restart"),
    )
    yield (
        other("after an update it goes on to the next sample", order="cyclic"),
        replace(book, order="cyclic"),
    )
    yield other("it visits the samples from last to first"), replace(book, order="backwards")


def _biases(book: Rule, features: int) -> Iterator[tuple[Slip, Rule]]:
    if not book.bias_rate:
        slip = Slip("bias", "The bias is updated, though there should be none.", {"bias": True})
        yield slip, replace(book, bias_rate=book.rate)
        return
    for sentence, bias_rate in (
        ("The bias is never updated.", 0.0),
        ("The bias is updated once for each feature.", features * book.rate),
        ("The bias is updated by y alone, without η.", 1.0),
    ):
        yield Slip("bias", sentence), replace(book, bias_rate=bias_rate)


def _signs(book: Rule) -> Iterator[tuple[Slip, Rule]]:
    def wrong(how: str) -> Slip:
        return Slip("sign", f"A wrong sign: {how}.")

    yield wrong("each update subtracts η·y·x"), replace(book, gains=((0, 1), (0, -1)))
    yield wrong("each update subtracts η·y from b"), replace(book, bias_rate=-book.bias_rate)
    yield (
        wrong("each update subtracts η·y·x from w"),
        replace(book, rate=-book.rate),
    )
    yield wrong("each update adds η·x, whatever y is"), replace(book, gains=((0, 1), (0, 1)))
    for ties in _TIES:
        flipped = replace(book, gains=((-1, 0), (1, 0)), ties=ties)
        yield wrong("it updates on the samples that are right"), flipped
