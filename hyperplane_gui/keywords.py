"""The keywords of the Python functions, typed so that an editor can complete and check them."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.maths.classifier.kernel import KernelName
from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.training.settings import Multiclass, Order


class Keywords(TypedDict, total=False):
    """Each is the flag of that name. None leaves it at its default."""

    positive: Any
    negative: Any
    features: str | Sequence[str | int] | None
    transpose: bool
    hold_out: float | None
    test: tuple[ArrayLike, ArrayLike] | None
    standardize: bool | None

    map: str | None
    kernel: KernelName | None
    degree: int | None
    gamma: float | None
    coef0: float | None
    multiclass: Multiclass | None

    learner: str | None
    start: Literal["zero", "random"] | ArrayLike | None
    seed: int | None
    rate: float | None
    ties: Ties | None
    order: Order | None
    bias: bool | None
    max_passes: int | None
    C: float | None
    loss: LossName | None
    l2: float | None
    l1: float | None
