"""What an edit must keep of a scene with three or more classes."""

from functools import partial

import pytest

from hyperplane_gui.model import held_out
from hyperplane_gui.model.columns import add_column, remove_column
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.edits import set_settings
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.standardize import standardized


@pytest.mark.parametrize(
    "edit",
    [standardized, add_column, partial(remove_column, column=0), partial(with_terms, text="poly2")],
)
def test_a_typed_start_follows_the_features_as_the_weights_do(edit):
    scene = EXAMPLES["Three clouds"]()
    changed = edit(set_settings(scene, start=scene.all_weights))
    assert changed.all_weights != scene.all_weights
    assert changed.settings.start == changed.all_weights


def test_test_samples_leave_the_training_samples_so_that_a_run_goes_on():
    scene = EXAMPLES["Three clouds"]()
    before, dataset = scene.all_samples, scene.dataset
    rows = held_out.TestRows(dataset.x[:3] + 1, dataset.labels[:3], "test.csv")
    assert held_out.with_split(scene, held_out.with_test(dataset, rows)).all_samples is before
