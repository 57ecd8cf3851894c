import json

import pytest

from hyperplane_gui.cli import main

STATES = "0,0,0\n3,3,1\n2,2,0\n1,1,-1\n0,0,-2\n3,3,-1\n2,2,-2\n1,1,-3\n"
ROWS = [line.split(",") for line in STATES.split()]


@pytest.fixture
def check(hyperplane, tmp_path):
    (tmp_path / "a.csv").write_text("x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n")

    def run(steps, *flags):
        (tmp_path / "steps.csv").write_text(steps, encoding="utf-8")
        return main(["check", "a.csv", "steps.csv", *flags]), hyperplane.capsys.readouterr()

    return run


def table(header, line):
    return "\n".join([header, *(line.format(*row, k=k) for k, row in enumerate(ROWS))])


@pytest.mark.parametrize(
    "steps",
    [
        STATES,
        STATES.partition("\n")[2],
        STATES.replace(",", " ").replace("-", "−"),
        table("epoch,bias,w_2,w_1,errors", "{k},{2},{1},{0},9"),
        table("w0;w1;w2", "{2};{0},0;{1},0"),
        table("w0,w1,b", "{0},{1},{2}"),
        table(",0,1,2", "{k},{0},{1},{2}"),
        table("0,1,2", "{0},{1},{2}"),
        table("step,height,width,offset", "{k},{0},{1},{2}"),
    ],
)
def test_right_steps_pass_in_any_layout(check, steps):
    status, (out, err) = check(steps, "--ties", "mistake", "--json")
    assert (status, err) == (0, "")
    assert (json.loads(out)["ok"], json.loads(out)["update"]) == (True, None)


@pytest.mark.parametrize("flags", ["", "--no-bias --max-passes 3", "--map poly2 --rate 0.1"])
def test_the_programs_own_table_passes(hyperplane, flags):
    hyperplane.text(f"train homework.csv --steps own.csv {flags}")
    assert hyperplane.json(f"check homework.csv own.csv {flags}")["ok"]


def test_a_slip_is_status_1_with_the_flag_that_allows_it(check):
    status, (out, _) = check(STATES)
    assert status == 1
    assert "Update 1 differs" in out
    assert "w ← (0, 0) + 1 · (-1) · (1, 1) = (-1, -1)" in out
    assert "--ties mistake" in out
    found = json.loads(check(STATES, "--json")[1].out)
    assert (found["update"], found["slips"], found["expected"]) == (1, ["ties"], [-1, -1, -1])


def test_a_single_row_is_a_path(check):
    assert json.loads(check("3,3,1\n", "--ties", "mistake", "--json")[1].out)["update"] == 2


@pytest.mark.parametrize(
    ("steps", "cause"),
    [("w1,w2,b\n0,0,0\n3,,1\n", "Line 3"), ("w1,b\n0,0\n1,1\n", "need 3"), ("", "empty")],
)
def test_bad_steps_are_status_2(check, steps, cause):
    status, (_, err) = check(steps)
    assert status == 2
    assert cause in err
