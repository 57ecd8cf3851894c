"""The slow results that a state carries. `analyses.py` says how each is computed."""

from dataclasses import dataclass

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.separability.decision import Separability
from hyperplane_gui.maths.solvers.penalty_path import PenaltyPath
from hyperplane_gui.maths.solvers.svm_path import SvmPath
from hyperplane_gui.maths.terms.search import Lift
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.weight_space.cells import CellCount
from hyperplane_gui.model.remedies import Remedies


@dataclass(frozen=True, eq=False)
class Timeline:
    """The mistakes or the loss after some of a run's updates."""

    updates: Ints
    values: Floats
    held_out: Floats | None = None
    """The held-out mistakes. With these, both curves are percentages of their samples."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """By each compared learner's key, a finished run or else the reason why there is none."""

    runs: dict[str, Run]
    refusals: dict[str, str]


@dataclass(frozen=True, eq=False)
class AnalysisResults:
    """Each is None until it is known."""

    separability: Separability | None = None
    comparison: Comparison | None = None
    timeline: Timeline | None = None
    remedies: Remedies | None = None
    optimum: Weights | None = None
    """Of the penalised loss."""
    penalty_path: PenaltyPath | None = None
    lift: Lift | None = None
    svm_path: SvmPath | None = None
    cells: CellCount | None = None

    @property
    def compared_runs(self) -> list[Run]:
        """Those that the panes draw: the runs on two classes."""
        runs = self.comparison.runs.values() if self.comparison else ()
        return [run for run in runs if not run.settings.multiclass]
