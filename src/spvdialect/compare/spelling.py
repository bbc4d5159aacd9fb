"""Spells types and attributes, with a hole for each struct and symbol."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spvdialect.analysis.debug_names import TYPES, entries
from spvdialect.analysis.decorations import TYPE_DECORATIONS, from_attributes
from spvdialect.analysis.layout import built_in_name
from spvdialect.compare.items import HOLE, Mention
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    SymbolRefAttr,
    TypeAttr,
    unit,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.types import FunctionType, Type, i32
from spvdialect.recursion import recursive
from spvdialect.types.spirv import ArrayType, Decorations, PointerType, RuntimeArrayType
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import Decoration


class Phrase(NamedTuple):
    """A part of a line."""

    text: str
    mentions: tuple[Mention, ...] = ()


NOTHING = Phrase("")


def hole(mention: Mention) -> Phrase:
    return Phrase(HOLE, (mention,))


def phrase(*parts: str | Phrase) -> Phrase:
    return joined([Phrase(part) if isinstance(part, str) else part for part in parts], "")


def joined(parts: Iterable[Phrase], separator: str = ", ") -> Phrase:
    texts, mentions = [], list[Mention]()
    for part in parts:
        texts.append(part.text)
        mentions += part.mentions
    return Phrase(separator.join(texts), tuple(mentions))


def enclosed(opening: str, parts: Iterable[Phrase], closing: str = "") -> Phrase:
    """Nothing at all without any parts."""
    text, mentions = joined(parts)
    return Phrase(f"{opening}{text}{closing}", mentions) if text else NOTHING


class Speller:
    """`refer` gives what stands for a struct or a symbol."""

    def __init__(
        self, module: Operation, refer: Callable[[StructType | str], Phrase], debug_names: bool
    ) -> None:
        self._refer = refer
        self._known: dict[Interned, Phrase] = {}
        self._decorations = entries(module.attributes.get(TYPE_DECORATIONS))
        self._names = entries(module.attributes.get(TYPES)) if debug_names else {}

    def __call__(self, value: Interned) -> Phrase:
        if value not in self._known:
            self._known[value] = self._with_notes(value)
        return self._known[value]

    def constant(self, value: Attribute, type: Type) -> Phrase:
        is_number = isinstance(value, IntegerAttr | FloatAttr)
        return phrase(self(type), " ", value.bare if is_number else self(value))

    def decorations(self, decorations: Decorations) -> list[Phrase]:
        spelled = [self._decoration(*each) for each in dict.fromkeys(decorations)]
        return sorted(spelled, key=lambda each: each.text)

    def notes(self, type: Interned) -> list[Phrase]:
        """What the module says of a type that has no place for it."""
        said = self._decorations and entries(self._decorations.get(type.text))
        name = self._names and self._names.get(type.text)
        return self.decorations(from_attributes(said)) + [Phrase(f"name = {name}")] * bool(name)

    def _decoration(self, decoration: Decoration, value: Attribute) -> Phrase:
        values = value if isinstance(value, ArrayAttr) else [value] * (value is not unit)
        if decoration is Decoration.BuiltIn:
            parts = [Phrase(built_in_name(each) or "") for each in values]
        else:
            parts = [*map(self, values)]
        return phrase(decoration.name, enclosed("(", parts, ")"))

    @recursive
    def _with_notes(self, value: Interned) -> Phrase:
        notes = self.notes(value) if not isinstance(value, StructType | Attribute) else []
        return phrase(self._spell(value), enclosed(" {", notes, "}"))

    def _spell(self, value: Interned) -> Phrase:
        match value:
            case StructType():
                return self._refer(value)
            case SymbolRefAttr():
                return self._refer(value.name)
            case Enum():
                return Phrase(value.name)
            case IntegerAttr() if value.type is i32:
                return Phrase(value.bare)
            case IntegerAttr() | FloatAttr():
                return self.constant(value, value.type)
            case DenseAttr():
                return phrase(value.text.rpartition(" : ")[0])
            case TypeAttr():
                return self(value.value)
            case ArrayAttr():
                return phrase("[", joined(map(self, value)), "]")
            case FunctionType():
                inputs, results = (joined(map(self, t)) for t in (value.inputs, value.results))
                return phrase("(", inputs, ") -> (", results, ")")
            case PointerType():
                storage = value.storage_class.name
                return phrase("ptr<", self(value.pointee), ", ", storage, self._trailer(value))
            case ArrayType():
                size, element = self._field(value.size), self(value.element)
                return phrase("array<", size, " x ", element, self._trailer(value))
            case RuntimeArrayType():
                return phrase("rtarray<", self(value.element), self._trailer(value))
        return self._other(value)

    def _trailer(self, type: ArrayType | RuntimeArrayType | PointerType) -> Phrase:
        stride = [Phrase(f"stride={type.stride}")] * bool(type.stride)
        return phrase(enclosed(", ", stride + self.decorations(type.decorations)), ">")

    def _other(self, value: Interned) -> Phrase:
        """As in MLIR, unless that would hide something about its parts."""
        parts = [part for part in value.parts() if not isinstance(part, Enum | IntegerAttr)]
        if all(self(part).text == _plain(part) and not self(part).mentions for part in parts):
            return Phrase(_plain(value))
        fields = (self._field(getattr(value, name)) for name in value.__match_args__)
        return phrase(type(value).__name__, "<", joined(fields), ">")

    def _field(self, value: object) -> Phrase:
        if isinstance(value, tuple):
            return phrase("[", joined(map(self._field, value)), "]")
        return self(value) if isinstance(value, Interned) else Phrase(repr(value))


def _plain(value: Interned) -> str:
    return value.text.replace("!spirv.", "") if isinstance(value, Type) else value.text
