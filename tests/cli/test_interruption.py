"""Real processes that are interrupted, cannot write, or find a damaged cache."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
TABLE = ROOT / "resources" / "tables" / "and.csv"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="POSIX signals and devices")

# This says on standard error when Clarabel begins, so that the signal arrives during the solve.
ANNOUNCING = """
import sys, clarabel
real = clarabel.DefaultSolver
def announced(*arguments):
    solver = real(*arguments)
    print("solving", file=sys.stderr, flush=True)
    return solver
clarabel.DefaultSolver = announced
"""
COMMAND = """
from hyperplane_gui.cli import main
sys.exit(main(["train", sys.argv[1], "--learner", "svm"]))
"""
PYTHON_CALLER = """
import numpy as np, hyperplane_gui
table = np.loadtxt(sys.argv[1], delimiter=",")
try:
    hyperplane_gui.train(table[:, :-1], table[:, -1], learner="svm")
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize("program", [COMMAND, PYTHON_CALLER], ids=["command", "python"])
def test_ctrl_c_stops_a_soft_margin(program, tmp_path):
    rng = np.random.default_rng(0)
    table = np.c_[rng.normal(size=(1500, 150)), rng.choice([-1, 1], 1500)]
    np.savetxt(tmp_path / "noise.csv", table, "%.4f", ",")
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING + program, tmp_path / "noise.csv"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline() == b"solving\n"
        time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 130


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "unbuffered"),
    [
        (["--help"], ""),
        (["--help"], "1"),
        (["--version"], ""),
        (["inspect", TABLE], ""),
        (["train", TABLE, "--json"], ""),
        (["render", TABLE, "-o", "and.png"], ""),
    ],
)
def test_a_full_disk_on_standard_output_gets_one_message(arguments, unbuffered, tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, ROOT / "main.py", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            stdout=full,
            stderr=subprocess.PIPE,
        )
    message = b"hyperplane: Cannot write to standard output: No space left on device.\n"
    assert (done.returncode, done.stderr) == (2, message)


LARGE_RUN = """
from hyperplane_gui import train
from hyperplane_gui.maths.training.loop import LOOP
loop = LOOP.compiled
run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], start="zero", ties="mistake")
print(run.updates, "loaded" if loop.stats.cache_hits else "compiled")
"""


def test_a_damaged_numba_cache_heals(tmp_path):
    def large_run():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-c", LARGE_RUN]
        return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()

    assert large_run() == ["7", "compiled"]
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert large_run() == ["7", "compiled"]
    # Zeros in the machine code leave the file readable as a pickle.
    (code,) = tmp_path.rglob("*.nbc")
    content = code.read_bytes()
    code.write_bytes(content[:500] + bytes(2000) + content[2500:])
    assert large_run() == ["7", "compiled"]
    assert large_run() == ["7", "loaded"]
