"""Runs `hyperplane` in this process."""

import json
import shlex
from pathlib import Path

import pytest

from hyperplane_gui.cli import main

RESOURCES = Path(__file__).parents[1] / "resources"


class CommandLine:
    def __init__(self, capsys):
        self.capsys = capsys

    def text(self, line):
        status = main(shlex.split(line))
        out, err = self.capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    def json(self, line):
        return json.loads(self.text(f"{line} --json"), parse_constant=pytest.fail)

    def refusal(self, line):
        status = main(shlex.split(line))
        out, err = self.capsys.readouterr()
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err
