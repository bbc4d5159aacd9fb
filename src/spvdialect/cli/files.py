"""Reads inputs and writes outputs. `-` is the standard stream."""

from __future__ import annotations

import codecs
import errno
import io
import os
import stat
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, BinaryIO, TextIO

import spvdialect
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.core import Operation
from spvdialect.ir.location import Location

if TYPE_CHECKING:
    from spvdialect.text.lexer import Source

_UTF_16_HINT = "if it is UTF-16, save it as UTF-8"
_MAGIC_NUMBERS = (b"\x03\x02\x23\x07", b"\x07\x23\x02\x03")


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def _bytes_of(stream: TextIO | None) -> BinaryIO:
    if stream is None:  # the process was started with it closed
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return stream.buffer


def read_bytes(path: str) -> bytes:
    try:
        if path == "-":
            return _bytes_of(sys.stdin).read()
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Error(f"cannot read {display_name(path)}: {error.strerror}") from None


def is_binary(data: bytes) -> bool:
    return data.startswith(_MAGIC_NUMBERS)


def to_source(data: bytes, path: str) -> Source:
    from spvdialect.text.lexer import Source  # a binary does without the parser

    name = display_name(path)
    if is_binary(data):
        raise Diagnostic(
            Location(name, word=0), "this is a SPIR-V binary, but MLIR text is expected"
        )
    if b"\0" in data[:2]:  # which would pass for UTF-8
        raise Diagnostic(Location(name, 1, 1), f"not text (it has zero bytes); {_UTF_16_HINT}")
    try:
        text = io.BytesIO(data.removeprefix(codecs.BOM_UTF8))
        return Source(io.TextIOWrapper(text, "utf-8").read(), name)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Location(name, before.count(b"\n") + 1, len(before.rpartition(b"\n")[2]) + 1)
        raise Diagnostic(place, f"not UTF-8 text ({error.reason}); {_UTF_16_HINT}") from None


def from_binary(data: bytes, path: str) -> Operation:
    """A binary's verified module."""
    op = spvdialect.deserialize(data, filename=display_name(path))
    op.verify()
    return op


def read_module(path: str) -> Operation:
    """The verified op in a file of text or a SPIR-V binary."""
    return to_module(read_bytes(path), path)


def to_module(data: bytes, path: str) -> Operation:
    if is_binary(data):
        return from_binary(data, path)
    source = to_source(data, path)
    op = spvdialect.parse(source.text, filename=source.name)
    op.verify()
    return op


def write_output(path: str, data: bytes) -> None:
    """Replaces a file in one step, so that a failure leaves the old one."""
    write_outputs({path: data})


def write_outputs(outputs: Mapping[str, bytes]) -> None:
    """Replaces no file until all have been written in full."""
    staged: dict[str, tuple[str, str]] = {}
    try:
        for path, data in outputs.items():
            if path in ("-", "/dev/stdout"):
                _write_all(_bytes_of(sys.stdout), data)
            elif _is_special(path):
                with open(path, "wb") as file:
                    file.write(data)
            else:
                target = os.path.realpath(path)
                name = f".spvdialect-{os.urandom(6).hex()}"
                staged[path] = os.path.join(os.path.dirname(target), name), target
                _stage(staged[path][0], data, path)
        for path in staged:
            os.replace(*staged[path])
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "<stdout>" if path == "-" else path
        raise Error(f"cannot write {name}: {error.strerror}") from None
    finally:
        for temporary, _ in staged.values():
            if os.path.exists(temporary):
                os.remove(temporary)


def _is_special(path: str) -> bool:
    """A device or a pipe, or what cannot be a file at all: opening it says why."""
    return not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path))


def _write_all(stream: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:  # an unbuffered stream may take only a part
        rest = rest[stream.write(rest) :]
    stream.flush()


def _stage(temporary: str, data: bytes, path: str) -> None:
    with open(temporary, "xb") as file:
        file.write(data)
    if os.path.exists(path):
        os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))


def make_folder(path: str) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise Error(f"cannot make the folder {path}: {error.strerror}") from None
