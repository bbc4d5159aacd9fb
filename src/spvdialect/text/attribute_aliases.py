"""Puts MLIR's own aliases into printed text: `#map`, `#set`, `#loc` and `#distinct`."""

from __future__ import annotations

import re
from collections import Counter

from spvdialect.recursion import recursive

_STRING = r'"[^"]*"'
_MARK = re.compile(
    rf"{_STRING}|->|[<>]|(?<![\w$.%@#!^-])(?:loc\(|distinct\[\d+\]<(?!>)"
    r"|affine_(?P<affine>map|set)<\([^>]*(?:(?:(?<=-)>|>(?==))[^>]*)*>)"
)
_LEAF = re.compile(rf"unknown|{_STRING}(?::\d+:\d+(?: to \d*:\d+)?)?")
_HOLE = "\1"
"""Goes around an alias's index, since its number is known only at the end."""


class _Alias:
    def __init__(self, index: int, kind: str, text: str, parts: list[_Alias]) -> None:
        self.hole = f"{_HOLE}{index}{_HOLE}"
        self.kind = kind
        self.text = text
        self.parts = parts
        self.depth: int = 1 + max((part.depth for part in parts), default=0)
        self.comes_first = False
        """Only the location after an op may be defined later than it is used."""


class AttributeAliases:
    def __init__(self, text: str, debug_info: bool) -> None:
        self._text = text
        self._debug_info = debug_info
        self._position = 0
        self._aliases: dict[str, _Alias] = {}
        self._used: list[_Alias] = []

    def run(self) -> tuple[list[str], str, list[str]]:
        """The definitions before the text, the text, and those after it."""
        body, aliases = self._plain(is_nested=False), list(self._aliases.values())
        for alias in self._used:
            alias.comes_first = True
        for alias in reversed(aliases):
            for part in alias.parts:
                part.comes_first |= alias.comes_first
        ordered = sorted(aliases, key=lambda alias: (alias.depth, alias.kind))
        names, counts = dict[str, str](), Counter[str]()
        for alias in ordered:
            names[alias.hole[1:-1]] = f"#{alias.kind}{counts[alias.kind] or ''}"
            counts[alias.kind] += 1

        def filled(text: str) -> str:
            pieces = text.split(_HOLE)
            pieces[1::2] = map(names.__getitem__, pieces[1::2])
            return "".join(pieces)

        before, after = (
            [filled(f"{each.hole} = {each.text}") for each in ordered if each.comes_first is first]
            for first in (True, False)
        )
        return before, filled(body), after

    def _define(self, kind: str, text: str, first_part: int) -> str:
        parts, self._used[first_part:] = self._used[first_part:], []
        if text not in self._aliases:
            self._aliases[text] = _Alias(len(self._aliases), kind, text, parts)
        self._used.append(self._aliases[text])
        return self._aliases[text].hole

    @recursive
    def _plain(self, is_nested: bool = True) -> str:
        """Up to the end of the text or, if nested, up to and with the `>` that closes it."""
        text, pieces, brackets = self._text, [], 0
        while match := _MARK.search(text, self._position):
            mark, start, used = match[0], match.start(), len(self._used)
            pieces.append(text[self._position : start])
            self._position = match.end()
            if match["affine"]:
                mark = self._define(match["affine"], mark, used)
            elif mark[0] == "d":
                mark = self._define("distinct", mark + self._plain(), used)
            elif mark[0] == "l":
                mark = self._location()
                self._take(")")
                if text[start - 1] == " " and text[start - 2] not in "=,":
                    mark = f"loc({mark})"
                    if self._debug_info and text[self._position : self._position + 1] in "\n":
                        self._used.pop()
            pieces.append(mark)
            brackets += (mark == "<") - (mark == ">")
            if is_nested and brackets < 0:
                return "".join(pieces)
        return "".join(pieces) + text[self._position :]

    def _take(self, mark: str) -> str:
        """`mark` if it comes next, or else nothing."""
        if not self._text.startswith(mark, self._position):
            return ""
        self._position += len(mark)
        return mark

    @recursive
    def _location(self) -> str:
        take, used = self._take, len(self._used)
        if text := take("callsite("):
            text += self._location() + take(" at ") + self._location() + take(")")
        elif text := take("fused"):
            text += (take("<") and f"<{self._plain()}") + take("[")
            while not take("]"):
                text += take(", ") + self._location()
            text += "]"
        else:
            match = _LEAF.match(self._text, self._position)
            assert match is not None
            text = take(match[0])
            if take("("):
                text += f"({self._location()}{take(')')}"
        return self._define("loc", f"loc({text})", used)
