"""Exported LaTeX is compiled, where pdflatex is installed, and the PDF is read back."""

import shutil
import subprocess

import numpy as np
import pypdfium2
import pytest

from hyperplane_gui import train
from hyperplane_gui.files.export.snippets import equation_latex
from hyperplane_gui.files.export.step_table import save_steps, step_text
from hyperplane_gui.files.literal_text import for_latex
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


@pytest.fixture
def typeset(tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")

    def pages(body):
        preamble = r"\documentclass{article}\usepackage{amsmath,longtable}\pagestyle{empty}"
        source = f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        (tmp_path / "page.tex").write_text(source, "utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "page.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout
        assert r"Overfull \vbox" not in done.stdout
        with pypdfium2.PdfDocument(tmp_path / "page.pdf") as document:
            return [page.get_textpage().get_text_bounded() for page in document]

    return pages


def equation(*features):
    samples = Samples.of([[1, 2], [3, 4]], [1, -1])
    return equation_latex(Scene.of(samples, Names(features), Weights((2.0, 3.0, 1.0))))


def test_greek_signs_and_subscripts_are_typeset(typeset):
    text = equation("αβ ≥ 5$", "CO₂ größe")
    assert r"\text{$\alpha \beta$ $\geq$ 5\$}" in text
    (page,) = typeset(f"${text}$")
    assert "2αβ≥5$+3CO2gr" in "".join(page.split())


def test_every_character_that_has_a_command_compiles(typeset):
    written = (for_latex(chr(code) * 2) for code in range(0x20, 0x3000))
    assert typeset("\n\n".join(one for one in written if one.isascii() and one.strip()))


def test_a_name_that_needs_a_package_gives_way_to_a_symbol_and_a_comment(typeset):
    text = equation("age", "доход")
    assert text == "% x_{2}: доход\n" + r"2\,\text{age} + 3\,\text{$x_{2}$} + 1 = 0"
    assert "".join(typeset(f"${text}$")[0].split()) == "2age+3x2+1=0"


def test_a_long_table_runs_over_pages_with_its_heading_on_each(typeset):
    run = train(*XOR, start="zero", order="shuffle", max_passes=60)
    pages = typeset(step_text(run, "latex"))
    assert len(pages) > 1
    assert all(page.startswith("update pass sample score") for page in pages)
    assert sum(len(page.splitlines()) - 1 for page in pages) == run.updates + 1


def test_the_names_of_classes_survive_latex_and_excel(typeset, tmp_path):
    run = train(np.array([[0.0], [2.0], [5.0]]), ["α", "x₁", "猫"], max_passes=3)
    assert "class 3 b" in typeset(step_text(run, "latex"))[0]
    save_steps(tmp_path / "steps.csv", run)
    assert (tmp_path / "steps.csv").read_text("utf-8").startswith("\ufeffupdate,")
