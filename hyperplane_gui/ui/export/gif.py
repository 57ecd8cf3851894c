"""Frames as a looping GIF, written one at a time. Pillow's own `save` would hold them all."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from hyperplane_gui.maths.arrays import Bools, Ints

Bytes = NDArray[np.uint8]
Colours = NDArray[np.uint32]
"""Each is the four bytes R, G, B and 255."""

_UNCHANGED = 255
"""The transparent entry of each palette. The entries before it are colours."""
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


def _indexed(colours: Colours, changed: Bools) -> Image.Image:
    """The `changed` pixels in a palette of their own, without dithering."""
    wanted = colours[changed]
    distinct, counts = np.unique(wanted, return_counts=True)
    palette, entry = _palette(distinct.view(np.uint8).reshape(-1, 4)[:, :3], counts)
    indices = np.full(colours.shape, _UNCHANGED, np.uint8)
    indices[changed] = entry[np.searchsorted(distinct, wanted)]
    result = Image.fromarray(indices)
    result.putpalette(palette.tobytes())
    return result


def _palette(rgb: Bytes, counts: Ints) -> tuple[Bytes, Bytes]:
    """A palette for the colours `rgb` (k, 3), and the nearest entry to each of them.

    Each entry in turn is the colour that shows the most error so far, so flat areas are exact.
    Pillow's quantisers take averages, which tint such areas differently in every frame.
    """
    palette, entry = np.zeros((_UNCHANGED + 1, 3), np.uint8), np.zeros(len(rgb), np.uint8)
    channels, error = np.array(rgb.T, np.int32, order="C"), np.full(len(rgb), 1 << 18, np.int32)
    for index in range(min(len(rgb), _UNCHANGED)):
        palette[index] = rgb[(counts * error).argmax()]
        distance = ((channels - palette[index, :, None]) ** 2).sum(axis=0, dtype=np.int32)
        entry[distance < error] = index
        np.minimum(error, distance, out=error)
    return palette, entry
