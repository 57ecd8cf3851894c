import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hyperplane_gui.cli import main

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("command", ["", "inspect", "train", "render"])
def test_help(hyperplane, command):
    assert hyperplane.text(f"{command} --help").startswith(f"usage: hyperplane {command}")


def test_the_version_is_the_packages(hyperplane):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert hyperplane.text("--version") == f"Hyperplane {project['version']}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trian", "no file or command “trian”"),
        ("--label y", "no FILE was given"),
        ("train", "required: FILE"),
        ("train missing.csv", "missing.csv"),
        ("train and.csv --fast", "unrecognized arguments: --fast"),
        ("train and.csv --ties never", "invalid choice"),
        ("train and.csv --rate -1e-3", "above 0"),
        ("train and.csv --rate nan", "finite"),
        ("train and.csv --max-passes 0", "at least 1"),
        ("train and.csv --seed -1", "at least 0"),
        ("train and.csv --start ones", "--start takes zero, random or finite numbers"),
        ("train and.csv --start 1,2", "--start needs 3 numbers, not 2"),
        ("train and.csv --start 1,2,3 --no-bias", "--start needs 2 numbers, not 3"),
        ("train and.csv --steps out.xlsx", ".csv, .md or .tex"),
        ("train and.csv --steps nowhere/out.csv", "folder does not exist"),
        ("train and.csv --save out.json", "ends in .hyperplane"),
        ("inspect and.csv --weights 1,nan,2", "finite"),
        ("inspect and.csv --weights ''", "numbers with commas"),
        ("inspect and.csv --label z", "no column"),
        ("inspect homework.hyperplane --features 1", "is a saved scene"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(hyperplane, line, cause):
    assert cause in hyperplane.refusal(line)


def test_the_window_reads_a_bare_file_itself(hyperplane, opened):
    hyperplane.text("and.csv")
    assert opened.source == Path("and.csv")
    hyperplane.text("")
    assert opened.source is None


def test_flags_give_the_window_a_ready_document(hyperplane, opened):
    hyperplane.text("--weights -3,-5,-2 and.csv --positive 0")
    assert opened.source.scene.weights.values == (-3, -5, -2)
    assert (opened.source.scene.problem.positives, opened.path) == (3, Path("and.csv"))
    hyperplane.text("homework.hyperplane --weights 1,2,3")
    assert (opened.source.bookmark, opened.path) == (None, Path("homework.hyperplane"))


def test_ctrl_c_is_quiet(hyperplane, monkeypatch, capsys):
    def interrupt(path, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("hyperplane_gui.files.tables.read_table", interrupt)
    assert main(["train", "and.csv"]) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(os.name != "posix", reason="POSIX pipes")
def test_a_closed_pipe_is_quiet(hyperplane):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "main.py", "train", "and.csv"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_inspect_and_train_import_no_qt():
    program = (
        "import sys\n"
        "from hyperplane_gui.cli import main\n"
        "for command in 'inspect', 'train':\n"
        "    assert main([command, 'resources/tables/and.csv']) == 0\n"
        "assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True, capture_output=True)
