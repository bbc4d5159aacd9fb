"""Finds the types of different modules that are the same to SPIR-V, and makes them one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import TYPE_DECORATIONS
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import DictionaryAttr, SymbolRefAttr
from spvdialect.ir.interned import Interned
from spvdialect.ir.symbol_references import held_by
from spvdialect.ir.types import IntegerType
from spvdialect.rewrite.replacing import Replacer
from spvdialect.types.spirv import ArrayType, PointerType, known_size
from spvdialect.types.spirv_struct import StructType

Pairs: TypeAlias = list[tuple[Interned, Interned]]


class _Merging(Replacer):
    """Follows symbols to those that take their place, and spells each array in one way."""

    def __init__(self, symbols: Mapping[str, str]) -> None:
        super().__init__()
        self._symbols = symbols

    def convert(self, value: Interned) -> Interned:
        if isinstance(value, SymbolRefAttr):
            return SymbolRefAttr(self._symbols.get(value.name, value.name))
        if isinstance(value, ArrayType):
            length = known_size(value.size) or 0
            size = length if 0 < length < 1 << 32 else self.replaced(value.size)
            return self.rebuilt(value, size=size, copy=0)
        return self.rebuilt(value)


class _Shapes(_Merging):
    """What twins have in common: all but names, and what a pointer leads back to."""

    def convert(self, value: Interned) -> Interned:
        match value:
            case IntegerType(width, False) if width > 1:
                return IntegerType(width)
            case PointerType() if value.is_cyclic:
                return self.rebuilt(value, pointee=spirv.UntypedType())
            case StructType():
                fields = (value.members, value.offsets, value.member_decorations, value.decorations)
                return StructType(*self.replaced(fields))
        return super().convert(value)


class Twins(_Merging):
    """Once told which types are twins, it replaces each by the first of its kind.

    `symbols` may grow meanwhile, but must have a symbol before anything that names it is compared.
    """

    def __init__(self, module: spirv.ModuleOp, symbols: Mapping[str, str]) -> None:
        super().__init__(symbols)
        self.shapes = _Shapes(symbols)
        self._module = module
        self._decorations = debug_names.entries(module.attributes.get(TYPE_DECORATIONS))
        self._leaders: dict[Interned, Interned] = {}

    def pairs(self, first: Interned, second: Interned) -> Pairs | None:
        """The structs and integers that must be one for these two to be; None if they cannot."""
        found: Pairs = []
        pending, seen = [(first, second)], set()
        for pair in pending:
            one, other = pair
            if self._leader(one) is self._leader(other) or pair in seen:
                continue
            seen.add(pair)
            if self._shape(one) != self._shape(other):
                return None
            if isinstance(one, StructType | IntegerType):
                found.append(pair)
            pending += zip(_types_in(one), _types_in(other))
        return found

    def _shape(self, value: Interned) -> tuple[Interned, object]:
        is_bare = isinstance(value, StructType) and not value.members
        return self.shapes.replaced(value), self._decorations.get(value.text) if is_bare else None

    def join(self, pairs: Pairs) -> None:
        for pair in pairs:
            leader, follower = sorted(map(self._leader, pair), key=self._rank)
            if leader is not follower:
                self._leaders[follower] = leader

    def join_namesakes(self, structs: Iterable[StructType]) -> None:
        """Twins with different names stay apart, as reflection can tell them."""
        kinds: dict[object, list[Interned]] = {}
        for struct in structs:
            earlier = kinds.setdefault((self._shape(struct), self._names(struct)), [])
            if twin := next((each for each in earlier if self.are_namesakes(each, struct)), None):
                self.join(self.pairs(twin, struct) or [])
            else:
                earlier.append(struct)

    def are_namesakes(self, first: Interned, second: Interned) -> bool:
        pairs = self.pairs(first, second)
        return pairs is not None and all(self._names(a) == self._names(b) for a, b in pairs)

    def _names(self, type: Interned) -> tuple[object, ...]:
        if not isinstance(type, StructType):
            return (type,)
        name, members = debug_names.struct_names(self._module, type)
        return name, *members

    def _rank(self, type: Interned) -> tuple[bool, bool]:
        """A cycle of types needs a recursive struct in it. Other than that, names are kept."""
        if isinstance(type, IntegerType):
            return type.signed is not None, False
        return type._identity is None, self._names(type)[0] is None

    def _leader(self, type: Interned) -> Interned:
        while type in self._leaders:
            type = self._leaders[type]
        return type

    def convert(self, value: Interned) -> Interned:
        leader = self._leader(value)
        return super().convert(value) if leader is value else self.replaced(leader)

    def merge(self) -> None:
        module = self._module
        self.replace_throughout(module)
        left = {each.name for each in self.done.values() if isinstance(each, StructType)}
        table = debug_names.entries(module.attributes.pop(debug_names.STRUCTS, None))
        if kept := {name: said for name, said in table.items() if name in left}:
            module.attributes[debug_names.STRUCTS] = DictionaryAttr.of(kept)


def _types_in(value: Interned) -> list[Interned]:
    if isinstance(value, ArrayType):  # its length may be an attribute in one twin only
        return [value.element]
    return [*value.members] if isinstance(value, StructType) else [*value.parts()]


def structs_in(module: spirv.ModuleOp) -> list[StructType]:
    inside = [*dict.fromkeys(held for op in module.walk() for held in held_by(op))]
    seen = set(inside)
    for value in inside:
        new = [part for part in dict.fromkeys(value.parts()) if part not in seen]
        seen.update(new)
        inside += new
    return [value for value in inside if isinstance(value, StructType)]
