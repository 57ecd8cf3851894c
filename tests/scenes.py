"""Scenes for tests."""

from dataclasses import replace

from hyperplane_gui import train
from hyperplane_gui.model.dataset import Dataset


def run_of(x, y, **keywords):
    """The `Run` that `train` makes, as the rest of the program holds it."""
    return train(x, y, **keywords)._run


def with_data(scene, samples=None, names=None):
    """`scene` on a new data set, with other samples or other names."""
    samples = scene.problem if samples is None else samples
    return replace(scene, dataset=Dataset.of(samples, names or scene.names))


def assert_same_scene(found, wanted):
    """Equal to the last bit, although each has a data set of its own."""
    assert found.dataset.x.shape == wanted.dataset.x.shape
    assert found.dataset.x.tobytes() == wanted.dataset.x.tobytes()
    assert found.dataset.labels.tobytes() == wanted.dataset.labels.tobytes()
    assert found.names == wanted.names
    assert replace(found, dataset=wanted.dataset) == wanted


def assert_same_document(found, wanted):
    assert_same_scene(found.scene, wanted.scene)
    assert replace(found, scene=wanted.scene) == wanted
