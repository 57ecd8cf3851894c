import numpy as np
import pytest

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights, scores
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.classifier.written import written, written_in_original_units
from hyperplane_gui.maths.learners.runs import begin, extend
from hyperplane_gui.maths.notation import number, parse_number
from hyperplane_gui.maths.training.settings import Settings

TIED_CLASS = {"positive": 1, "negative": -1, "mistake": 0}


def classes(samples, weights, ties):
    s = scores(samples, weights)
    return np.where(s == 0, TIED_CLASS[ties], np.sign(s)).tolist()


def read(weights, digits):
    return Weights(tuple(parse_number(number(value, digits)) for value in weights.values))


def standardized(samples):
    return Standardization.of(samples.x, centre=True).mapped_samples(samples)


@pytest.mark.parametrize("ties", TIED_CLASS)
@pytest.mark.parametrize("count", [0, 5, 20_000])
@pytest.mark.parametrize(
    ("middle", "spread"), [(0, 1), (20240101, 9), (1.7e9, 3600), (48.8566, 1e-4), (0, [1, 1e5])]
)
def test_the_digits_are_the_fewest_that_keep_every_class(middle, spread, count, ties):
    rng = np.random.default_rng(count)
    for _ in range(5):
        given = Samples.of(middle + rng.normal(size=(count, 2)) * spread, np.ones(count))
        w = rng.normal(size=2) / spread
        raw, scaled = Weights.of(w, -middle * w.sum() + rng.normal()), standardized(given)
        for samples, weights in (given, raw), (scaled, scaled.standardization.mapped_weights(raw)):
            assessment, wanted = Assessment(samples, weights, ties), classes(samples, weights, ties)
            for write, units in (written, samples), (written_in_original_units, given):
                found, digits = write(assessment, 4)
                kept = [
                    classes(units, read(found, d), ties) == wanted for d in range(4, digits + 1)
                ]
                assert kept == [False] * (digits - 4) + [True]


@pytest.mark.parametrize(("ties", "digits"), [("negative", 4), ("positive", 15), ("mistake", 15)])
def test_a_tie_keeps_the_class_that_its_rule_gives(ties, digits):
    assessment = Assessment(Samples.of([[3]], [1]), Weights((1 / 3, -1.0)), ties)
    assert written(assessment, 4).digits == digits


@pytest.mark.parametrize("ties", TIED_CLASS)
@pytest.mark.parametrize("offset", [0, 10_000])
def test_ties_in_standardised_runs_survive_in_the_original_units(ties, offset):
    rng, tied = np.random.default_rng(0), 0
    for _ in range(40):
        given = Samples.of((offset + rng.integers(0, 3, (6, 2))) / 10, rng.choice([-1, 1], 6))
        settings = Settings(ties=ties, max_passes=4)
        run = extend(begin(standardized(given), settings, Weights.zero(2)))
        for step in run.steps():
            assessment = run.assess(step.after)
            found, digits = written_in_original_units(assessment, 6)
            wanted = classes(run.samples, step.after, ties)
            assert classes(given, read(found, digits), ties) == wanted
            assert classes(given, found, ties) == wanted
            tied += (assessment.scores == 0).any()
    assert tied > 5
