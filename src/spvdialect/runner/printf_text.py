"""Formats what shaders and host code print, as C does."""

from __future__ import annotations

import ctypes
import struct
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from spvdialect.errors import Error
from spvdialect.ir.strings import printable, to_bytes
from spvdialect.passes.shader.printf_format import Specifier, read_format

_LENGTHS = {"hh": 8, "h": 16}
_LONGEST = 11_000
"""Of a number. A width and a precision have at most four digits."""


class Argument(NamedTuple):
    is_float: bool
    width: int
    """In bits. An integer's own width counts, and not an `l` in the format."""
    lanes: int = 1


class Message:
    """A format, checked against its arguments. As in C, those that are too many are ignored."""

    def __init__(self, format: str, arguments: Sequence[Argument]) -> None:
        texts, specifiers = read_format(format.partition("\0")[0])
        for each in specifiers:
            if not each.conversion:
                raise Error(f"cannot print '{printable(each.text)}': it is no known specifier")
        if len(arguments) < len(specifiers):
            raise Error(f"has {len(specifiers)} specifiers, but {len(arguments)} values to print")
        self._start, self._parts, first = to_bytes(texts[0]), [], 0
        for specifier, argument, text in zip(specifiers, arguments, texts[1:]):
            _check(specifier, argument)
            if specifier.text.endswith("u") and not specifier.length and argument.width == 64:
                text = text.removeprefix("l")  # Vulkan's layer also takes `%ul`
            lanes = slice(first, first + (specifier.lanes or argument.lanes))
            self._parts.append((_Conversion(specifier, argument), lanes, to_bytes(text)))
            first += argument.lanes

    def pieces(self, lanes: Sequence[float]) -> Iterator[bytes]:
        """`lanes` are those of all the arguments, one after another."""
        yield self._start
        for conversion, own, text in self._parts:
            yield b", ".join(map(conversion, lanes[own]))
            yield text


def _check(specifier: Specifier, argument: Argument) -> None:
    """The unsigned conversions show a float's bits."""
    if specifier.is_float != argument.is_float and specifier.conversion not in "uoxX":
        given = "a float" if argument.is_float else "an integer"
        raise Error(f"cannot print {given} with '{specifier.text}'")
    if (specifier.lanes or 1) > argument.lanes:
        raise Error(f"cannot print {argument.lanes} lanes with '{specifier.text}'")


class _Conversion:
    def __init__(self, specifier: Specifier, argument: Argument) -> None:
        self._specifier, self._argument = specifier, argument
        self._width = min(argument.width, _LENGTHS.get(specifier.length, 64))
        flag, conversion = ("#", "x") if specifier.conversion == "p" else ("", specifier.conversion)
        length = "" if specifier.is_float or conversion == "c" else "ll"
        self._format = f"%{flag}{specifier.style}{length}{conversion}".encode()

    def __call__(self, number: float) -> bytes:
        room = ctypes.create_string_buffer(_LONGEST)
        length = _snprintf()(room, _LONGEST, self._format, self._to_c(number))
        return ctypes.string_at(room, length)

    def _to_c(self, number: float) -> Any:
        if self._specifier.is_float:
            return ctypes.c_double(number)
        if self._argument.is_float:
            code = "<d" if self._argument.width == 64 else "<f"
            number = int.from_bytes(struct.pack(code, number), "little")
        bits = int(number) & (1 << self._width) - 1
        if self._specifier.is_signed:
            bits -= bits >> self._width - 1 << self._width
        return (ctypes.c_int if self._specifier.conversion == "c" else ctypes.c_longlong)(bits)


@cache
def _snprintf() -> Any:
    function = ctypes.pythonapi["PyOS_snprintf"]
    function.argtypes = ctypes.c_char_p, ctypes.c_size_t, ctypes.c_char_p
    return function


def show(output: bytes) -> None:
    """On `sys.stdout`, with escapes for what that cannot encode."""
    if output and sys.stdout:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        text = output.decode(errors="backslashreplace")
        try:
            print(text.encode(encoding, "backslashreplace").decode(encoding), end="", flush=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Error(f"cannot write <stdout>: {error.strerror}") from None
