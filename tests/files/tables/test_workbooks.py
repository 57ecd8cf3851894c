"""Merged cells, numbers stored as text, and stray cells, in xlsx, ods and xls."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import choose, extract, read_table

DATA = Path(__file__).parents[2] / "data"
READ_UNDER_A_CAP = """
import resource, sys
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import read_table
import python_calamine

with open("/proc/self/statm") as file:
    cap = int(file.read().split()[0]) * resource.getpagesize() + 400_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    print(read_table(sys.argv[1]).preview(2))
except InputError as error:
    print(error)
"""


def read(path, **options):
    table = read_table(path, **options)
    return extract(table, choose(table))


def xlsx(path, rows, merges=(), **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    for place, value in cells.items():
        book.active[place] = value
    book.save(path / "table.xlsx")
    return path / "table.xlsx"


def ods(path, *rows):
    with ZipFile(path / "table.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="s">{"".join(rows)}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    return path / "table.ods"


def ods_row(*cells, repeated=1):
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    content = "".join(cell if isinstance(cell, str) else number.format(cell) for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{repeated}">{content}</table:table-row>'


def ods_gap(columns):
    return f'<table:table-cell table:number-columns-repeated="{columns}"/>'


def test_a_merged_label_holds_for_each_of_its_rows(tmp_path):
    rows = [["Trees"], ["kind", "len"], ["oak", 1.5], [None, 2.5], [None, 3], ["elm", 4], [None, 5]]
    result = read(
        xlsx(tmp_path, [[], *([None, *row] for row in rows)], ["B2:C2", "B4:B6", "B7:B9"])
    )
    assert result.samples.x.ravel().tolist() == [1.5, 2.5, 3, 4, 5]
    assert (result.samples.y.tolist(), result.notes) == ([1, 1, 1, -1, -1], ())


def test_a_merged_label_holds_for_each_of_its_columns(tmp_path):
    rows = [["Trees"], ["len", 1.5, 2.5, 3, 4], ["kind", "oak", None, "elm", None]]
    result = read(xlsx(tmp_path, rows, ["A1:E1", "B3:C3", "D3:E3"]), transpose=True)
    assert result.samples.x.ravel().tolist() == [1.5, 2.5, 3, 4]
    assert (result.samples.y.tolist(), result.names.label) == ([1, 1, -1, -1], "kind")


def test_merged_labels_in_ods(tmp_path):
    merged = '<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="{}"/>'  # noqa: E501
    covered = "<table:covered-table-cell/>"
    rows = [(1.5, merged.format(0)), (2.5, covered), (3.5, merged.format(1)), (4.5, covered)]
    blank = ods_row(ods_gap(1024), repeated=1_048_000)
    result = read(ods(tmp_path, *(ods_row(*row) for row in rows), blank))
    assert result.samples.y.tolist() == [-1, -1, 1, 1]


def test_merged_labels_in_xls():
    assert read(DATA / "merged.xls").samples.y.tolist() == [1, 1, -1, -1]


@pytest.mark.parametrize("text", ["24.500", "24,500"])
def test_a_stored_number_does_not_settle_a_text_that_could_be_either(tmp_path, text):
    with pytest.raises(InputError, match=r"could be 24500 or 24\.5"):
        read(xlsx(tmp_path, [["pay", "label"], [0.5, 0], [text, 1]]))


def test_a_text_with_a_decimal_comma_does_not_change_a_stored_number(tmp_path):
    result = read(xlsx(tmp_path, [["len", "label"], [1.234, 0], ["0,5", 1]]))
    assert (result.samples.x.ravel().tolist(), result.notes) == ([1.234, 0.5], ())


def test_a_formatted_empty_cell_far_away_does_no_harm(tmp_path):
    book = openpyxl.load_workbook(path := xlsx(tmp_path, [[1.5, 0], [2.5, 1]]))
    book.active["CQ1048576"].number_format = "0.00"
    book.save(path)
    assert len(read(path).samples) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="The memory cap needs Linux.")
@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls", "near"])
def test_a_stray_cell_costs_little_memory(tmp_path, kind):
    rows = [ods_row(1, 0), ods_row(2, 1), ods_row(ods_gap(9), repeated=1_048_000)]
    path = {
        "xlsx": DATA / "faults" / "stray_cell.xlsx",
        "ods": ods(tmp_path, *rows, ods_row(ods_gap(94), 5)),
        "xls": DATA / "stray_cell.xls",
        "near": xlsx(tmp_path, [[1.5, 0], [2.5, 1]], B1048576="x"),
    }[kind]
    line = [sys.executable, "-c", READ_UNDER_A_CAP, path]
    done = subprocess.run(line, capture_output=True, text=True, check=True, cwd=DATA.parents[1])
    assert ("[['1.5', '0'], ['2.5', '1']]" if kind == "near" else "stray cells") in done.stdout
