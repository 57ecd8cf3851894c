"""What every learner must do, and that a new one needs only its record and a line in the dict."""

import pkgutil
import subprocess
import sys
from dataclasses import MISSING, fields, replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui import InputError, train
from hyperplane_gui.errors import Cancelled
from hyperplane_gui.files.scenes.scene_file import load_scene
from hyperplane_gui.maths import learners
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.learners.captions import Caption, weight_changes
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.learners.runs import begin, curve, extend, start_weights
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.text.run_captions import verdict, visit_caption
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.plots.engine.marks import Text
from tests.journeys.trainee import EXAMPLE_A, open_train_tab, preset, press, select, strip_words

SEPARABLE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
NOISY = [(0, 1), (1, 3), (2, 0), (3, 2), (4, 1), (2, 2), (1, 1)], [-1, -1, -1, 1, 1, -1, 1]
OTHER_VALUES = {
    "start": Weights.of([1, -2], 0.5),
    "rate": 0.25,
    "ties": "negative",
    "order": "shuffle",
    "max_passes": 1,
    "C": 0.01,
    "loss": "hinge",
    "l2": 0.5,
    "l1": 0.05,
}
"""For each option, a value that changes a run from zero on `NOISY` or on `SEPARABLE`."""


def _go_to_the_mean(run, updates, progress):
    progress(0.0)
    x, y = run.samples.x, run.samples.y
    mean = np.append(y @ x, y.sum() if run.settings.bias else 0) / len(y)
    history = np.array([run.start.vector, run.rate * mean])
    return replace(run, history=history, outcome="converged")


TOY = Learner(
    key="mean",
    title="Signed mean",
    short_title="Mean",
    options=frozenset({"rate"}),
    loss=lambda settings: Loss("Hinge loss", lambda found: float(found.slack.sum())),
    begin=PathRun.begin,
    extend=_go_to_the_mean,
    rule=lambda settings: "It takes η times the mean of y·x.",
    update_caption=lambda run, step: Caption("It takes the mean.", weight_changes(run, step)),
    verdict=lambda run, separability: Caption("That is the mean."),
)


@pytest.fixture(params=[*LEARNERS.values(), TOY], ids=lambda learner: learner.key)
def learner(request, monkeypatch):
    monkeypatch.setitem(LEARNERS, request.param.key, request.param)
    return request.param


@pytest.mark.parametrize("data", [SEPARABLE, NOISY])
@pytest.mark.parametrize("bias", [True, False])
def test_it_keeps_the_protocol(learner, data, bias):
    whole = train(*data, learner=learner.key, bias=bias, max_passes=8)
    run = first = begin(whole.samples, whole.settings, whole.start)
    while run.outcome is None:
        run = extend(run, run.updates + 1)
    assert (first.updates, first.outcome, first.weights) == (0, None, whole.start)
    assert (list(run.steps()), run.outcome) == (list(whole.steps()), whole.outcome)
    path = run.path(np.arange(run.updates + 1))
    assert path.tolist() == [list(run.start.values), *(list(s.after.values) for s in run.steps())]
    assert bias or not path[:, -1].any()
    assert all((step.sample is not None) == bool(learner.online) for step in run.steps())
    loss = learner.loss(run.settings)
    assert curve(run, "loss")[1][-1] == loss.of(run.assess(run.at(run.updates)))
    if learner.mistake_driven:
        assert (run.outcome == "converged") == (run.mistakes == 0)


@pytest.mark.parametrize("data", [SEPARABLE, NOISY])
@pytest.mark.parametrize("bias", [True, False])
def test_it_has_words_that_fit_the_training_bar(learner, data, bias):
    run = train(*data, learner=learner.key, bias=bias, max_passes=8)
    captions = [visit_caption(run, v) for v in range(run.visits + 1)]
    captions += [verdict(run, None), verdict(run, decide(run.samples, bias))]
    for caption in [*captions, Caption(learner.rule(run.settings))]:
        assert len(caption.lines) <= 2
        assert all(0 < len(line) <= 100 for line in [caption.headline, *caption.lines])
    assert learner.answer_name(run, "Title").startswith("Title")


@pytest.mark.parametrize("y", [1, -1])
def test_with_one_class_it_gives_finite_weights_or_a_reason(learner, y):
    try:
        run = train(SEPARABLE[0], [y] * 3, learner=learner.key, max_passes=8)
    except InputError as error:
        reason = str(error)
    else:
        reason = verdict(run, None).headline
        assert np.isfinite(run.weights.vector).all()
    assert reason


@pytest.mark.parametrize("option", OTHER_VALUES)
def test_its_answer_depends_on_the_options_that_it_lists_and_no_others(learner, option):
    def answers(**changes):
        settings = {"learner": learner.key, "start": "zero", "max_passes": 8} | changes
        settings |= {"loss": "perceptron"} if option == "ties" else {}
        # Not through `train`, which refuses a penalty that the window merely keeps.
        chosen = Settings(**settings)
        start = start_weights(chosen, Weights.zero(2))
        runs = [extend(begin(Samples.of(*data), chosen, start)) for data in (SEPARABLE, NOISY)]
        return [[step.after for step in run.steps()] for run in runs]

    changed = answers(**{option: OTHER_VALUES[option]}) != answers()
    assert changed == (option in learner.options)


def test_it_can_be_cancelled(learner):
    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        extend(begin(Samples.of(*NOISY), Settings(learner.key), Weights.zero(2)), None, cancel)


def test_it_ends_at_once_on_no_samples(learner):
    run = train(np.zeros((0, 2)), [], learner=learner.key, start="zero")
    assert (run.outcome, run.updates, run.passes) == ("converged", 0, 0)
    assert run.weights == Weights.zero(2)
    assert curve(run, "loss")[1].tolist() == [0]


def test_the_command_line_and_its_saved_scene_give_pythons_run(learner, hyperplane):
    np.savetxt("noisy.csv", np.column_stack(NOISY), "%d", ",", header="a,b,y", comments="")
    run = train(*NOISY, learner=learner.key, seed=3, rate=0.5, max_passes=8)
    flags = f"--learner {learner.key} --seed 3 --rate 0.5 --max-passes 8"
    facts = hyperplane.json(f"train noisy.csv {flags} --save run.hyperplane")
    assert (facts["learner"], facts["outcome"]) == (learner.key, run.outcome)
    assert (facts["w"], facts["b"], facts["updates"]) == (run.w.tolist(), run.b, run.updates)
    state = state_of(load_scene(Path("run.hyperplane")))
    assert list(state.playhead.run.steps()) == list(run.steps())
    assert (state.scene.weights, state.scene.settings.learner) == (run.weights, learner.key)
    said = verdict(run, decide(run.samples))
    ending = "\n".join([said.headline, *said.lines]).replace("−", "-")
    assert ending in hyperplane.text(f"train noisy.csv {flags}")


def test_the_window_offers_it_shows_its_options_and_trains_it(learner, open_window):
    hand = open_train_tab(open_window(preset(EXAMPLE_A)))
    select(hand, "learner", learner.title)
    assert hand.window.commands.actions[f"learner_{learner.key}"].isChecked()
    controls = {name: "penalty" if name in ("l2", "l1") else name for name in OTHER_VALUES}
    shown = {name for name, control in controls.items() if hand.find(control).isVisible()}
    assert shown == learner.options_in_use(hand.scene.settings)
    assert hand.find("unit").isVisible() == bool(learner.online)
    assert learner.rule(hand.scene.settings) in strip_words(hand)
    press(hand, "End")
    run = train(*SEPARABLE, learner=learner.key, start="zero", ties="mistake")
    assert hand.scene.weights == run.weights
    assert hand.text("headline") == verdict(run, None).headline
    assert hand.context.store.theme.colours.named(learner.colour).isValid()
    assert hand.find("timeline_pane").isVisible() != learner.direct
    if learner.direct:
        return
    if hand.state.display.curve != "loss":
        hand.push("curve_link")
    hand.settle()
    (title,) = hand.drawn(hand.find("timeline_pane"), "title", Text)
    assert title.text.startswith(learner.loss(Settings()).title)


def test_every_learner_in_the_package_is_listed_under_a_key_of_its_own():
    names = [module.name for module in pkgutil.iter_modules(learners.__path__)]
    modules = [import_module(f"{learners.__name__}.{name}") for name in names]
    written = [module.LEARNER.key for module in modules if hasattr(module, "LEARNER")]
    assert sorted(written) == sorted([*LEARNERS, *learners.KERNEL_LEARNERS])


@pytest.mark.parametrize("part", [f.name for f in fields(Learner) if f.default is MISSING])
def test_a_learner_with_a_part_missing_is_refused(part):
    with pytest.raises(TypeError, match=part):
        Learner(**{name: value for name, value in vars(TOY).items() if name != part})


def test_a_learner_with_an_unknown_option_is_refused():
    with pytest.raises(ValueError, match="momentum"):
        replace(TOY, options=frozenset({"momentum"}))


def test_a_learner_that_never_gets_anywhere_is_reported(monkeypatch):
    monkeypatch.setitem(LEARNERS, "mean", replace(TOY, extend=lambda run, updates, progress: run))
    with pytest.raises(RuntimeError, match="without an outcome"):
        train(*SEPARABLE, learner="mean")


def test_an_unknown_name_is_refused_everywhere(hyperplane):
    with pytest.raises(InputError, match="not 'mean'"):
        train(*SEPARABLE, learner="mean")
    assert "mean" in hyperplane.refusal("train and.csv --learner mean")
    hyperplane.text("train and.csv --learner svm --save and.hyperplane")
    scene = Path("and.hyperplane")
    scene.write_text(scene.read_text("utf-8").replace('"svm"', '"mean"'), "utf-8")
    assert "not 'mean'" in hyperplane.refusal("train and.hyperplane")


def test_help_lists_the_learners_and_imports_no_heavy_library():
    code = """
import sys
from hyperplane_gui.cli import main
main(["train", "--help"])
print({"scipy", "clarabel", "numba", "PySide6"} & set(sys.modules))
"""
    root = Path(__file__).parents[1]
    said = subprocess.check_output([sys.executable, "-c", code], cwd=root, encoding="utf-8")
    assert "{" + ",".join(LEARNERS) + "}" in said
    assert said.endswith("set()\n")
