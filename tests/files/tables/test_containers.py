"""One small table as arrays, as JSON, in archives and in two files."""

import gzip
import io
import json
import pickle
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import (
    choose,
    extract,
    features_then_labels,
    grid,
    parse_table,
    read_table,
    unpacking,
)
from hyperplane_gui.model.datasets import limits

# scipy 1.18 warns that it will return sparse arrays for matrices. The reader takes either.
pytestmark = pytest.mark.filterwarnings("ignore:The default value for `spmatrix`")

X = np.array([[1.5, -2], [0.25, 3], [4, 5.5], [-6, 7], [1 / 3, 0]])
Y = np.array([-1, 1, -1, 1, 1])
WORDS = np.where(Y > 0, "yes", "no")
BOTH = np.column_stack([X, Y])
RECORDS = [{"a": a, "b": b, "label": y} for (a, b), y in zip(X.tolist(), WORDS, strict=True)]


def csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows).encode()


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def mat(**arrays):
    return saved(scipy.io.savemat, arrays, do_compression=True)


def zipped(members):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, labels=None, **options):
        (tmp_path / "table").write_bytes(content)
        if labels is not None:
            (tmp_path / "labels").write_bytes(labels)
            options["labels"] = tmp_path / "labels"
        table = read_table(tmp_path / "table", **options)
        return extract(table, choose(table))

    return read


def assert_is_the_table(result):
    assert (result.samples.x.tolist(), result.samples.y.tolist()) == (X.tolist(), Y.tolist())


FILES = {
    "npy": saved(np.save, BOTH),
    "npy of strings": saved(np.save, np.column_stack([X, WORDS])),
    "npy of records": saved(np.save, np.rec.fromarrays([*X.T, WORDS.astype("S")], names="a,b,c")),
    "npz": saved(np.savez_compressed, X=X, y=Y > 0),
    "npz without names": saved(np.savez, X, WORDS),
    "npz of vectors": saved(np.savez, x1=X[:, 0], x2=X[:, 1], y=Y),
    "npz with a test set": saved(np.savez, X_test=-X, y_test=-Y, X_train=X, y_train=Y),
    "npz with names": saved(np.savez, data=X, target=Y, feature_names=["a", "b"]),
    "mat": saved(scipy.io.savemat, {"X": X, "y": Y[:, None]}),
    "mat of one matrix": mat(data=BOTH, seed=3),
    "mat with samples as columns": mat(X=X.T, Y=Y),
    "mat with a cell array": mat(meas=X, species=WORDS.astype(object)),
    "mat with a character array": mat(X=X, y=WORDS),
    "sparse mat": mat(X=scipy.sparse.csc_array(X), y=Y),
    "json": json.dumps(RECORDS, indent=2).encode(),
    "json in an object": json.dumps({"name": "pets", "data": RECORDS}).encode(),
    "json lines": "\n".join(map(json.dumps, RECORDS)).encode(),
    "json in a code block": f"```json\n// Pets\n{json.dumps(RECORDS)}\n```".encode(),
    "json with lists": json.dumps([{"x": r[:2], "y": r[2]} for r in BOTH.tolist()]).encode(),
    "json of rows": json.dumps(BOTH.tolist()).encode(),
    "json of rows, indented": json.dumps(BOTH.tolist(), indent=2).encode(),
    "gz": gzip.compress(csv(BOTH)),
    "mat in gz": gzip.compress(mat(X=X, y=Y)),
    "zip": zipped({"d/": "", "d/t.csv": csv(BOTH), "README.txt": "?", "__MACOSX/d/._t.csv": "?"}),
    "zip of a file with no suffix": zipped({"table": csv(BOTH)}),
    "npz in zip": zipped({"t.npz": saved(np.savez, X=X, y=Y), "t.names": "?"}),
}


@pytest.mark.parametrize("kind", FILES)
def test_each_format_gives_the_same_samples(read, kind):
    assert_is_the_table(read(FILES[kind]))


@pytest.mark.parametrize("kind", [kind for kind in FILES if not kind.startswith("json")])
def test_a_file_that_is_cut_short_is_refused(read, kind):
    with pytest.raises(InputError):
        read(FILES[kind][: len(FILES[kind]) * 2 // 3])


def test_arrays_that_are_left_out_are_noted(read):
    assert "X_train and y_train" in read(FILES["npz with a test set"]).notes[0]


@pytest.mark.parametrize(
    "content",
    [
        saved(np.save, BOTH.T),
        csv(BOTH.T, " "),
        b"Pets\n"
        + csv([[name, *row] for name, row in zip("ab", X.T, strict=True)] + [["k", *WORDS]]),
    ],
    ids=["npy", "spaces", "named rows"],
)
def test_samples_as_columns(read, content):
    assert_is_the_table(read(content, transpose=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [("1 2 3\n4 5\n0 1 1", "Rows 1 and 2 differ"), ("1 1:2\n0 2:1", "cannot be transposed")],
)
def test_what_cannot_be_transposed(text, message):
    with pytest.raises(InputError, match=message):
        parse_table(text, transpose=True)


LABELS = {
    "numbers": csv(Y[:, None]),
    "a header": b"label\n" + csv(Y[:, None]),
    "words": csv(WORDS[:, None]),
    "words and a header": b"kind\n" + csv(WORDS[:, None]),
    "words with spaces": csv([["spam" if y > 0 else "not spam"] for y in Y]),
    "one row": csv([Y], " "),
    "one row of words": csv([WORDS]),
    "a pandas index": b",y\n" + csv(enumerate(Y)),
    "json": json.dumps(WORDS.tolist()).encode(),
    "npy": saved(np.save, Y),
    "gz": gzip.compress(csv(Y[:, None])),
}


@pytest.mark.parametrize("kind", LABELS)
def test_labels_from_a_second_file(read, kind):
    assert_is_the_table(read(csv(X), LABELS[kind]))


def test_the_numbered_headers_of_pandas_are_no_sample(read):
    assert_is_the_table(read(b"0,1\n" + csv(X), csv(Y[:, None])))
    with pytest.raises(InputError, match="6 labels, but the features have 5 rows"):
        read(b"0,1\n" + csv(X), b"0\n" + csv(Y[:, None]))


def test_a_missing_label_skips_its_own_row(read):
    result = read(csv(X), b"0\nNA\n0\n1\n1\n")
    assert (result.samples.y.tolist(), result.skipped.tolist()) == ([-1, -1, 1, 1], [2])


def test_a_first_label_that_occurs_once_is_no_header(read):
    assert read(csv(X), b"yes\nno\nno\nno\nno\n").samples.y.tolist() == [1, -1, -1, -1, -1]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (b"y\n0\n1\n0\n1\n", "4 labels, but the features have 5 rows"),
        (b"1,0\n0,1\n1,0\n0,1\n0,1\n", "labels need just one"),
        (b"id,y\n1,0\n0,1\n2,0\n3,1\n4,1\n", "Its id differs"),
    ],
)
def test_labels_that_do_not_line_up_are_refused(read, labels, message):
    with pytest.raises(InputError, match=message):
        read(b"id,a,b\n" + csv([i, *row] for i, row in enumerate(X)), labels)


@pytest.mark.parametrize(
    ("features", "labels", "size"),
    [
        ("a", "b", 1),
        ("logistic_x", "logistic_y", 99),
        ("Xtrain", "ytrain", 99),
        ("d", "labels", 99),
    ],
)
def test_of_two_files_the_labels_are_found(tmp_path, features, labels, size):
    pair = tmp_path / features, tmp_path / labels
    pair[0].write_text("0" * 10)
    pair[1].write_text("0" * size)
    assert features_then_labels(*pair) == features_then_labels(*pair[::-1]) == pair


def test_a_long_json_file_may_gain_a_key_late(read):
    records = [{"a": i / 7, "y": i % 2} | ({"b": i / 3} if i >= 900 else {}) for i in range(9000)]
    result = read(json.dumps(records).encode())
    assert result.samples.x.tolist() == [[i / 7, i / 3] for i in range(900, 9000)]
    assert result.skipped.tolist() == list(range(1, 901))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"a": 1, "y": 0}\n{"a": 2, "y": }\n', "damaged on line 2"),
        (b'{"a": [1, 2], "y": [0, 1]}', "one object for each sample"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (saved(np.save, np.zeros((4, 3, 2))), r"It holds \(4×3×2\)"),
        (saved(np.savez, A=X, B=-X, y=Y), r"A \(5×2\), B \(5×2\) and y \(5\)"),
        (saved(np.save, BOTH * 1j), "not real numbers"),
        (b"# Created by Octave\n# name: X\n 1.5 0\n 2.5 1\n# name: y\n 0\n 0\n", "-v7"),
        (b"MATLAB 7.3 MAT-file".ljust(600), "-v7"),
        (zipped({"train.csv": csv(BOTH), "test.csv": csv(BOTH)}), "train.csv and test.csv"),
        (zipped({"a.png": "", "b.png": ""}), "no table.*xlsx.*MATLAB"),
        (pickle.dumps(BOTH), "binary.*xlsx.*MATLAB"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n", "binary.*xlsx.*MATLAB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("save", [np.save, np.savez])
def test_nothing_is_unpickled(read, monkeypatch, save):
    content = saved(save, BOTH.astype(object))
    monkeypatch.setattr(pickle, "load", pytest.fail)
    with pytest.raises(InputError, match="pickled Python objects"):
        read(content)


@pytest.mark.parametrize("kind", ["npy", "npz", "mat", "sparse mat", "json", "gz", "zip"])
def test_the_row_limit_holds_before_an_array_is_loaded(read, monkeypatch, kind):
    monkeypatch.setattr(limits, "MAX_ROWS", 4)
    monkeypatch.setattr(np, "load", pytest.fail)
    monkeypatch.setattr(scipy.io, "loadmat", pytest.fail)
    with pytest.raises(InputError, match="more than 4 rows"):
        read(FILES[kind])


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(b"1,0\n" * 9000),
        zipped({"t.csv": b"1,0\n" * 9000}),
        saved(np.savez_compressed, np.zeros((9000, 2))),
        mat(X=X, y=np.array([np.zeros(9000), *WORDS[1:]], dtype=object)),
    ],
    ids=["gz", "zip", "npz", "mat"],
)
def test_the_byte_limit_holds_for_what_a_file_unpacks_to(read, monkeypatch, content):
    monkeypatch.setattr(grid, "MAX_BYTES", 10_000)
    assert len(content) < 10_000
    with pytest.raises(InputError, match="unpacks to over"):
        read(content)


def test_a_gzip_bomb_is_refused_long_before_the_limit_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "_FAIR_SAMPLE_BYTES", 2_000_000)
    (tmp_path / "t.gz").write_bytes(gzip.compress(b"0" * 1_000_000) * 20_000)
    chunks = []
    with pytest.raises(InputError, match="unpacks to over"):
        read_table(tmp_path / "t.gz", chunks.append)
    assert len(chunks) < 20


def test_a_gzip_that_only_begins_like_a_bomb_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "_FAIR_SAMPLE_BYTES", 1)
    monkeypatch.setattr(grid, "MAX_BYTES", 6_000_000)
    content = bytes(4_000_000) + np.random.default_rng(0).bytes(1_000_000)
    (tmp_path / "t.gz").write_bytes(gzip.compress(content))
    with unpacking.open_unpacked(tmp_path / "t.gz", lambda share: None) as file:
        file.seek(0)
        assert file.read() == content
