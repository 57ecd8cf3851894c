"""One small table, saved in many ways, always reads the same."""

import numpy as np
import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import extract, parse_table, read_table, suggest

CLEAN = "width,depth,kind\n1.5,-2,cat\n0.25,3,dog\n4,5.5,cat\n-6,7,dog\n"
HEADER, *ROWS = CLEAN.splitlines()
BODY = "\n".join(ROWS)
X = [[1.5, -2], [0.25, 3], [4, 5.5], [-6, 7]]
Y = [-1, 1, -1, 1]


def opened(table):
    suggestion = suggest(table)
    assert not suggestion.questions
    return extract(table, suggestion.choice)


def read(text):
    return opened(parse_table(text))


def each_line(form):
    return "\n".join(form.format(*line.split(",")) for line in CLEAN.splitlines())


def numbered(form):
    return "\n".join(form.format(i, row) for i, row in enumerate(ROWS, 1))


SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "decimal commas in quotes": each_line('"{}","{}","{}"').replace(".", ","),
    "aligned": each_line("  {:>8}{:>8}  {:8}"),
    "spaces then a tab": each_line("{} {}\t{}"),
    "padded": each_line(" {} , {} , {} "),
    "comma and tab": each_line("{},\t{},\t{}"),
    "padded quotes": each_line('"{}", "{}", "{}"'),
    "single quotes": each_line("{},{},'{}'"),
    "markdown": each_line("| {} | {} | {} |").replace("\n", "\n|---|---|:-:|\n", 1),
    "empty columns": each_line(",{},,{},{},,"),
    "comma ends the rows": HEADER + "\n" + numbered("{1},"),
    "comma ends the header": f"{HEADER},\n{BODY}",
    "label first": each_line("{2},{0},{1}"),
    "times": f"when,{HEADER}\n" + numbered("2024-01-0{} 10:30,{}"),
    "accountant's minus": CLEAN.replace("-2", "(2)").replace("-6", "6-"),
    "units": f"{HEADER}\ncm,cm,word\n{BODY}",
    "code fence": f"```csv\n{CLEAN}```",
    "remarks": f"{HEADER},Remarks\n" + numbered("{1},ok").replace("ok", "check", 2),
    "unicode minus": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "exponents": CLEAN.replace("1.5", "15E-1").replace("0.25", "2.5D-01"),
    "label spelling": CLEAN.replace("7,dog", "7, DOG. "),
    "titles": "Pets, measured in 2024\nRows,4\n\n" + CLEAN,
    "padded title": "Pets,,\n,,\n" + CLEAN + ",,\n,,\n",
    "title over spaces": "Run 2 of 3\n" + CLEAN.replace(",", " "),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# pets\n" + CLEAN.replace("\n4,", "\n# 9,9,cat\n4,"),
    "header in a comment": "# " + CLEAN,
    "header repeated": CLEAN.replace("\n4,", f"\n{HEADER}\n4,"),
    "footnotes": CLEAN + "\nSource: the vet, by hand\n4 rows\n",
    "footnotes under the label": each_line("{2},{0},{1}") + "\nSource: the vet\n",
    "end-of-file mark": CLEAN + "\x1a",
    "id": f"Id,{HEADER}\n" + numbered("{},{}"),
    "numbered points": f"i,{HEADER}\n" + numbered("{},{}"),
    "pandas index": f",{HEADER}\n" + numbered("{},{}"),
    "R row names": f"{HEADER}\n{numbered('{},{}')}".replace(",", " "),
    "names": f"name,{HEADER}\n" + numbered('"Rex {}, the\n""pet""",{}'),
    "a remark aside": f"{HEADER},\n" + numbered("{1},").replace("cat,", "cat,check", 1),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_variant_gives_the_clean_result(way):
    result = read(SAVED[way])
    assert (result.samples.x.tolist(), result.samples.y.tolist()) == (X, Y)
    assert result.names == read(CLEAN).names
    assert not len(result.skipped)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "pets.csv"
    path.write_bytes(CLEAN.replace("width", "Größe µm").encode(encoding))
    names = opened(read_table(path)).names
    assert (names.features, names.title) == (("Größe µm", "depth"), "pets")


@pytest.mark.parametrize("title", ["", "My pets\n", "Pets, all of them\n", "Pets,,\n"])
def test_without_a_header_the_features_are_numbered(title):
    result = read(title + BODY)
    assert result.samples.x.tolist() == X
    assert (result.names.features, result.names.label) == (("x₁", "x₂"), "y")


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,kind"])
def test_numbers_can_be_names(header):
    result = read(header + f"\n{BODY}" * 3)
    assert result.samples.x.tolist() == X * 3
    assert result.names.features == tuple(header.split(",")[:2])


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "?", "-", "#DIV/0!", "oops", "1_0"])
@pytest.mark.parametrize("header", ["", HEADER])
@pytest.mark.parametrize(("value", "line"), [("1.5", 2), ("0.25", 3), ("7", 5)])
def test_an_unreadable_value_skips_its_row(cell, header, value, line):
    result = read(f"{header}\n{BODY}".replace(value, cell))
    assert result.skipped.tolist() == [line]
    assert result.samples.x.tolist() == X[: line - 2] + X[line - 1 :]
    assert f"row {line}." in result.notes[0]


@pytest.mark.parametrize(("separator", "row"), [(",", "1,2,3,cat"), (",", "1,2"), (" ", "1,cat")])
def test_a_row_of_another_length_is_skipped(separator, row):
    result = read(CLEAN.replace("\n4,", f"\n{row}\n4,").replace(",", separator))
    assert (result.samples.x.tolist(), result.skipped.tolist()) == (X, [4])


@pytest.mark.parametrize(
    "text", ["[[1, 2, 1],\n [3, 4, 0]]", "(1, 2, 1),\n(3, 4, 0)", "1 2 1;\n3 4 0;"]
)
def test_rows_pasted_from_code(text):
    samples = read(text).samples
    assert (samples.x.tolist(), samples.y.tolist()) == ([[1, 2], [3, 4]], [1, -1])


@pytest.mark.parametrize(
    ("rows", "value", "is_noted"),
    [
        ("1,234\ta\n0,5\tb", 1.234, False),
        ("1,234\ta\n0.5\tb", 1234, True),
        ("1.234;a\n0,5;b", 1234, True),
        ("1,234;a\n5;b", 1.234, True),
        ('"1,234",a\n5,b', 1234, True),
        ("1.234;a\n5;b", 1.234, True),
        ("1.234,a\n5,b", 1.234, False),
        ("1,5;a\n(2,5);b", 1.5, False),
        ("1 234,5;a\n5;b", 1234.5, False),
        ('"$1,234.50",a\n5,b', 1234.5, False),
    ],
)
def test_the_rest_of_the_file_tells_thousands_from_decimals(rows, value, is_noted):
    result = read(rows)
    assert result.samples.x[0, 0] == value
    assert any("is read as" in note for note in result.notes) == is_noted


def test_a_number_that_could_be_either_is_refused():
    with pytest.raises(InputError, match=r"Row 3 has 1,234 in pay, which could be 1234 or 1\.234"):
        read("pay\tkind\n5\ta\n1,234\tb")


@pytest.mark.parametrize("cell", ["inf", "-Infinity", "−∞", "1e999", "9.9e37"])
def test_an_absurd_value_is_named(cell):
    with pytest.raises(InputError, match=r"Row 4 has .* in depth"):
        read(CLEAN.replace("5.5", cell))


def test_an_open_quotation_is_named():
    with pytest.raises(InputError, match="line 3 is never closed"):
        read(CLEAN.replace("0.25", '"0.25'))


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ",")])
def test_a_long_file_keeps_its_order_and_line_numbers(separator, mark):
    x = np.random.default_rng(0).normal(size=(30_000, 2))
    lines = [f"{a} {b} {'yes' if a > 0 else 'no'}" for a, b in x.tolist()]
    lines[9_000], lines[15_000], lines[25_000] = "", "NA 1 no", "# 1 1 no"
    fractions = []
    text = "\n".join(lines).replace(" ", separator).replace(".", mark)
    result = opened(parse_table(text, fractions.append))
    kept = np.delete(x, [9_000, 15_000, 25_000], axis=0)
    assert np.array_equal(result.samples.x, kept)
    assert np.array_equal(result.samples.y, np.sign(kept[:, 0]))
    assert result.skipped.tolist() == [15_001]
    assert fractions == sorted(fractions)
    assert fractions[0] < 0.2 < fractions[-1] == 1


def test_the_preview_shows_what_was_understood():
    table = parse_table("a;b;c\n1,50;NA;Cat\n+2;oops;cat\n3;4;dog")
    assert table.preview(2) == [["1.5", "", "Cat"], ["2", "oops", "Cat"]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_letter_beyond_ascii_may_come_late(tmp_path, encoding):
    path = tmp_path / "pets.csv"
    path.write_bytes(("1.5,2.5,Amsel\n" * 20_000 + "3,4,Möwe\n").encode(encoding))
    assert opened(read_table(path)).names.positive == "Möwe"


@pytest.mark.parametrize("header", ["", "Exercise\nx\ty\n"])
@pytest.mark.parametrize("form", ["({},{})\t{}", "({}, {}) {}", "{2}: [{0}, {1}]", '"({},{})",{}'])
def test_points_in_brackets(header, form):
    result = read(header + each_line(form).partition("\n")[2])
    assert (result.samples.x.tolist(), result.samples.y.tolist()) == (X, Y)
    assert not len(result.skipped)


def test_true_and_false_are_features_and_keep_their_names_as_classes():
    result = read("a,b,and\nFALSE,FALSE,False\nFALSE,TRUE,False\nTRUE,,False\nTRUE,true,True")
    assert result.samples.x.tolist() == [[0, 0], [0, 1], [1, 1]]
    assert (result.samples.y.tolist(), result.skipped.tolist()) == ([-1, -1, 1], [4])
    assert (result.names.positive, result.names.negative) == ("True", "False")
    assert result.notes[1] == "In a and b, true is read as 1 and false as 0."


def test_totals_are_no_sample_but_a_class_may_be_called_average():
    result = read("name,x,label\na,1,0\nb,2,0\nc,3,1\nd,4,1\ne,5,1\nTotal,15,3\nMean,3,0.6")
    assert result.samples.y.tolist() == [-1, -1, 1, 1, 1]
    assert "Left out the totals from row 7 on." in result.notes
    assert len(read("class,x\ngood,1\naverage,2\ngood,3\naverage,4").samples) == 4


def test_a_comment_that_looks_like_a_row_is_reported():
    result = read("# pets, of ours, 2024 on\nclass,x,y\n#1,1,2\ncat,3,4\ndog,5,6\n")
    assert result.notes == ("Passed over as comments: row 3.",)


def test_a_table_on_its_side_raises_a_question():
    assert "a column" in suggest(parse_table("x1,3,4,1,0\nx2,3,3,1,0\ny,1,1,-1,-1")).questions[0]


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("cp1250", "długość,szerokość,gatunek", ("dąb", "wiąz")),
        ("cp1254", "uzunluk,ağırlık,sınıf", ("hayır", "çok")),
        ("cp1251", "длина,вес,класс", ("дуб", "клён")),
        ("cp949", "길이,무게,판정", ("아니오", "예")),
        ("big5", "長度,重量,合格", ("否", "是")),
    ],
)
def test_national_encodings(tmp_path, encoding, header, classes):
    text = f"{header}\n{BODY}".replace("cat", classes[0]).replace("dog", classes[1])
    (tmp_path / "pets.csv").write_bytes(text.encode(encoding))
    names = opened(read_table(tmp_path / "pets.csv")).names
    assert [*names.features, names.label] == header.split(",")
    assert (names.negative, names.positive) == classes


@pytest.mark.parametrize("text", ["1/2,-3/4,a\n2,1/3,b", "(1/2, -3/4) a\n(2, 1/3) b"])
def test_fractions_are_numbers_with_a_note(text):
    result = read(text)
    assert result.samples.x.tolist() == [[0.5, -0.75], [2, 1 / 3]]
    assert "1/2 is read as 0.5" in result.notes[0]


@pytest.mark.parametrize("cell", ["03/12", "1/2/2024", "1/0"])
def test_a_date_is_no_fraction(cell):
    assert read(CLEAN.replace("0.25", cell)).skipped.tolist() == [3]


def test_points_that_may_be_thousands_are_noted_in_cells_pasted_from_a_spreadsheet():
    assert read("pay\tkind\n24.500\ta\n61.000\tb").notes == ("In pay, 24.500 is read as 24.5.",)
    assert read("pay\tkind\n24.500\ta\n0.125\tb").notes == ()
