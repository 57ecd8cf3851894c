"""Frames as a looping GIF, written one at a time. Pillow's own `save` would hold them all."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

Colours = NDArray[np.uint32]
"""Each is the four bytes R, G, B and 255."""

_EXACT = 96
"""How many of a frame's commonest colours are kept as they are, so flat areas never flicker."""
_BLENDED = 63
"""How many more stand for all the rest, which are the smoothed edges."""
_UNCHANGED = _EXACT + _BLENDED
_LEAVE_IN_PLACE = 1


def write_gif(frames: Iterable[tuple[Image.Image, int]], file: BinaryIO) -> None:
    """Each frame comes with its milliseconds. Only the pixels that change are stored."""
    shown: Colours | None = None
    for image, duration in frames:
        colours = _packed(image)
        if shown is None:
            file.writelines(
                GifImagePlugin.getheader(Image.new("P", image.size), info={"loop": 0})[0]
            )
            shown = np.zeros_like(colours)
        patch = _indexed(colours, colours != shown)
        blocks = GifImagePlugin.getdata(
            patch,
            duration=duration,
            disposal=_LEAVE_IN_PLACE,
            transparency=_UNCHANGED,
            include_color_table=True,
        )
        file.writelines(blocks)
        # Pillow keeps the list in a class, which only the garbage collector would free.
        blocks.clear()
        shown = colours
    file.write(b";")


def _packed(image: Image.Image) -> Colours:
    return np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]


def _indexed(colours: Colours, changed: NDArray[np.bool_]) -> Image.Image:
    """The `changed` pixels in a palette of their own, without dithering."""
    wanted = colours[changed]
    distinct, counts = np.unique(wanted, return_counts=True)
    common, rare = np.split(np.argsort(-counts, kind="stable"), [_EXACT])
    rgb = distinct.view(np.uint8).reshape(-1, 4)[:, :3]
    palette = np.zeros((_UNCHANGED + 1, 3), np.uint8)
    entry = np.empty(len(distinct), np.uint8)
    palette[: len(common)], entry[common] = rgb[common], np.arange(len(common))
    if len(rare):
        blended = Image.fromarray(rgb[None, rare]).quantize(_BLENDED, Image.Quantize.MAXCOVERAGE)
        entry[rare] = _EXACT + np.asarray(blended)[0]
        palette[entry[rare]] = np.asarray(blended.convert("RGB"))[0]
    indices = np.full(colours.shape, _UNCHANGED, np.uint8)
    indices[changed] = entry[np.searchsorted(distinct, wanted)]
    result = Image.fromarray(indices)
    result.putpalette(palette.tobytes())
    return result
