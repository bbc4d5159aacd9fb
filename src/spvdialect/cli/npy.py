"""Reads and writes the arrays of `run`."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from tokenize import TokenError
from typing import Any, Literal

from spvdialect.cli import files
from spvdialect.errors import Error


def load_all(paths: Iterable[str], by_columns: Iterable[str] = ()) -> dict[str, Any]:
    """A file that is given twice is one array."""
    real = {path: os.path.realpath(path) for path in paths}
    turned = {real[path] for path in by_columns}
    named = dict(zip(real.values(), real))
    arrays = {key: _load(path, "F" if key in turned else "C") for key, path in named.items()}
    return {path: arrays[key] for path, key in real.items()}


def _load(path: str, order: Literal["C", "F"]) -> Any:
    """In NumPy's `order` and this machine's byte order, however it was saved."""
    try:
        from numpy.lib.format import read_array
    except ImportError:
        raise Error(".npy files need 'numpy': install spvdialect with its 'run' extra") from None
    try:
        array = read_array(io.BytesIO(files.read_bytes(path)), allow_pickle=False)
    except (ValueError, TypeError, SyntaxError, OverflowError, TokenError) as error:
        raise Error(f"{path} is not a .npy file of numbers: {error}") from None
    return array.astype(array.dtype.newbyteorder("="), order=order, copy=False)


def saved(array: Any) -> bytes:
    import numpy

    stream = io.BytesIO()
    numpy.save(stream, array)
    return stream.getvalue()
