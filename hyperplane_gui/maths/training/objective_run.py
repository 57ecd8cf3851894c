"""The run of a learner that minimises a mean loss plus a penalty."""

from dataclasses import dataclass

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import LossName, Penalty, objective
from hyperplane_gui.maths.training.run import Run


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ObjectiveRun(Run):
    @property
    def loss(self) -> LossName:
        """The one that the settings name, unless the learner has a loss of its own."""
        return self.settings.loss

    @property
    def objective(self) -> float:
        return self.objective_at(self.weights)

    def objective_at(self, weights: Weights) -> float:
        return self.penalised_loss(weights, self.settings.penalty)

    def penalised_loss(self, weights: Weights, penalty: Penalty) -> float:
        return objective(self.assess(weights), self.loss, penalty)
