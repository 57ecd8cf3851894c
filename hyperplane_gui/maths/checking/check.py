"""Find the first update at which a path leaves the textbook perceptron, and the slip behind it."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.checking.finding import Finding
from hyperplane_gui.maths.checking.following import Agreement, Rule, WrittenPath, follow
from hyperplane_gui.maths.checking.rounding import allowances
from hyperplane_gui.maths.checking.slips import (
    ANY_ORDER,
    BIAS_FIRST,
    Slip,
    conventions,
    known_slips,
)
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of, perceptron
from hyperplane_gui.maths.learners.captions import DIGITS, weights_phrase
from hyperplane_gui.maths.learners.given import GivenRun, given_settings
from hyperplane_gui.maths.learners.perceptron_captions import update_caption
from hyperplane_gui.maths.learners.runs import replay
from hyperplane_gui.maths.notation import count, label, number
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import DEFAULT_RATE, Settings

_FITTED_UPDATES = 100


def can_check(settings: Settings) -> bool:
    return learner_of(settings) is perceptron.LEARNER


def given_run(
    samples: Samples,
    settings: Settings,
    rows: Floats,
    start: Weights | None = None,
    progress: Progress = no_progress,
) -> GivenRun:
    """`rows` (k, n + 1) as a run, checked if the `settings` are a two-class perceptron's.

    A row may follow each update or each visit, and the first may be the start or not.
    With no `start` it is the first row, unless the rows make more sense as coming after zero.
    """
    if not len(samples):
        raise InputError("There are no samples to try these steps on.")
    if not can_check(settings):
        history = _changes(rows if start is None else np.vstack([start.vector, rows]))
        return _run(samples, settings, history, None)
    if start:
        starts = [start.vector]
    else:
        starts = [np.zeros(rows.shape[1]), rows[0]] if rows[0].any() else [rows[0]]
    readings = [_Checker(samples, settings, _written(rows, one), progress) for one in starts]
    findings = [(reading.finding(), reading.path.rows) for reading in readings]

    def merit(reading: tuple[Finding, Floats]) -> tuple[bool, bool, int, int]:
        found, history = reading
        explained = bool(found.slips) and len(history) > 2
        return found.ok, explained, found.agreed, len(history) * (1 if explained else -1)

    finding, history = max(findings, key=merit)
    return _run(samples, settings, history, finding)


def _run(samples: Samples, settings: Settings, history: Floats, found: Finding | None) -> GivenRun:
    start = Weights.from_vector(history[0])
    run = GivenRun(samples, given_settings(settings), start, history=history, finding=found)
    return replace(run, outcome="limit" if run.mistakes else "converged")


def _changes(rows: Floats) -> Floats:
    """`rows` without those that repeat the row before."""
    changes: Floats = rows[np.append(True, (rows[1:] != rows[:-1]).any(axis=1))]
    return changes


def _written(rows: Floats, start: Floats) -> WrittenPath:
    rows = _changes(rows)
    allowed = allowances(rows)
    # A first row that is the start, rounded, is no update. After zero, any other row is one.
    is_start = (np.abs(rows[0] - start) <= allowed[0] * start.any()).all()
    kept = slice(int(is_start), None)
    return WrittenPath(np.vstack([start, rows[kept]]), np.vstack([allowed[0], allowed[kept]]))


class _Checker:
    def __init__(
        self, samples: Samples, settings: Settings, path: WrittenPath, progress: Progress
    ) -> None:
        self._samples, self._settings, self.path, self._progress = samples, settings, path, progress
        self._start, self._length = Weights.from_vector(path.rows[0]), len(path.rows) - 1
        rate = float(settings.rate or DEFAULT_RATE)
        self._book = Rule(
            rate,
            rate * settings.bias,
            settings.ties,
            settings.order,
            settings.max_passes,
            settings.seed,
        )

    def finding(self) -> Finding:
        book = self._follow(self._book)
        agreed = len(book.samples)
        right = Finding(self._start, tuple(book.samples), agreed)
        if agreed == self._length and (not book.following or self._has_cycled(book.updates)):
            return right
        slips, samples = self._explanations(book)
        if not slips:
            slips, samples = self._under_other_conventions() or (slips, samples)
        found = Weights.from_vector(self.path.rows[agreed + 1]) if agreed < self._length else None
        run, step = PathRun.begin(self._samples, self._settings, self._start), book.following
        shown = (
            replace(run, settings=replace(run.settings, bias=True)) if found and found.b else run
        )
        on = f", on sample {samples[agreed] + 1:,}" if agreed < len(samples) else ""
        return replace(
            right,
            samples=tuple(samples),
            update=book.updates + 1,
            headline=self._headline(book, found is not None),
            arithmetic=update_caption(run, step).lines if step else (),
            expected=step.after if step else None,
            found=found,
            yours=f"Yours{on}: {weights_phrase(shown, found)}" if found else "",
            slips=tuple(slips),
        )

    def _headline(self, book: Agreement, goes_on: bool) -> str:
        update, step = f"Update {book.updates + 1:,}", book.following
        if step is None or step.sample is None:
            last = Weights.from_vector(self.path.rows[len(book.samples)])
            wrong = PathRun.begin(self._samples, self._settings, last).mistakes
            why = "the pass limit is reached" if wrong else "every sample is right already"
            return f"{update} is one too many: {why}."
        return (
            f"{update} {'differs' if goes_on else 'is missing'}: the textbook's is on sample "
            f"{step.sample + 1:,} ({label(self._samples.y[step.sample])}), "
            f"which scores {number(step.score, DIGITS)}."
        )

    def _explanations(self, book: Agreement) -> tuple[list[Slip], list[int]]:
        """The slips that make the whole path, and the samples of the first one's updates."""
        stops = len(book.samples) == self._length
        fitting: list[tuple[Slip, Agreement]] = []
        tried = {self._book}
        for slip, rule in known_slips(self._book, self._samples.features, self._ratios()):
            if rule not in tried and len((faulty := self._follow(rule)).samples) == self._length:
                fitting.append((slip, faulty))
            tried.add(rule)
        # A faulty run may never end, and be cut short. One that ends with the path explains more.
        ending = [(slip, faulty) for slip, faulty in fitting if not faulty.following]
        fitting = ending if ending or stops else fitting
        slips: dict[str, Slip] = {}
        for slip, _ in fitting:
            slips.setdefault(slip.name, slip)
        if stops:
            return [*slips.values(), self._early_stop(book)], book.samples
        if slips:
            return list(slips.values()), fitting[0][1].samples
        if len((free := self._follow(replace(self._book, order="any"))).samples) == self._length:
            return [ANY_ORDER], free.samples
        turned = WrittenPath(*(np.roll(part, -1, axis=1) for part in self.path))
        if len(follow(self._samples, turned, self._book, self._progress).samples) == self._length:
            return [BIAS_FIRST], book.samples
        return [], book.samples

    def _under_other_conventions(self) -> tuple[list[Slip], list[int]] | None:
        """One slip in a perceptron that also has another book's tie rule or order."""
        for convention, rule in conventions(self._book):
            if rule == self._book or not convention.settings:
                continue
            settings = replace(self._settings, **convention.settings)
            other = _Checker(self._samples, settings, self.path, self._progress)
            slips, samples = other._explanations(other._follow(other._book))
            if slips:
                what = "tie rule" if convention.name == "ties" else "order"
                sentence = f"{slips[0].sentence} It also has another {what}."
                return [Slip(slips[0].name, sentence, convention.settings)], samples
        return None

    def _early_stop(self, book: Agreement) -> Slip:
        if book.passes and book.following and book.following.pass_number > book.passes:
            sentence = f"It stops early, after {count(book.passes, 'pass')}."
            return Slip("stop", sentence, {"max_passes": book.passes})
        return Slip("stop", "It stops early, while a sample is still a mistake.")

    def _ratios(self) -> list[float]:
        """The path as a multiple of the textbook's: by its first update, and by several.

        From zero, η only scales a run, so several give a better estimate from rounded weights.
        """
        run = self._textbook_run(_FITTED_UPDATES)
        updates = np.arange(min(run.updates, self._length, _FITTED_UPDATES) + 1)
        book, own = (rows - rows[0] for rows in (run.path(updates), self.path.rows[updates]))
        pairs = ((book[:end].ravel(), own[:end].ravel()) for end in (2, None))
        return [float(theirs @ ours / (theirs @ theirs)) for theirs, ours in pairs if theirs.any()]

    def _has_cycled(self, updates: int) -> bool:
        """Whether the textbook's run has by then shown that it repeats for ever."""
        run = self._textbook_run(updates + 1)
        return run.outcome == "cycle" and run.updates <= updates

    def _textbook_run(self, updates: int) -> Run:
        start = self._start if self._settings.bias else Weights.of(self._start.w, 0.0)
        return replay(self._samples, self._settings, start, (), updates, self._progress)

    def _follow(self, rule: Rule) -> Agreement:
        return follow(self._samples, self.path, rule, self._progress)
