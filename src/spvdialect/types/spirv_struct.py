"""SPIR-V's structs, which may hold pointers to themselves."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Self

from spvdialect.errors import Mismatch, MisuseError
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.interned import Interned
from spvdialect.ir.strings import quote_if_needed
from spvdialect.ir.types import Type
from spvdialect.types.spirv import (
    Decorations,
    PointerType,
    SpirvType,
    parse_decoration,
    parse_element,
    spell_decorations,
)
from spvdialect_generated.spirv.enums import Decoration

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser

_MAX_RESPELLINGS = 64
"""MLIR spells a recursive struct out wherever it is not inside itself, which can take
exponential room. Past this many in one type, a struct that has been spelled goes by its name."""


class _Spelling:
    def __init__(self) -> None:
        self.open: set[StructType] = set()
        self.done: list[StructType] = []


_spelling: ContextVar[_Spelling | None] = ContextVar("spelling", default=None)


class StructType(SpirvType):
    """`!spirv.struct<Name, (f32 [0], i32 [4, NonWritable]), Block>`.

    `offsets` and `member_decorations` are empty, or have an entry for each member.
    """

    members: Sequence[Type]
    offsets: Sequence[int | None] = ()
    member_decorations: Sequence[Decorations] = ()
    decorations: Decorations = ()
    name: str = ""

    def _settle(self) -> None:
        fields = self.__dict__
        if all(offset is None for offset in self.offsets):
            fields["offsets"] = ()
        if not any(self.member_decorations):
            fields["member_decorations"] = ()
        if {len(self.offsets), len(self.member_decorations)} - {0, len(self.members)}:
            raise Mismatch("a struct needs an offset and decorations for each member, or none")
        for offset in self.offsets:
            if offset is not None and offset >> 32:
                raise Mismatch(f"offset {offset} is out of range")
        if not self.name:  # MLIR keeps the given order only where there is a name
            fields["member_decorations"] = tuple(map(in_order, self.member_decorations))
            fields["decorations"] = in_order(self.decorations)

    @classmethod
    def recursive(cls, name: str) -> Self:
        """A struct that can be pointed to before `complete` gives it its members.

        Unlike other types it is equal only to itself.
        """
        return cls._distinct(os.urandom(16), members=(), name=name)

    def complete(self, body: StructType) -> None:
        if self._identity is None or self.members:
            raise MisuseError("only a struct made by `recursive` can be completed, and only once")
        inside: list[Interned] = list(body.members)
        seen = set(inside)
        for part in inside:
            if part is self:
                raise Mismatch(f"struct '{self.name}' can hold itself only through a pointer")
            if part.is_cyclic and not isinstance(part, PointerType):
                inside += [each for each in part.parts() if each not in seen]
                seen.update(part.parts())
        self.__dict__.update({name: getattr(body, name) for name in self.__match_args__})
        self.__dict__.update(depth=body.depth, weight=body.weight)

    def offset(self, member: int) -> int | None:
        return self.offsets[member] if self.offsets else None

    def decorations_of(self, member: int) -> Decorations:
        return self.member_decorations[member] if self.member_decorations else ()

    @classmethod
    def parse(cls, p: Parser) -> StructType:
        p.expect("<")
        if p.at(">"):
            p.position += 1
            return cls(())
        is_named = p.peek() in p.named_structs or (p.peek(1), p.peek(2)) == (",", "(")
        if p.at("(") or (p.at_type() and not is_named):
            return _parse_body(p, "")
        name = p.keyword_or_string()
        # None while a struct is being read and nothing has named it.
        known: dict[str, StructType | None] = p.named_structs
        if p.accept(">"):
            if name not in known:
                raise Mismatch("recursive struct reference not nested in struct definition")
            found = known[name] = known[name] or cls.recursive(name)
            return found
        p.expect(",")
        is_new = name not in known
        known.setdefault(name, None)
        body, first = _parse_body(p, name), known[name]
        if is_new and first:
            first.complete(body)
        elif is_new:
            known[name] = body
        return first if first and [*first._fields()] == [*body._fields()] else body

    def _fields(self) -> Iterator[object]:
        return (getattr(self, name) for name in self.__match_args__)

    def spell(self) -> str:
        if not (self.is_cyclic and self.name):
            return self._spell_body()
        state = _spelling.get() or _Spelling()
        if self in state.open or (len(state.done) > _MAX_RESPELLINGS and self in state.done):
            return f"!spirv.struct<{quote_if_needed(self.name)}>"
        state.open.add(self)
        token = _spelling.set(state)
        try:
            return self._spell_body()
        finally:
            state.open.remove(self)
            state.done.append(self)
            _spelling.reset(token)

    def _spell_body(self) -> str:
        members = []
        for number, member in enumerate(self.members):
            offset = self.offset(number)
            notes = [] if offset is None else [str(offset)]
            if decorations := self.decorations_of(number):
                notes += spell_decorations(decorations)
            members.append(f"{member} [{', '.join(notes)}]" if notes else str(member))
        items = [quote_if_needed(self.name)] * bool(self.name) + [f"({', '.join(members)})"]
        return f"!spirv.struct<{', '.join(items + spell_decorations(self.decorations))}>"


def in_order(decorations: Decorations) -> Decorations:
    return tuple(sorted(decorations, key=lambda e: e[0].value) if decorations[1:] else decorations)


def _parse_body(p: Parser, name: str) -> StructType:
    offsets: list[int | None] = []
    notes: list[Decorations] = []

    def member() -> Type:
        type, offset = parse_element(p), None
        own: list[tuple[Decoration, Attribute]] = []
        if p.accept("["):
            if p.at_number():
                offset = p.integer()
                if not 0 <= offset < 1 << 32:
                    raise p.error("offset is out of range", p.position - 1)
            if not p.at("]"):
                if offset is not None:
                    p.expect(",")
                own = p.separated(lambda: parse_decoration(p))
            p.expect("]")
        offsets.append(offset)
        notes.append(tuple(own))
        return type

    # Structs were once written without the parentheses.
    members = p.delimited("(", member, ")") if p.at("(") or name else p.separated(member)
    decorations = p.separated(lambda: parse_decoration(p)) if p.accept(",") else ()
    p.expect(">")
    return StructType(tuple(members), tuple(offsets), tuple(notes), tuple(decorations), name)
