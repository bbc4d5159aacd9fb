"""The text between the angle brackets of a type or attribute that no dialect defines."""

from __future__ import annotations

import re
from collections.abc import Callable

from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.interned import Interned
from spvdialect.limits import MAX_TYPE_PARTS

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
_BRACKET = re.compile(rf"{_STRING}|->|[<>()\[\]{{}}]")
_OPENING = re.compile(rf"{_STRING}|([!#][\w$.-]+)<")
_ALIAS = re.compile(rf"{_STRING}|[!#](?:[\w$.]|-(?!>))+<?")
_PRETTY = re.compile(r"<([A-Za-z][\w.]*(?:<.*>)?)>", re.DOTALL | re.ASCII)


def spelling_of(name: str, body: str, aliased: Callable[[str], Interned | None]) -> str:
    """With the aliases in `body` written out, and `#a<b>` as `#a.b`."""

    weight = 0

    def expand(match: re.Match[str]) -> str:
        nonlocal weight
        found = aliased(match[0])
        weight += found.weight if found else 0
        if weight > MAX_TYPE_PARTS:
            raise Mismatch(f"type or attribute exceeds the limit of {MAX_TYPE_PARTS} parts")
        return str(found or match[0])

    whole = _ALIAS.sub(expand, body)
    if whole != body and "affine_set<" in whole:
        raise Mismatch(f"cannot keep an integer set inside '{name}', whose dialect is unknown")
    pretty = None if "." in name else _PRETTY.fullmatch(whole)
    return f"{name}.{pretty[1]}" if pretty else name + whole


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
