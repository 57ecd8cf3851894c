"""What the weight pane shows with a kernel: each sample's α, over the Gram matrix."""

import numpy as np

from hyperplane_gui.maths.arrays import Ints
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import kernel_formula, kernel_sum
from hyperplane_gui.model.view.specs import WeightViewSpec

MOST_NUMBERED = 16
"""Up to here the samples keep their order, and each row and column has its number."""
MOST_CELLS = 200
"""Along a side. A larger matrix is shown for some of the samples."""


def gram_order(samples: Samples) -> Ints:
    """The sample in each column. Sorting many of them brings out the blocks of like samples."""
    if len(samples) <= MOST_NUMBERED:
        return np.arange(len(samples))
    return np.lexsort((samples.inputs.x[:, 0], -samples.y))


def _notes(state: State) -> tuple[str, ...]:
    count = len(state.scene.problem)
    notes = [f"{kernel_formula(state.scene)}."]
    if 0 < count <= MOST_NUMBERED:
        score = kernel_sum(state.scene, state.scene.weights, "Σ αyK")
        notes.append(f"Along a row, score = {score}.")
    elif count:
        some = f", for {MOST_CELLS} of the {count:,}" if count > MOST_CELLS else ""
        notes.append(f"Sorted by class, then by {state.scene.names.features[0]}{some}.")
    return tuple(notes)


GRAM = WeightViewSpec(
    key="gram",
    applies=lambda scene: scene.kernel_map is not None,
    title="Dual weights",
    menu="Each α, over the Gram matrix",
    subtitle="each sample's α, and the Gram matrix",
    notes=_notes,
    fit=lambda state: state,
    solutions=lambda state: (),
    corners=lambda state: (),
)
