"""Several classes' weights in words: the score of each, with enough digits to predict alike."""

from collections.abc import Sequence

from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked
from hyperplane_gui.maths.classes.written import fewest_digits
from hyperplane_gui.maths.classifier.written import Written
from hyperplane_gui.maths.notation import DIGITS, equation_terms
from hyperplane_gui.model.scene import Scene


def written_rows(scene: Scene, least: int, original: bool = False) -> list[Written]:
    """Each class's weights. The `original` ones apply to features that are not standardised."""
    each, samples = scene.classifier.class_weights, scene.class_samples
    if original and scene.standardization:
        each = tuple(map(scene.units.original_weights, each))
        samples = ClassSamples.labelled(samples.as_given.x, samples.labels, samples.classes)
    digits = fewest_digits(ClassAssessment(samples, stacked(each), scene.settings.ties), least)
    return [Written(weights, digits) for weights in each]


def score_terms(scene: Scene, symbols: Sequence[str]) -> list[str]:
    """Every class's score, in pieces between which a line may break."""
    pieces = []
    for name, (weights, digits) in zip(
        scene.names.titles, written_rows(scene, DIGITS), strict=True
    ):
        first, *rest = equation_terms(weights, symbols, digits)[:-1]
        pieces += [f"s({name}) = {first}", *rest]
        pieces[-1] += ";  "
    return [*pieces, "the greatest wins"]
