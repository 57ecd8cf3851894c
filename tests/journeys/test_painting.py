"""What is painted in each pane agrees with a calculation made afresh here."""

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Text
from tests.painted import painted


def value(text):
    return float(text.text.removeprefix("s = ").replace("−", "-"))


def centre(text):
    return np.array(text.rect.center().toTuple())


def class_of(colour):
    """+1 is green and −1 is red."""
    return np.sign(colour.green() - colour.red())


def test_each_tick_stands_at_its_value(hand):
    for pane in hand.data, hand.weight:
        viewport = pane.current_viewport
        ticks = [text for text in hand.drawn(pane, "axes", Text) if text.text[0] in "−0123456789"]
        upright = [text for text in ticks if text.rect.right() < viewport.rect.left()]
        across = [text for text in ticks if text not in upright]
        for axis, texts in enumerate((across, upright)):
            assert len(texts) > 2
            places = viewport.points(np.array([centre(text) for text in texts]))[:, axis]
            assert places == pytest.approx(list(map(value, texts)), abs=viewport.per_pixel[axis])


def test_samples_and_their_legend_have_the_colour_and_shape_of_their_class(hand):
    samples = hand.scene.problem
    assert [class_of(hand.colour(hand.data, x)) for x in samples.x] == samples.y.tolist()
    marks = painted(hand.data)
    for y, name, symbol in ((1, "+1", "circle"), (-1, "−1", "square")):
        (dots,) = (one for one in hand.drawn(hand.data, "samples", Dots) if one.symbol == symbol)
        points = hand.data.current_viewport.points(dots.centres)
        assert points == pytest.approx(samples.x[samples.y == y])
        texts = [mark for mark in marks if isinstance(mark, Text) and mark.text == name]
        swatch = marks[marks.index(max(texts, key=lambda text: text.rect.top())) - 1]
        assert (swatch.symbol, swatch.fill) == (symbol, dots.fill)


def test_the_map_is_darker_where_there_are_more_mistakes(open_window):
    x, y = np.array([(3, 3), (4, 1), (-1, 2), (1, -2)]), np.array([1, 1, -1, -1])
    scene = opening_scene(Samples.of(x, y), Names.plain(2), Weights.of([1, 1], -1))
    hand = open_window(scene, weight_shading="mistakes")
    box = hand.weight.current_viewport.box
    points = np.random.default_rng(0).uniform(box[::2], box[1::2], (400, 2))
    mistakes = ((points @ x.T - 1) * y <= 0).sum(axis=1)
    image = hand.weight.grab().toImage()
    shades = np.array([image.pixelColor(hand.pixel(hand.weight, w)).lightness() for w in points])
    # Lines and labels cover some of the points.
    usual = [np.median(shades[mistakes == count]) for count in (1, 2, 3)]
    assert usual[0] > usual[1] > usual[2]
    for count, shade in enumerate(usual, 1):
        assert np.mean(shades[mistakes == count] == shade) > 0.7


@pytest.mark.parametrize("A", [-1, 1])
def test_probability_shading_has_the_colour_of_the_likelier_class(open_window, A):
    hand = open_window(data_shading="probability")
    hand.type("platt_A", str(A))
    points = np.array([(3.1, -1.1), (-2.9, 2.9)])
    likelier = np.sign(-A * (points @ (2, -0.2) - 1))
    assert [class_of(hand.colour(hand.data, point)) for point in points] == likelier.tolist()


def test_each_level_is_labelled_with_its_own_score(hand):
    hand.do("show_levels")
    scores = np.unique((hand.places(hand.data, "levels", Segments) @ (2, -0.2) - 1).round(6))
    texts = hand.drawn(hand.data, "levels", Text)
    assert len(texts) > 2
    for text in texts:
        score = hand.data.current_viewport.points(centre(text)) @ (2, -0.2) - 1
        assert value(text) == scores[np.abs(scores - score).argmin()]


def test_the_sigmoid_is_the_probability_of_each_score(open_window):
    hand = open_window(data_shading="probability")
    pane = hand.find("sigmoid_pane")
    hand.type("platt_B", "0.5")
    for layer, shift in (("curve", 0.5), ("plain_curve", 0)):
        (curve,) = hand.drawn(pane, layer, Curves)
        s, p = pane.current_viewport.points(curve.points[0]).T
        assert p == pytest.approx(1 / (1 + np.exp(shift - s)))


@pytest.mark.parametrize("b", [-1, 2])
def test_the_rails_knob_stands_at_b_between_its_two_numbers(hand, b):
    hand.type("b", str(b))
    (_, top), (_, bottom) = hand.drawn(hand.weight, "rail", Segments)[0].ends[0]
    upper, lower, _ = hand.drawn(hand.weight, "rail", Text)
    knob = hand.drawn(hand.weight, "rail", Dots)[-1].centres[0, 1]
    assert upper.rect.top() < top < bottom < lower.rect.bottom()
    assert np.interp(knob, (top, bottom), (value(upper), value(lower))) == pytest.approx(b)
