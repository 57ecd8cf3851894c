"""Finds a score of exactly 0 that the tie rule let pass, where another rule would have updated."""

from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import Run, Visit

_MOST_UPDATES = 50
_MOST_VALUES = 200_000
"""Each update searched scores every sample, so a search of large data covers fewer updates."""


def first_passed_tie(run: Run, done: int, until: int) -> Visit | None:
    """The first such visit from done + 1 to `until`, looking no further than 50 updates on."""
    if not isinstance(run, OnlineRun) or run.settings.ties == "mistake" or done >= until:
        return None
    if run.settings.multiclass:
        return None
    first = run.log.updates_by(done)
    searched = min(_MOST_UPDATES, _MOST_VALUES // run.samples.x.size)
    for k in range(first, min(first + searched, run.log.updates_by(until - 1)) + 1):
        last_update = run.visit_of(k)
        start = max(done, last_update)
        end = min(until, run.visit_of(k + 1) - 1) if k < run.updates else until
        if start >= end:
            continue
        assessment = run.assess(run.at(k))
        tied = assessment.scores == 0
        if tied.any():
            passed = (tied & ~assessment.wrong)[run.order.samples(start, end, last_update)]
            if passed.any():
                return run.visit(start + 1 + int(passed.argmax()))
    return None
