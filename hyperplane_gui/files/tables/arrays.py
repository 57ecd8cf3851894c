"""Files of named arrays: MATLAB's .mat, and NumPy's .npy and .npz. Nothing is ever unpickled."""

import re
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from math import prod
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.cells import CellReader
from hyperplane_gui.files.tables.grid import Grid, check_bytes, check_shape
from hyperplane_gui.files.tables.messages import format_list

NPY_SIGNATURE = b"\x93NUMPY"
MAT_SIGNATURES = (b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")

_Shape = tuple[int, ...]
_HELD_OUT = re.compile(r"test|val(?!ue)", re.I)
_MAT_HEADER_BYTES = 128
_MAT_COMPRESSED = 15


def is_npz(archive: ZipFile) -> bool:
    return all(name.endswith(".npy") for name in archive.namelist())


def read_npy(file: IO[bytes], transpose: bool) -> Grid:
    shape = _npy_shape(file)
    file.seek(0)
    return _read_arrays({"": shape}, lambda _: _load_npy(file), transpose)


def read_npz(archive: ZipFile, transpose: bool) -> Grid:
    names = [name.removesuffix(".npy") for name in archive.namelist()]
    shapes = {name: _npy_shape(archive.open(f"{name}.npy")) for name in names}
    return _read_arrays(shapes, lambda name: _load_npy(archive.open(f"{name}.npy")), transpose)


def read_mat(file: Any, transpose: bool) -> Grid:
    """`file` is a binary file, which scipy takes though its type stubs allow only paths."""
    from scipy.io import loadmat, whosmat

    header = file.read(_MAT_HEADER_BYTES)
    if header.startswith(MAT_SIGNATURES[1]):
        raise InputError("MATLAB's version 7.3 cannot be read. Save it with the option -v7.")
    check_bytes(sum(_mat_variable_sizes(file, "<" if header.endswith(b"IM") else ">")))

    def load(name: str) -> NDArray[Any]:
        value: Any = loadmat(file, variable_names=[name], squeeze_me=True)[name]
        return np.asarray(value.toarray() if hasattr(value, "toarray") else value)

    return _read_arrays({name: shape for name, shape, _ in whosmat(file)}, load, transpose)


def _npy_shape(file: IO[bytes]) -> _Shape:
    npy = np.lib.format
    is_version_1 = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_version_1 else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    check_bytes(prod(shape) * dtype.itemsize)
    return shape


def _load_npy(file: IO[bytes]) -> NDArray[Any]:
    try:
        return np.asarray(np.load(file, allow_pickle=False))
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        raise InputError(
            "It holds pickled Python objects, which could run code. Save numbers or strings."
        ) from error


def _mat_variable_sizes(file: IO[bytes], byte_order: str) -> Iterator[int]:
    """The unpacked size of each variable. Its shape alone would miss what a cell array holds."""
    while tag := file.read(8):
        kind, size = struct.unpack(f"{byte_order}II", tag)
        end = file.tell() + size
        if kind == _MAT_COMPRESSED:
            inner_tag = zlib.decompressobj().decompress(file.read(min(size, 1024)), 8)
            _, size = struct.unpack(f"{byte_order}II", inner_tag)
        yield size
        file.seek(end)


def _read_arrays(
    shapes: Mapping[str, _Shape], load: Callable[[str], NDArray[Any]], transpose: bool
) -> Grid:
    """Read the largest array, and beside it each vector that has one value for each sample."""
    squeezed = {name: tuple(n for n in shape if n != 1) for name, shape in shapes.items()}
    usable = {name: shape for name, shape in squeezed.items() if shape and all(shape)}
    usable = {name: shape for name, shape in usable.items() if not _HELD_OUT.search(name)} or usable
    main = max(usable, key=lambda name: prod(usable[name]), default=None)
    if main is None or len(usable[main]) > 2 or _has_rival(main, usable):
        found = [f"{name} ({'×'.join(map(str, shape))})".strip() for name, shape in shapes.items()]
        raise InputError(
            "It needs one matrix with a row for each sample, and may have a vector of labels. "
            f"It holds {format_list(found) or 'no arrays'}."
        )
    rows, width = (*usable[main], 1)[:2]
    # A vector of labels that fits only the columns shows that they are the samples.
    fits_columns = width > rows and (width,) in usable.values() and (rows,) not in usable.values()
    if transpose := width > 1 and (transpose or fits_columns):
        rows, width = width, rows
    vectors = [name for name, shape in usable.items() if shape == (rows,)]
    check_shape(rows, width + len(vectors))

    columns: list[tuple[str, NDArray[Any]]] = []
    if width > 1:
        matrix = load(main).reshape(usable[main])
        columns += [("", column) for column in (matrix if transpose else matrix.T)]
    for name in vectors:
        vector = load(name).reshape(rows)
        fields = vector.dtype.names
        columns += [(field, vector[field]) for field in fields] if fields else [(name, vector)]
    grid = _grid(columns, rows)
    if width > 1 and len(columns) == width + 1:
        grid.label = width
    if len(used := dict.fromkeys([main, *vectors])) < len(shapes):
        grid.notes.append(f"Of {len(shapes)} arrays, these are read: {format_list(used)}.")
    return grid


def _has_rival(main: str, shapes: Mapping[str, _Shape]) -> bool:
    """Whether another matrix has as many rows, so that it is unclear which holds the features."""
    return sum(len(shape) == 2 and shape[0] == shapes[main][0] for shape in shapes.values()) > 1


def _grid(columns: list[tuple[str, NDArray[Any]]], rows: int) -> Grid:
    grid = Grid([name for name, _ in columns], [CellReader() for _ in columns])
    cells = np.empty((rows, len(columns)), order="F")
    for j, (name, values) in enumerate(columns):
        if values.dtype.kind == "c" or values.ndim > 1:
            raise InputError(f"The values of {name or 'the matrix'} are not real numbers or words.")
        if values.dtype.kind in "biuf":
            # A NaN may carry bits, which would be taken for the code of a word.
            cells[:, j] = np.where(np.isnan(values), np.nan, values)
        else:
            texts = (v.decode(errors="replace") if isinstance(v, bytes) else str(v) for v in values)
            cells[:, j] = list(map(grid.readers[j].__getitem__, texts))
    grid.add(cells, np.arange(1, rows + 1))
    return grid
