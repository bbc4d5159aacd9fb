"""Reads a format string of C's printf, with the vectors of `debugPrintfEXT`."""

from __future__ import annotations

import re
from typing import NamedTuple

DEBUG_PRINTF = "NonSemantic.DebugPrintf"
"""The instruction set, whose one instruction has the number 1."""

_SPECIFIER = re.compile(
    r"%(?:%|(?P<style>[-+ #0]*[0-9]{0,4}(?:\.[0-9]{0,4})?)(?:v(?P<lanes>[1-9][0-9]?))?"
    r"(?P<length>hh|hl|h|ll|l|[jztL])?(?P<conversion>[diuoxXcpfFeEgGaA]))?"
)


class Specifier(NamedTuple):
    text: str
    style: str
    """The flags, the width and the precision."""
    lanes: int | None
    length: str
    conversion: str
    """Empty after a `%` that starts nothing known."""

    @property
    def is_signed(self) -> bool:
        return self.conversion in ("d", "i")

    @property
    def is_float(self) -> bool:
        return self.conversion.lower() in ("f", "e", "g", "a")


def read_format(format: str) -> tuple[list[str], list[Specifier]]:
    """The specifiers, and the texts before, between and after them."""
    texts, specifiers, end = [""], [], 0
    for match in _SPECIFIER.finditer(format):
        texts[-1] += format[end : match.start()]
        end = match.end()
        if match[0] == "%%":
            texts[-1] += "%"
            continue
        style, lanes, length, conversion = match.groups("")
        text = match[0] if conversion else format[match.start() : end + 1]
        specifiers.append(Specifier(text, style, int(lanes) if lanes else None, length, conversion))
        texts.append("")
    texts[-1] += format[end:]
    return texts, specifiers
