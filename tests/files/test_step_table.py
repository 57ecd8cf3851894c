import numpy as np
import pytest

from hyperplane_gui import train
from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.files.export.step_table import save_steps, step_header, step_row, step_text


def homework(**settings):
    return train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], start="zero", ties="mistake", **settings)


def test_the_csv_is_the_textbooks_table():
    assert step_text(homework(), "csv").splitlines() == [
        "update,pass,sample,score,w1,w2,b",
        "0,,,,0,0,0",
        "1,1,1,0,3,3,1",
        "2,1,3,7,2,2,0",
        "3,2,3,4,1,1,-1",
        "4,3,3,1,0,0,-2",
        "5,4,1,-2,3,3,-1",
        "6,4,3,5,2,2,-2",
        "7,5,3,2,1,1,-3",
    ]


def test_the_window_and_markdown_show_the_same_cells():
    run = homework(rate=0.1)
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]]
        for line in step_text(run, "markdown").splitlines()
    )
    assert header == step_header(2) == ["update", "pass", "sample", "score", "w₁", "w₂", "b"]
    assert rows == [step_row(run, k) for k in range(8)]
    assert rows[-1] == ["7", "5", "3", "0.2", "0.1", "0.1", "−0.3"]


def test_latex_is_a_whole_tabular_in_ascii():
    text = step_text(homework(rate=1e-9), "latex")
    assert text.isascii()
    assert text.startswith("\\begin{tabular}{rrrrrrr}\n")
    assert text.endswith("& $-3 \\times 10^{-9}$ \\\\\n\\hline\n\\end{tabular}\n")


def test_an_update_on_all_samples_has_no_sample_and_no_score():
    assert step_row(homework(learner="batch"), 1) == ["1", "1", "", "", "6", "5", "1"]


def test_the_csv_keeps_every_digit():
    rng = np.random.default_rng(0)
    run = train(rng.normal(size=(20, 3)), rng.choice([-1, 1], 20), max_passes=5)
    last = step_text(run, "csv").splitlines()[-1].split(",")
    assert tuple(map(float, last[4:])) == run.weights.values


@pytest.mark.parametrize(
    ("name", "format"), [("a.CSV", "csv"), ("a.md", "markdown"), ("a.tex", "latex")]
)
def test_the_suffix_chooses_the_format(tmp_path, name, format):
    save_steps(tmp_path / name, homework())
    assert (tmp_path / name).read_text(encoding="utf-8") == step_text(homework(), format)


def test_a_refused_or_cancelled_table_leaves_no_file(tmp_path):
    def cancel(fraction):
        raise Cancelled

    with pytest.raises(InputError, match=r"\.csv, \.md or \.tex"):
        save_steps(tmp_path / "a.xlsx", homework())
    with pytest.raises(Cancelled):
        save_steps(tmp_path / "a.csv", homework(), cancel)
    assert not list(tmp_path.iterdir())
