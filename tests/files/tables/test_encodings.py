"""A few letters among many rows of digits are still read in their own script."""

import random

import pytest

from hyperplane_gui.files.tables import read_table

TABLES = [
    ("cp1252", "Größe,Gewicht,Klasse", "ja nein"),
    ("cp1252", "âge,durée,réussi", "oui non"),
    ("cp1252", "año,tamaño,clase", "sí no"),
    ("cp1252", "temp °C,size µm,y", "up down"),
    ("cp1251", "длина,вес,класс", "да нет"),
    ("cp1250", "długość,ciężar,klasa", "tak nie"),
    ("cp1254", "uzunluk,ağırlık,sınıf", "evet hayır"),
    ("gbk", "长度,重量,类别", "up down"),
    ("cp932", "長さ,重さ,種類", "はい いいえ"),
    ("cp949", "길이,무게,종류", "예 아니오"),
    ("big5", "長度,重量,類別", "是 否"),
    ("utf-16", "Größe,长度,Klasse", "ja nein"),
    ("utf-16-le", "Größe,Gewicht,Klasse", "ja nein"),
]


@pytest.mark.parametrize("rows", [6, 2000])
@pytest.mark.parametrize(("encoding", "header", "classes"), TABLES)
def test_names_and_classes_keep_their_letters(tmp_path, encoding, header, classes, rows):
    rng, words = random.Random(0), classes.split()
    lines = [f"{rng.uniform(0, 99):.1f},{rng.random():.2f},{words[i % 2]}" for i in range(rows)]
    path = tmp_path / "table.csv"
    path.write_bytes("\n".join([header, *lines]).encode(encoding))
    columns = read_table(path).columns
    assert [column.name for column in columns] == header.split(",")
    assert set(columns[-1].classes) == set(words)
