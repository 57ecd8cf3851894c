"""Text, maths and figures on the pages of a PDF."""

import re

from PySide6.QtGui import QImage, QPainter

from hyperplane_gui.ui.export.blocks import Columns, Drawn, Maths, Space, Text, paint_strips
from hyperplane_gui.ui.export.pages import Section, paged_pdf


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_each_section_starts_a_page_and_long_text_runs_over(qapp):
    short, long = Section([Text("one"), Space(5000)]), Section([Text("line\n" * 80)], "Long")
    pdf = paged_pdf([short, long, short])
    assert page_count(pdf) == 4
    assert b"/Subtype /Image" not in pdf
    assert pdf == paged_pdf([short, long, short])


def test_a_figure_is_shrunk_to_the_page(qapp):
    scales = []
    tall = Drawn(100, 4000, lambda painter: scales.append(painter.transform().m22()))
    assert page_count(paged_pdf([Section([Columns([[tall]])])])) == 1
    assert 700 < 4000 * scales[0] < 842


def test_text_makes_room_for_maths(qapp):
    def last_ink(*parts):
        image = QImage(400, 60, QImage.Format.Format_Grayscale8)
        image.fill(255)
        with QPainter(image) as painter:
            paint_strips(painter, Text(*parts).strips(400), 0, 0)
        return max(at % 400 for at, value in enumerate(bytes(image.constBits())) if value < 128)

    maths = Maths(r"\frac{w \cdot x + b}{2}")
    assert last_ink(maths, "after") >= last_ink(maths) + last_ink("after") > 60
