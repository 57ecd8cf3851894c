"""Reads exported files back with renderers that owe nothing to Qt."""

import io

import numpy as np
import pypdfium2
import resvg_py
from PIL import Image


def pixels(path):
    """Red, green and blue over white, at 96 dots an inch. SVG is given no fonts at all."""
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as slide:
            image = slide[0].render(scale=96 / 72 - 1e-9).to_pil()
    elif path.suffix == ".svg":
        png = resvg_py.svg_to_bytes(svg_path=str(path), skip_system_fonts=True)
        image = Image.open(io.BytesIO(bytes(png)))
    else:
        image = Image.open(io.BytesIO(path.read_bytes()))
    white = Image.new("RGBA", image.size, "white")
    return np.asarray(Image.alpha_composite(white, image.convert("RGBA")), int)[..., :3]


def pdf_text(path):
    with pypdfium2.PdfDocument(path) as slide:
        return slide[0].get_textpage().get_text_bounded()


def difference(first, second, block=4):
    """The largest difference of the means of small blocks, which smoothing hardly affects."""
    assert first.shape == second.shape
    rows, columns = (side // block for side in first.shape[:2])
    gaps = (first - second)[: rows * block, : columns * block]
    return np.abs(gaps.reshape(rows, block, columns, block, 3).mean(axis=(1, 3))).max()
