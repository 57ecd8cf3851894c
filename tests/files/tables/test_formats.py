import datetime

import openpyxl
import pytest

from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.files.tables import choose, extract, grid, parse_table, read_table
from hyperplane_gui.model.datasets import limits

ARFF = """% Pets
@RELATION pets
@attribute 'body width' real
@ATTRIBUTE depth NUMERIC
@attribute name string
@attribute class {cat, 'big dog'}

@data
1.5, 2, 'Rex, the first', cat
% a remark
3,?,Tom,cat
0,4,"Al",'big dog' % another
{0 5, 2 Bo}
{1 6, 3 'big dog'}, {2}
"""


def read(table):
    return extract(table, choose(table))


def test_arff_dense_and_sparse():
    result = read(parse_table(ARFF))
    assert result.samples.x.tolist() == [[1.5, 2], [0, 4], [5, 0], [0, 6]]
    assert result.samples.y.tolist() == [1, -1, 1, -1]
    assert (result.names.features, result.names.negative) == (("body width", "depth"), "big dog")
    assert result.skipped.tolist() == [11]


@pytest.mark.parametrize(
    "text",
    ["+1 1:0.5 3:1 \n-1 2:1\n-1\n1 1:oops", "1 qid:7 0:.5 2:1 # from 0\n0 1:1\n0\n1 broken"],
)
def test_libsvm(text):
    result = read(parse_table(text))
    assert result.samples.x.tolist() == [[0.5, 0, 1], [0, 1, 0], [0, 0, 0]]
    assert result.samples.y.tolist() == [1, -1, -1]
    assert (result.names.features, result.skipped.tolist()) == (("x₁", "x₂", "x₃"), [4])


def test_a_workbook_is_read_from_its_longest_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About these data"])
    sheet = book.create_sheet("Pets")
    day = datetime.date(2024, 1, 2)
    for row in [
        [],
        ["Pets"],
        ["width", "seen", "tame"],
        [0.1 + 0.7, day, True],
        ["#N/A", day, True],
        [],
        ["2", day, False],
    ]:
        sheet.append([None, *row])
    book.save(tmp_path / "pets.xlsx")
    result = read(read_table(tmp_path / "pets.xlsx"))
    assert result.samples.x.tolist() == [[0.1 + 0.7], [2]]
    assert (result.samples.y.tolist(), result.skipped.tolist()) == ([1, -1], [5])


def test_a_huge_workbook_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MAX_BYTES", 100)
    openpyxl.Workbook().save(tmp_path / "pets.xlsx")
    with pytest.raises(InputError, match="unpacks to over"):
        read_table(tmp_path / "pets.xlsx")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n \n# nothing\n", "empty"),
        (b"x,y,label\n", "No numbers"),
        (b"1\n2\n3\n", "only one column"),
        (bytes(range(256)) * 9, "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04 cut short", "not a spreadsheet"),
        (b"@relation pets\n@attribute x real\n", "@data"),
        (b"1 1000000000:1\n", "Row 1 has the feature index 1,000,000,000"),
        (b"1," * 1100, "1,000 features"),
        (b"1," * 1_000_000, "characters long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.csv.*{cause}"):
        read_table(tmp_path / "bad.csv")


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match="No such file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("row", ["1,2,3,4,5,6,7,0\n", "1 1:2 7:3\n"])
@pytest.mark.parametrize(("limit", "noun"), [("MAX_ROWS", "rows"), ("MAX_VALUES", "values")])
def test_a_limit_stops_the_reading_early(monkeypatch, row, limit, noun):
    monkeypatch.setattr(limits, limit, 100)
    fractions = []
    with pytest.raises(InputError, match=f"more than 100 {noun}"):
        parse_table(row * 100_000, fractions.append)
    assert max(fractions) < 0.5


def test_reading_can_be_cancelled():
    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        parse_table("1,2,0\n3,4,1", cancel)
