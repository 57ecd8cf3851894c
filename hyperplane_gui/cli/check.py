"""`hyperplane check`: compare someone's own steps with the textbook perceptron's."""

from argparse import Namespace

from hyperplane_gui.cli.report import print_json
from hyperplane_gui.cli.source import is_table, read_source, scene_options
from hyperplane_gui.files.steps import step_values
from hyperplane_gui.files.tables import read_table
from hyperplane_gui.model.own_path import check_path

_DIFFERS = 1


def run(arguments: Namespace) -> int:
    source = read_source(arguments)
    values = step_values(read_table(arguments.steps))
    found = check_path(source.slide, values, scene_options(arguments), is_table(arguments))
    if arguments.json:
        facts = {
            "ok": found.ok,
            "update": found.update,
            "cause": found.cause,
            "slips": [slip.name for slip in found.slips],
            "start": list(found.start.values),
            "expected": found.expected and list(found.expected.values),
            "found": found.found and list(found.found.values),
            "arithmetic": list(found.arithmetic),
        }
        print_json([facts], source.notes)
    else:
        flags = [_flag(*one) for slip in found.slips[:1] for one in slip.settings.items()]
        advice = [f"If that is meant, check with {flag}." for flag in flags if flag]
        print("\n".join([*source.notes, str(found), *advice]).replace("−", "-"))
    return 0 if found.ok else _DIFFERS


def _flag(name: str, value: object) -> str:
    return "" if isinstance(value, bool) else f"--{name.replace('_', '-')} {value}"
