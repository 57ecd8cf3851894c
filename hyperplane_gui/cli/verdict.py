"""A finished run's verdict, with advice about flags."""

from contextlib import suppress

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classes.separability import decide_any
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.separability.decision import decide, widest_margin
from hyperplane_gui.maths.terms.search import find_lift
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.remedies import Remedies, needs_remedies, remedies
from hyperplane_gui.model.text.run_captions import verdict


def verdict_lines(run: Run, known: Remedies | None = None) -> list[str]:
    """How a finished run ended, as the window says it, with any advice about flags."""
    learner, separability = learner_of(run.settings), None
    quoted = learner.verdict_quotes(run)
    # If separability cannot be decided, the verdict does without it.
    with suppress(InputError):
        if quoted == "mistake_bound":
            separability = decide(run.samples, run.settings.bias)
        elif quoted == "separability" and run.settings.multiclass:
            separability = decide_any(run.samples, run.settings.bias)
        elif quoted == "separability":
            separability = widest_margin(run.samples, run.settings.bias)
    caption = verdict(run, separability)
    lines = [caption.headline, *caption.lines]
    if caption.aside:
        lines.append(f"{caption.aside} To count 0 as a mistake, use --ties mistake.")
    if needs_remedies(run):
        lines += _advice(known or remedies(run), pocket=not run.settings.multiclass)
        inseparable = run.outcome == "cycle" or (separability and not separability.separable)
        if inseparable and not run.settings.kernel:
            lines += _lift_advice(run.samples, run.settings.bias)
    return lines


def _lift_advice(samples: Samples, bias: bool) -> list[str]:
    """A line for samples that are not separable, if a feature map would help."""
    preset, separates = find_lift(samples, bias)
    gain = "makes these data separable" if separates else "fits these data much better"
    return [f'A feature map {gain}: --map "{preset.text}".'] if preset else []


def _advice(found: Remedies, pocket: bool) -> list[str]:
    lines = []
    if best := found.best:
        when = f"after update {best.update:,}" if best.update else "at the start"
        line = f"The best weights seen, {when}, make {count(best.mistakes, 'mistake')}."
        lines.append(f"{line} --learner pocket keeps the best." if pocket else line)
    learner = found.learner
    lines.append(f"{learner.title} can finish on these data: --learner {learner.key}.")
    if found.standardizing_helps:
        lines.append("It does better on standardised features. Try --standardize.")
    return lines
