"""The lift: samples rise from the floor of the box to their places in feature space."""

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.state import State


def placed_samples(state: State) -> Samples:
    """Where in the box the samples are drawn."""
    return state.scene.problem
