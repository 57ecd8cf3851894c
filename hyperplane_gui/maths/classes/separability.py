"""Whether some weights give every sample's own class the greatest score, decided exactly."""

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import Separability, decide, widest_margin
from hyperplane_gui.maths.separability.rational import Unsettled

_BATCH = 200
"""How many of the worst mistakes join the working set at a time."""
_MOST_WEIGHTS = 1000


def decide_any(samples: Samples, bias: bool, progress: Progress = no_progress) -> Separability:
    """For samples of two classes or of several."""
    if isinstance(samples, ClassSamples):
        return decide_jointly(samples, bias, progress)
    return decide(samples, bias, progress)


def decide_jointly(
    samples: ClassSamples, bias: bool, progress: Progress = no_progress
) -> Separability:
    """Only `separable` is filled in.

    Each pair of a sample and a rival is one linear condition on all the weights together (Kesler's
    construction). A working set of them grows until it has no solution, or one that suits all.
    """
    # With a bias, shifting and scaling the features changes nothing, so their exact values serve.
    given = samples.as_given if bias and samples.as_given.features == samples.features else samples
    exact = ClassSamples.labelled(given.x, samples.labels, samples.classes)
    classes, width = len(samples.classes), samples.features + 1
    if (classes - 1) * width > _MOST_WEIGHTS:
        raise Unsettled("There are too many weights to decide whether the classes are separable.")
    rows, pairs = np.zeros((classes, width)), np.zeros(0, dtype=np.intp)
    while True:
        found = ClassAssessment(exact, Weights.from_vector(rows.ravel()), "mistake")
        wrong = np.flatnonzero(found.wrong)
        if not len(wrong):
            return Separability(separable=True)
        wrong = np.random.default_rng(0).permutation(wrong)
        wrong = wrong[np.argsort(found.scores[wrong], kind="stable")[:_BATCH]]
        more = np.union1d(pairs, wrong * classes + found.rivals[wrong])
        stuck, pairs = len(more) == len(pairs), more
        conditions = _conditions(exact, pairs)[:, 1:, : width - (not bias)].reshape(len(pairs), -1)
        verdict = widest_margin(Samples.of(conditions, np.ones(len(pairs))), False, progress)
        if not verdict.separable:
            return Separability(separable=False)
        if verdict.widest is None or stuck:
            raise Unsettled("Any gap between the classes is too narrow to tell from rounding.")
        rows[1:, : width - (not bias)] = verdict.widest.w.reshape(classes - 1, -1)


def _conditions(samples: ClassSamples, pairs: Ints) -> Floats:
    """(x, 1) in the true class's row and −(x, 1) in the rival's, (k, K, n + 1)."""
    rows, rivals = np.divmod(pairs, len(samples.classes))
    return samples.lead_vectors(rows, rivals, samples.columns.T[rows])
