import contextlib
import io
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import choose, extract, parse_table, read_table, suggest
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE

ROUNDS = 400
SEEDS = [
    "Title\nid,a,b,label\n1,1.5,2,yes\n2,3,NA,no\n3,5,6,no\n",
    "1,5;2;0\n3;4,5;1\n1.234;1,234;1\n",
    '# a b c\n"x y" 1 2\n"z" 3 4\n',
    "+1 1:0.5 3:1\n-1 2:1\n",
    "@relation r\n@attribute a real\n@attribute c {p,q}\n@data\n1,p\n{0 2,1 q}\n",
    "a,y,score,distance,probability\n1,1,2,2,0.5\n2,0,2,2,0.5\n",
]
PIECES = [
    *",;|\t \n\n\r\"'#%:{}-.\0²٣−",
    "inf",
    "nan",
    "1e308",
    "-1e308",
    "9" * 40,
    "0",
    "year",
    "id",
]


def use(read):
    """Do all that the window and the command line do. Only `InputError` may come of it."""
    with contextlib.suppress(InputError):
        table = read()
        table.preview(5)
        for label in [None, *range(len(table.columns))]:
            with contextlib.suppress(InputError):
                samples = extract(table, suggest(table, label).choice).samples
                assert samples.largest_value <= MAX_MAGNITUDE
                assert set(samples.y) <= {-1, 1}
        choose(table, positive="1")


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(
    x=st.lists(st.tuples(*[st.floats(-1e30, 1e30)] * 2), min_size=2, max_size=12),
    separator=st.sampled_from([",", ";", "\t", " ", ", ", "|"]),
    classes=st.sampled_from([("0", "1"), ("-1", "+1"), ("no", "yes")]),
    title=st.sampled_from(["", "Some data\n\n"]),
)
def test_what_is_written_is_read_to_the_last_bit(x, separator, classes, title):
    rows = [("a", "b", "label")] + [(*map(repr, row), classes[i % 2]) for i, row in enumerate(x)]
    table = parse_table(title + "\n".join(map(separator.join, rows)))
    samples = extract(table, choose(table)).samples
    assert list(map(tuple, samples.x.tolist())) == x
    assert samples.y.tolist() == [i % 2 * 2 - 1 for i in range(len(x))]


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_damaged_text_is_read_or_refused(seed):
    rng = random.Random(seed)
    for _ in range(ROUNDS):
        text = SEEDS[seed]
        for _ in range(rng.randint(1, 6)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 2, 20]) :]
        use(lambda text=text: parse_table(text))


def test_damaged_files_are_read_or_refused(tmp_path):
    book, workbook = openpyxl.Workbook(), io.BytesIO()
    book.active.append([1.5, 2, 1])
    book.save(workbook)
    rng = random.Random(0)
    path = tmp_path / "damaged"
    for _ in range(ROUNDS // 2):
        content = bytearray(rng.choice([workbook.getvalue(), SEEDS[0].encode("utf-16")]))
        for _ in range(3):
            content[rng.randrange(len(content))] = rng.randrange(256)
        path.write_bytes(content)
        use(lambda: read_table(path))
