"""Shortens printed text with aliases for types.

It works on the text, so it serves every op's printer, whoever wrote it. A type that makes one line
too long goes by its alias in all of them. A plain vector, or the name of an instruction set, does
so only where that is still needed.
"""

from __future__ import annotations

import re

from spvdialect.text.alias_names import struct_name, suggest_name

_SHORT_TYPE = 20
_SHORT_PART = 48
"""A type inside another is spelled there up to this length, unless it has an alias anyway."""

# Quotes inside a string are escaped by number, so each one opens or closes a string. The first
# part passes over what does not matter, plain vectors included.
_MARK = re.compile(
    r'(?:[^"!<>]+|<[\w?]*>|"[^"]*"|(?<=-)>|>=|!(?![\w$]+\.[\w$.]+<))*([<>]|![^<]*<|)'
)
_VECTOR = r"vector<(?<=[ (]vector<)\d+x\w+>"
_INSTRUCTION_OP = "ExtInst "
_NO_NAMES = frozenset[str]()


class _Spelling:
    """Text, cut into the types directly inside it and the plain pieces around those."""

    __slots__ = ("text", "pieces", "types", "unbound", "is_wanted", "short", "name")

    def __init__(self) -> None:
        self.text = self.short = self.name = ""
        self.pieces: list[str] = []
        self.types: list[_Spelling] = []
        self.unbound = _NO_NAMES
        """The recursive structs that it names, and that only a type around it defines."""
        self.is_wanted = False


def _has_last_resort(text: str) -> bool:
    return "vector<" in text or _INSTRUCTION_OP in text


class TypeAliases:
    def __init__(self, width: int) -> None:
        self.definitions: list[str] = []
        self._width = width
        self._types: dict[str, _Spelling] = {}
        self._by_start: dict[str, _Spelling] = {}
        """The last type that began so, which spares reading a long one again."""
        self._names: dict[str, str] = {}
        self._times_named: dict[str, int] = {}

    def shorten(self, text: str) -> str:
        """Gives each line after a line break, the first too.

        A line's tail starts at its first `!`. Most lines share theirs with others.
        """
        pieces = re.split("(!.*)", text)
        pieces[0] = f"\n{pieces[0]}"
        tails, long = pieces[1::2], dict[str, _Spelling]()
        for before, tail in zip(pieces[::2], tails):
            if tail not in long and len(before) - before.rfind("\n") - 1 + len(tail) > self._width:
                long[tail] = self._read(tail)
                for type in long[tail].types:
                    type.is_wanted = len(type.text) > _SHORT_TYPE
        short = {t: self._joined(long.get(t) or self._read(t)) for t in dict.fromkeys(tails)}
        pieces[1::2] = map(short.__getitem__, tails)
        text = "".join(pieces)
        if not _has_last_resort(text):
            return text
        return re.sub(f"\n.{{{self._width + 1},}}", self._last_resort, text)

    def _read(self, text: str) -> _Spelling:
        whole = current = _Spelling()
        around: list[tuple[_Spelling, int, int]] = []
        taken = brackets = 0
        position = text.index('"') + 1 if text.count('"') % 2 else 0  # it starts in a string
        while (match := _MARK.match(text, position)) and match[1]:
            mark, (start, position) = match[1], match.span(1)
            if mark[0] == "!":
                current.pieces.append(text[taken:start])
                known = self._by_start.get(text[start : text.find(">", start)])
                if known and text.startswith(known.text, start):
                    current.types.append(known)
                    taken = position = start + len(known.text)
                else:
                    around.append((current, start, brackets))
                    current, taken, brackets = _Spelling(), start, 0
            elif mark == "<":
                brackets += 1
            elif brackets or not around:
                brackets -= 1
            else:
                current.pieces.append(text[taken:position])
                inner, (current, start, brackets), taken = current, around.pop(), position
                current.types.append(self._finished(inner, text[start:position]))
        if around:  # a printer broke a type across lines
            whole, taken = _Spelling(), 0
        whole.pieces.append(text[taken:])
        return whole

    def _finished(self, type: _Spelling, text: str) -> _Spelling:
        first = self._by_start[text[: text.find(">")]] = self._types.setdefault(text, type)
        if first is type:
            type.text = text
            for part in type.types:
                if part.unbound:
                    type.unbound |= part.unbound
            name, has_members = struct_name(text)
            if name and not has_members:
                type.unbound |= {name}
            elif name in type.unbound:
                type.unbound -= {name}
        return first

    def _joined(self, spelling: _Spelling) -> str:
        pieces = iter(spelling.pieces)
        text = next(pieces)
        for type in spelling.types:
            text += (type.short or self._shortened(type)) + next(pieces)
        return text

    def _shortened(self, outermost: _Spelling) -> str:
        """Defines the aliases within a type, the inner ones first."""
        pending = [outermost]
        while pending:
            type = pending.pop()
            if waiting := [part for part in reversed(type.types) if not part.short]:
                for part in waiting:
                    part.is_wanted |= type.is_wanted and len(part.text) > _SHORT_PART
                pending += (type, *waiting)
            elif not type.short:
                type.short = self._joined(type)
                type.name = suggest_name(type.short, type.types[0].name if type.types else "")
                if type.is_wanted and not type.unbound:
                    type.short = self._define(f"!{type.name}", type.short)
        return outermost.short

    def _last_resort(self, match: re.Match[str]) -> str:
        line = match[0]
        if not _has_last_resort(line):
            return line
        pieces = line.split('"')
        pieces[::2] = [re.sub(_VECTOR, self._vector, piece) for piece in pieces[::2]]
        if pieces[0].endswith(_INSTRUCTION_OP) and len(pieces) > 2:
            wish = "#DebugInfo" if "DebugInfo" in pieces[1] else "#instructions"
            text = f'"{pieces[1]}"'
            pieces[:3] = [
                pieces[0] + (self._names.get(text) or self._define(wish, text)) + pieces[2]
            ]
        return '"'.join(pieces)

    def _vector(self, match: re.Match[str]) -> str:
        text = match[0]
        return self._names.get(text) or self._define(f"!{suggest_name(text, '')}", text)

    def _define(self, wish: str, text: str) -> str:
        name, times = wish, self._times_named
        while name in times:
            times[wish] += 1
            name = f"{wish}_{times[wish]}"
        times[name], self._names[text] = 0, name
        self.definitions.append(f"{name} = {text}")
        return name
