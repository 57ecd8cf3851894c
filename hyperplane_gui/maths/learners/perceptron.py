"""The perceptron: on a mistake, w ← w + η·y·x and b ← b + η·y."""

from operator import attrgetter

from hyperplane_gui.maths.learners import perceptron_captions
from hyperplane_gui.maths.learners.learner import Learner, Loss, Online
from hyperplane_gui.maths.training import perceptron
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.settings import Settings


def perceptron_loss(settings: Settings) -> Loss:
    return Loss("Perceptron loss", attrgetter("perceptron_loss"), name="perceptron")


def _rule(settings: Settings) -> str:
    b = "  and  b ← b + η·y" if settings.bias else ""
    return f"On each mistake:  w ← w + η·y·x{b}"


LEARNER = Learner[OnlineRun](
    key="perceptron",
    title="Perceptron",
    short_title="Perceptron",
    options=frozenset({"start", "rate", "ties", "order", "max_passes"}),
    loss=perceptron_loss,
    begin=OnlineRun.begin,
    extend=perceptron.extend,
    is_quick=perceptron.is_quick,
    online=Online(perceptron.pick, perceptron_captions.visit_caption),
    mistake_driven=True,
    rule=_rule,
    update_caption=perceptron_captions.update_caption,
    verdict=perceptron_captions.verdict,
    verdict_quotes=perceptron_captions.verdict_quotes,
    caveat=perceptron_captions.caveat,
)
