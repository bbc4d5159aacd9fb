"""The text between the angle brackets of a type or attribute that no dialect defines."""

from __future__ import annotations

import re
from collections.abc import Callable

from spvdialect.errors import Mismatch
from spvdialect.ir import registry

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
_BRACKET = re.compile(rf"{_STRING}|->|[<>()\[\]{{}}]")
_OPENING = re.compile(rf"{_STRING}|([!#][\w$.-]+)<")


def body_end(text: str, start: int) -> int:
    """The offset after the `>` that closes the `<` at `start`."""
    opened: list[str] = []
    for match in _BRACKET.finditer(text, start):
        mark = match[0]
        if mark in _CLOSERS:
            opened.append(mark)
        elif len(mark) == 1:
            if _CLOSERS[opened[-1]] != mark:
                break
            opened.pop()
            if not opened:
                return match.end()
    raise Mismatch(f"unbalanced '{opened[-1]}' character in pretty dialect name")


def sparing_opaque(change: Callable[[str], str], text: str) -> str:
    """Changes printed text, but for what is opaque: that must stay as it was written."""
    pieces: list[str] = []
    hidden: list[str] = []
    taken = position = 0
    while match := _OPENING.search(text, position):
        position = match.end()
        if match[1] and not registry.find_definition(match[1]):
            pieces += (text[taken : match.start()], f"\0{len(hidden)}\0")
            taken = position = body_end(text, position - 1)
            hidden.append(text[match.start() : position])
    pieces = change("".join(pieces) + text[taken:]).split("\0")
    pieces[1::2] = [hidden[int(number)] for number in pieces[1::2]]
    return "".join(pieces)
