"""Reads inputs and writes outputs. `-` is the standard stream."""

from __future__ import annotations

import os
import stat
import sys
from argparse import Namespace

import spvdialect
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.core import Operation
from spvdialect.ir.location import Location
from spvdialect.text.lexer import Source
from spvdialect.text.parser import in_module

_MAGIC_NUMBERS = (b"\x03\x02\x23\x07", b"\x07\x23\x02\x03")


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_bytes(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read()
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Error(f"cannot read {display_name(path)}: {error.strerror}") from None


def is_binary(data: bytes) -> bool:
    return data.startswith(_MAGIC_NUMBERS)


def to_source(data: bytes, path: str) -> Source:
    name = display_name(path)
    if is_binary(data):
        raise Diagnostic(
            Location(name, word=0), "this is a SPIR-V binary, but MLIR text is expected"
        )
    try:
        return Source(data.decode("utf-8-sig"), name)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Location(name, before.count(b"\n") + 1, len(before.rpartition(b"\n")[2]) + 1)
        message = f"not UTF-8 text ({error.reason}); if it is UTF-16, save it as UTF-8"
        raise Diagnostic(place, message) from None


def from_binary(data: bytes, path: str, options: Namespace) -> Operation:
    """A binary's verified module, wrapped as parsed text would be."""
    op = spvdialect.deserialize(data, filename=display_name(path))
    op.verify()
    return op if options.no_implicit_module else in_module([op])


def read_module(path: str) -> Operation:
    """The verified op in a file of text or a SPIR-V binary."""
    data = read_bytes(path)
    if is_binary(data):
        op: Operation = spvdialect.deserialize(data, filename=display_name(path))
    else:
        source = to_source(data, path)
        op = spvdialect.parse(source.text, filename=source.name)
    op.verify()
    return op


def write_output(path: str, data: bytes) -> None:
    """Replaces a file in one step, so that a failure leaves the old one."""
    try:
        if path == "-":
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        elif os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Error(
            f"cannot write {'<stdout>' if path == '-' else path}: {error.strerror}"
        ) from None


def _replace(path: str, data: bytes) -> None:
    temporary = os.path.join(os.path.dirname(path), f".spvdialect-{os.urandom(6).hex()}")
    try:
        with open(temporary, "xb") as file:
            file.write(data)
        if os.path.exists(path):
            os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(temporary, path)
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)
