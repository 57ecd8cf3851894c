import numpy as np
import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import ColumnChoice, choose, extract, parse_table, suggest

BIRDS = parse_table("""Species,island,bill,mass,sex,year
Adelie,Dream,39.1,3750,male,2007
Adelie,Biscoe,NA,NA,NA,2007
Adelie,Dream,40.3,3250,NA,2008
Gentoo,Biscoe,46.1,4500,female,2009
Gentoo,Biscoe,50.0,5700,male,2008
Chinstrap,Dream,NA,3500,female,2007
Chinstrap,Dream,46.5,3550,female,2009
""")


def made(header, form):
    """Forty rows. `form` may use i (row), a and b (reals), c (0/1), d (0/1) and n (a serial)."""
    rng = np.random.default_rng(1)
    rows = [
        form.format(
            i=i,
            a=rng.normal(),
            b=rng.normal(),
            c=rng.integers(2),
            d=rng.integers(2),
            n=rng.integers(10**5, 10**7),
        )
        for i in range(40)
    ]
    return parse_table("\n".join([header, *rows]))


@pytest.mark.parametrize(
    ("header", "form", "label", "features"),
    [
        ("", "{a},{b},{c}", 2, (0, 1)),
        ("", "{c},{a},{b}", 0, (1, 2)),
        ("", "{n},k{c},{a},{b}", 1, (2, 3)),
        ("", "{i},{a},{b},{c}", 3, (1, 2)),
        ("", "{n}00,{a},{c}", 2, (0, 1)),
        ("", "1,{a},{d},{c}", 3, (0, 1, 2)),
        ("", "{i},{c}", 1, (0,)),
        ("", "{a},{b},{c},name{i}", 2, (0, 1)),
        ("x1,x2,y", "{i},{a},{c}", 2, (0, 1)),
        ("x,y,z", "{a},{d},{c}", 2, (0, 1)),
        ("y,x1,x2", "{c},{a},{d}", 0, (1, 2)),
        ("a,Label,b", "{a},{c},{d}", 1, (0, 2)),
        ("a,b,class_id", "{a},{b},{c}", 2, (0, 1)),
        ("User ID,Gender,pay,bought", "{n},g{d},{a},{c}", 3, (2,)),
        ("PassengerId,Survived,fare,port", "{i},{c},{a},p{d}", 1, (2,)),
        ("a,sample,acid,sold", "{a},{n},{d},{c}", 3, (0, 2)),
    ],
)
def test_a_clear_table(header, form, label, features):
    suggestion = suggest(made(header, form))
    assert not suggestion.questions
    assert (suggestion.choice.label, suggestion.choice.features) == (label, features)


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0\n0,1,0\n1,0,0\n1,1,1",
        "-1 -1 -1\n-1 1 1\n1 -1 1\n1 1 -1",
        "1,5,0\n2,3,0\n3,8,1\n4,1,1",
    ],
)
def test_a_typed_table_has_its_label_last_and_loses_no_column(text):
    choice = choose(parse_table(text))
    assert (choice.label, choice.positive, choice.features) == (2, "1", (0, 1))


def test_two_likely_labels_raise_a_question():
    table = made("", "{c},{a},{d}")
    assert suggest(table).questions == ("The label could be any of column 3 and column 1.",)
    assert suggest(table, label=0).choice == ColumnChoice(0, "1", "0", (1, 2))
    with pytest.raises(InputError, match="--label"):
        choose(table)
    assert choose(table, features="2,3").label == 0


def test_a_left_out_id_is_told_and_can_be_asked_for():
    table = made("id,a,label", "{i},{a},{c}")
    assert extract(table, choose(table)).notes == ("Left out id (an id).",)
    assert extract(table, choose(table, features="id,a")).notes == ()


def test_a_short_count_is_kept_with_a_warning():
    table = parse_table("1,5,0\n2,3,0\n3,8,1\n4,1,1\n5,9,1")
    assert "counts the rows" in extract(table, choose(table)).notes[0]


def test_two_of_several_classes():
    result = extract(BIRDS, choose(BIRDS, positive="adelie", negative="GENTOO"))
    assert result.samples.y.tolist() == [1, 1, -1, -1]
    assert (result.names.label, result.names.features) == ("Species", ("bill", "mass"))
    assert result.skipped.tolist() == [3]


def test_one_class_against_the_rest():
    result = extract(BIRDS, choose(BIRDS, "species", "Gentoo", features="MASS,6"))
    assert result.samples.y.tolist() == [-1, -1, 1, 1, -1, -1]
    assert (result.names.negative, result.names.features) == ("not Gentoo", ("mass", "year"))


def test_a_class_finds_its_column():
    assert choose(BIRDS, positive="female").label == 4
    assert choose(BIRDS, label="sex", negative="male").positive == "female"


def test_numeric_classes_match_by_value():
    table = parse_table("0.5,+1\n1.5,1.0\n2.5,−1\n3.5,-1e0\n4.5,oops")
    assert table.columns[1].classes == {"-1": 2, "1": 2}
    result = extract(table, choose(table, positive="−1.0"))
    assert (result.samples.y.tolist(), result.skipped.tolist()) == ([-1, -1, 1, 1], [5])


@pytest.mark.parametrize(("value", "sign"), [("1", 1), ("0", -1), ("no", -1), ("cat", 1)])
def test_a_single_class_keeps_its_sign(value, sign):
    table = made("", f"{{a}},{{b}},{value}")
    assert set(extract(table, suggest(table).choice).samples.y) == {sign}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"negative": "Adelie"}, r"Adelie \(3\), Chinstrap \(2\) and Gentoo \(2\).*--positive"),
        ({"label": "beak"}, "--label: there is no column “beak”.*1 Species, 2 island"),
        ({"label": "0"}, "no column"),
        ({"label": "bill"}, "The label cannot be bill"),
        ({"positive": "Emu"}, "--positive: Species has no class “Emu”.*Adelie"),
        ({"positive": "Adelie", "negative": "adelie"}, "the same class"),
        ({"label": "sex", "features": "bill,3"}, "twice"),
        ({"label": "sex", "features": "bill,species"}, "no numbers in Species"),
        ({"label": "sex", "features": "sex"}, "cannot also be a feature"),
    ],
)
def test_a_wrong_flag_is_explained(flags, message):
    with pytest.raises(InputError, match=message):
        extract(BIRDS, choose(BIRDS, **flags))


def test_an_export_reads_back_without_its_results():
    table = parse_table("id,'=1+1,kind,score,distance,probability\n1,2,'-a,1,1,\n2,0,'@b,0,0,")
    result = extract(table, choose(table))
    assert (result.names.features, result.names.positive) == (("id", "=1+1"), "@b")
    assert result.notes == ()


def imported(text, **flags):
    table = parse_table(text)
    return extract(table, choose(table, **flags))


def test_one_odd_spelling_does_not_swap_the_classes():
    result = imported("x,kind\n1.5,ｅｌｍ\n2.5,oak\n3.5,elm\n4.5,elm")
    assert result.names.classes == ("oak", "elm")


def test_spellings_of_a_class_are_merged_with_a_note():
    result = imported("x,kind\n1.5,A\n2.5,a\n3.5,B\n4.5,a\n5.5,b")
    assert result.samples.y.tolist() == [-1, -1, 1, -1, 1]
    assert result.notes == ("In kind, read “A” as “a” and “b” as “B”.",)


@pytest.mark.parametrize("labels", ["AaAa", "aAaA"])
def test_two_labels_that_differ_only_in_case_are_two_classes(labels):
    text = "x,kind\n" + "\n".join(f"{i}.5,{label}" for i, label in enumerate(labels))
    signs = [1 if label == "a" else -1 for label in labels]
    assert (imported(text).samples.y.tolist(), imported(text).notes) == (signs, ())
    assert imported(text, positive="A").samples.y.tolist() == [-sign for sign in signs]


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("1,0,0,0\n2,0,1,0\n3,1,0,0\n4,1,1,1", (1, 2)),
        ("编号,a,b,y\n1,.5,7,0\n2,.1,3,0\n3,.7,1,1\n4,.2,9,1", (1, 2)),
        ("p,1,.5,7\np,2,.1,3\nq,3,.7,1\nq,4,.2,9", (2, 3)),
        ("1,5,2,0\n2,3,7,0\n3,8,4,1", (0, 1, 2)),
        ("x₁,x₂,x₃,y\n1,5,2,0\n2,3,7,0\n3,8,4,1\n4,1,6,1", (0, 1, 2)),
        ("2,5,2,0\n1,3,7,0\n3,8,4,1\n4,1,6,1", (0, 1, 2)),
    ],
)
def test_a_row_number_is_left_out_but_an_exercise_keeps_its_first_feature(text, features):
    assert choose(parse_table(text)).features == features


@pytest.mark.parametrize(
    ("header", "form"),
    [("a,b,bought", "{a},{c},"), ("class,a,b", ",{a},{c}"), ("x1,x2,y", "{a},{b},")],
)
def test_an_empty_label_is_not_replaced_by_a_feature(header, form):
    with pytest.raises(InputError, match="but it is empty"):
        choose(made(header, form))
    with pytest.raises(InputError, match="but it is empty"):
        choose(made(header, form), positive="1")


@pytest.mark.parametrize("header", ["a,b,c,notes", "a,b,label,extra"])
def test_an_empty_column_beside_the_label_is_no_question(header):
    assert choose(made(header, "{a},{b},{c},")).label == 2


@pytest.mark.parametrize("form", ["{},1.5,{}", "{},1.5,town {}"])
def test_a_column_of_dozens_of_values_is_no_rival_to_one_of_two(form):
    rows = [form.format(i % 2, i % 30) for i in range(90)]
    assert choose(parse_table("\n".join(["sex,a,b", *rows]))).label == 0


def test_a_column_of_two_words_is_a_feature_when_asked_for():
    result = extract(BIRDS, choose(BIRDS, "species", "Gentoo", features="sex,mass"))
    assert result.samples.x[:, 0].tolist() == [1, 0, 1, 0, 0]
    assert result.skipped.tolist() == [3, 4]
    assert result.notes[-1] == "In sex, male is read as 1 and female as 0."


def test_labels_left_by_merged_cells_are_not_replaced_by_a_feature():
    with pytest.raises(InputError, match="kind, but it is mostly empty"):
        imported("kind,len,wid\noak,1.5,0\n,2.5,1\n,3.5,0\nelm,4.5,1\n,5.5,0\n,6.5,1")


def test_a_table_of_words_alone():
    text = "rain,wind,play\nyes,no,no\nno,no,yes\nno,yes,yes\nyes,yes,no"
    result = imported(text, features="rain,wind")
    assert result.samples.x.tolist() == [[1, 0], [0, 0], [0, 1], [1, 1]]
    assert result.samples.y.tolist() == [-1, 1, 1, -1]


def test_named_rows_of_a_wide_table_are_not_taken_for_classes():
    with pytest.raises(InputError, match="--transpose"):
        imported("len,1.5,2.5,3.5,4.5\nwid,2,3,1,0\nkind,oak,oak,elm,elm")
