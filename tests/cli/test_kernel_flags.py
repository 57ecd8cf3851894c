from pathlib import Path

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import hyperplane_gui
from hyperplane_gui.files.export.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.files.scenes.scene_file import load_scene

XOR = "-1,-1,-1\n-1,1,1\n1,-1,1\n1,1,-1\n"
RNG = np.random.default_rng(0)
X = RNG.normal(size=(60, 3)) * (1, 10, 100) + 5
Y = np.where(np.abs(X[:, 0] - 5) + 0.3 * RNG.normal(size=60) > 0.7, 1, -1)


@pytest.fixture(autouse=True)
def tables(hyperplane):
    Path("xor.csv").write_text(XOR)
    np.savetxt("wide.csv", np.column_stack([X, Y]), delimiter=",")


def test_json_has_alpha_and_no_w(hyperplane):
    facts = hyperplane.json("train xor.csv --kernel poly --learner svm")
    assert facts["alpha"] == pytest.approx([1 / 8] * 4)
    assert (facts["w"], facts["b"], facts["mistakes"]) == (None, 0, 0)


def test_inspect_decides_separability_with_the_kernel(hyperplane):
    assert hyperplane.json("inspect xor.csv --kernel poly")["max_margin"] == pytest.approx(2**0.5)
    assert not hyperplane.json("inspect xor.csv --kernel poly --degree 1")["separable"]


def test_the_step_table_lists_alpha(hyperplane):
    hyperplane.json("train xor.csv --kernel poly --ties mistake --no-bias --rate 0.1 --steps s.csv")
    header, *_, last = Path("s.csv").read_text("utf-8").splitlines()
    assert header == "update,pass,sample,score,alpha1,alpha2,alpha3,alpha4,b"
    assert last.split(",")[4:] == ["1", "1", "1", "1", "0"]


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_standardising_comes_before_the_kernel_everywhere(hyperplane, kernel):
    scaler, others = StandardScaler().fit(X), X[::-1] * 1.01
    svc = SVC(kernel=kernel, degree=2, gamma=0.5, coef0=1, C=3, tol=1e-9).fit(
        scaler.transform(X), Y
    )
    wanted = svc.decision_function(scaler.transform(others))
    flags = f"--standardize --kernel {kernel} --gamma 0.5 --learner svm --C 3"
    hyperplane.json(f"train wide.csv {flags} --save s.hyperplane")
    program = {}
    exec(numpy_snippet(load_scene(Path("s.hyperplane")).scene), program)
    assert program["kernel"](others) @ program["w"] + program["b"] == pytest.approx(
        wanted, abs=1e-3
    )
    assert (program["predict"](others) == np.sign(wanted)).all()
    run = hyperplane_gui.train(X, Y, standardize=True, kernel=kernel, gamma=0.5, learner="svm", C=3)
    assert run.w is None
    assert run.decision_function(others) == pytest.approx(wanted, abs=1e-3)
    assert run.alpha[svc.support_] == pytest.approx(np.abs(svc.dual_coef_[0]), abs=1e-3)


def test_held_out_samples_are_scored_but_are_no_centres(hyperplane):
    flags = "--standardize --kernel rbf --learner svm --C 3 --hold-out 0.25 --save s.hyperplane"
    facts, scene = (
        hyperplane.json(f"train wide.csv {flags}"),
        load_scene(Path("s.hyperplane")).scene,
    )
    scaler, test = StandardScaler().fit(scene.inputs.x), scene.held_out.inputs
    svc = SVC(gamma=1, C=3).fit(scaler.transform(scene.inputs.x), scene.inputs.y)
    assert len(facts["alpha"]) == 45
    assert facts["test_mistakes"] == (svc.predict(scaler.transform(test.x)) != test.y).sum()
    assert scene.held_out.assess().norm == scene.assess().norm


def test_the_equation_lists_the_samples_that_count(hyperplane):
    Path("two.csv").write_text("0,1\n2,-1\n3,-1\n")
    hyperplane.json("train two.csv --kernel poly --ties mistake --no-bias --save s.hyperplane")
    scene = load_scene(Path("s.hyperplane")).scene
    assert equation_text(scene) == "2 K((0), x) − K((2), x) = 0 where K(x, x′) = (x·x′ + 1)²"
    assert equation_latex(scene).endswith(r"\text{where}\ K(x, x') = (x \cdot x' + 1)^{2}")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--kernel rbf --start random", "starts at zero"),
        ("--kernel rbf --learner logistic", "no kernel form"),
        ("--kernel rbf --map poly2", "one or the other"),
        ("--kernel rbf --gamma -1", "γ must be"),
        ("--gamma 2", "belongs to a kernel"),
    ],
)
def test_refusals(hyperplane, flags, message):
    assert message in hyperplane.refusal(f"train xor.csv {flags}")
