import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.datasets.arrays import from_arrays


@pytest.mark.parametrize(
    ("y", "signs", "positive"),
    [
        ([1, -1, 1], [1, -1, 1], "1"),
        ([2, 10, 2], [-1, 1, -1], "10"),
        ([False, True, True], [-1, 1, 1], "True"),
        (["yes", "no", "no"], [1, -1, -1], "yes"),
        (["None", "Some", "None"], [-1, 1, -1], "Some"),
        (["A", "a", "A"], [-1, 1, -1], "a"),
        (pd.Series(["cat", "dog", "cat"], dtype="category"), [-1, 1, -1], "dog"),
        ([[0], [1], [1]], [-1, 1, 1], "1"),
        ([1, 1, 1], [1, 1, 1], "1"),
        ([0, 0, 0], [-1, -1, -1], "+1"),
    ],
)
def test_labels(y, signs, positive):
    samples, names = from_arrays([5, 6, 7], y)
    assert (samples.y.tolist(), names.positive) == (signs, positive)
    assert samples.x.tolist() == [[5], [6], [7]]


def test_a_data_frame_keeps_its_names():
    frame = pd.DataFrame({"mass": [1, 2], "size": [3.5, 4], "ripe": ["no", "yes"]})
    samples, names = from_arrays(frame[["mass", "size"]], frame["ripe"])
    assert samples.x.tolist() == [[1, 3.5], [2, 4]]
    assert (names.features, names.label, names.negative) == (("mass", "size"), "ripe", "no")
    assert from_arrays(frame["mass"], [0, 1])[1].features == ("mass",)
    assert from_arrays(pd.DataFrame(np.eye(2)), [0, 1])[1].features == ("x₁", "x₂")


def test_the_callers_array_stays_their_own():
    x = np.eye(2)
    samples, _ = from_arrays(x, [0, 1])
    x[0, 0] = 9
    assert samples.x[0, 0] == 1


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1, 2], [np.nan, 4]], [0, 1], "nan in row 2, column 1"),
        ([[1, -np.inf], [3, 4]], [0, 1], "-inf in row 1, column 2"),
        ([1, 1e200], [0, 1], "row 2, column 1"),
        ([[1, 2], [3]], [0, 1], "one length"),
        (["a", "b"], [0, 1], "real numbers"),
        ([1j, 2], [0, 1], "complex"),
        (np.ma.array([1, 2], mask=[0, 1]), [0, 1], "masked"),
        (sparse.eye(2), [0, 1], "sparse"),
        (np.zeros((2, 2, 2)), [0, 1], "shape"),
        (np.zeros((2, 0)), [0, 1], "shape"),
        (np.zeros((2, 1001)), [0, 1], "more than 1,000 features"),
        ([1, 2], [0, 1, 1], "2 labels"),
        ([1, 2], None, "2 labels"),
        ([1, 2], [0, [1, 1]], "one label a sample"),
        ([1, 2], [0, np.nan], "row 2"),
        ([1, 2], ["a", None], "row 2"),
        ([1, 2], pd.Series(["a", None]), "row 2"),
        (range(11), list("abcdefghijk"), r"11 classes \(a, b, c, d, …\).*positive="),
    ],
)
def test_bad_arrays_name_their_cause(X, y, cause):
    with pytest.raises(InputError, match=cause):
        from_arrays(X, y)
