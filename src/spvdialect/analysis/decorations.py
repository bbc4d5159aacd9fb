"""Decorations: as words, as parts of types, and as attributes of ops in MLIR's spelling."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import Any

from spvdialect.analysis.debug_names import entries
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.binary.reader import SIGNED_IDS, Reader
from spvdialect.binary.words import unsigned_word
from spvdialect.binary.writer import Writer
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
    unit,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.depth import at_depth
from spvdialect.ir.enums import Enum
from spvdialect.ir.parametric import ParametricAttr
from spvdialect.ir.stray_values import no_attribute
from spvdialect.ir.types import (
    Type,
    f32,
    i32,
)
from spvdialect.types.spirv import (
    Decorations,
    PointerType,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv import definitions, enums
from spvdialect_generated.spirv.enums import (
    Decoration,
    StorageClass,
)

EXACT_BLOCKS = "exact_blocks"
"""On a module: a buffer's struct that lacks `Block` is written without it."""

_BUFFERS = (StorageClass.StorageBuffer, StorageClass.Uniform, StorageClass.PushConstant)

_OVERFLOW = "decorations"
"""Holds the decorations whose names the op has attributes of its own for."""

_ON_ARGUMENT = "spirv.decoration"
_ALL_ON_ARGUMENT = "spirv.decorations"
_NOT_DECORATIONS = frozenset({ARGUMENT_ATTRS, SIGNED_IDS, "sym_visibility"})

# MLIR has attributes of their own for these; the cache controls always stand in an array.
_RECORDS: dict[Decoration, Any] = {
    Decoration.LinkageAttributes: definitions.LinkageAttributesAttr,
    Decoration.CacheControlLoadINTEL: definitions.CacheControlLoadINTELAttr,
    Decoration.CacheControlStoreINTEL: definitions.CacheControlStoreINTELAttr,
}
TYPE_DECORATIONS = "type_decorations"
"""On the module, by spelling: the decorations of types that have no place for any."""


@cache
def key_of(decoration: Decoration) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", decoration.name).lower()


@cache
def _by_key() -> dict[str, Decoration]:
    return {key_of(decoration): decoration for decoration in Decoration.all()}


def _packed(values: list[Attribute], decoration: Decoration) -> Attribute:
    kinds = decoration.parameters
    if len(kinds) > 1 or "literal*" in kinds:
        return ArrayAttr(tuple(values))
    return values[0] if values else unit


def read_decoration(reader: Reader) -> tuple[Decoration, Attribute]:
    decoration = reader.enum(Decoration)
    values: list[Attribute] = []
    for kind in decoration.parameters:
        match kind:
            case "literal":
                values.append(reader.literal())
            case "literal*":
                values += reader.literals().elements
            case "string":
                values.append(reader.string())
            case "id":
                values.append(reader.static())
            case "float":
                values.append(FloatAttr(next(reader.words), f32))
            case _:
                values.append(reader.enum(getattr(enums, kind)))
    return decoration, _packed(values, decoration)


def in_type(decorations: Decorations) -> Decorations:
    """In a type, MLIR writes an enum as its number."""
    return tuple(
        [(d, IntegerAttr(v.value, i32) if isinstance(v, Enum) else v) for d, v in decorations]
    )


def decoration_words(writer: Writer, decoration: Decoration, value: Attribute) -> list[int]:
    kinds = decoration.parameters
    values = list(value) if isinstance(value, ArrayAttr) else [value] * (value is not unit)
    if "literal*" in kinds:
        kinds = ("literal",) * len(values)
    if len(values) != len(kinds):
        raise Mismatch(f"decoration {decoration.name} takes {len(kinds)} values, not {len(values)}")
    words = [decoration.value]
    for kind, each in zip(kinds, values):
        match kind, each:
            case "id", _:
                words.append(writer.static(each))
            case "float", FloatAttr():
                words.append(
                    FloatAttr.of(each.value, f32).bits if each.type is not f32 else each.bits
                )
            case "string", StringAttr():
                words += writer.literals(each)
            case "literal", IntegerAttr():
                words += writer.literals(each)
            case _:
                words.append(_enum_value(decoration, kind, each))
    return words


def _enum_value(decoration: Decoration, kind: str, value: Attribute) -> int:
    enum_class: type[Enum] | None = getattr(enums, kind, None)
    if enum_class and isinstance(value, StringAttr):
        return enum_class.named(value.value).value
    if enum_class and isinstance(value, IntegerAttr | enum_class):
        return enum_class(value.value).value
    raise Mismatch(f"decoration {decoration.name} takes a {kind}, not {value}")


def _as_attribute(decoration: Decoration, values: list[Attribute]) -> Attribute:
    """Repeats of one decoration make an array of arrays."""
    if record := _RECORDS.get(decoration):
        records: list[Attribute] = [record(*map(_plain, _parts(each))) for each in values]
        is_alone = decoration is Decoration.LinkageAttributes and len(records) == 1
        return records[0] if is_alone else ArrayAttr(tuple(records))
    if len(values) > 1:
        return ArrayAttr(tuple(ArrayAttr(tuple(_parts(value))) for value in values))
    if isinstance(values[0], enums.BuiltIn):
        return StringAttr(values[0].name)
    return values[0]


def _plain(value: Attribute) -> object:
    return value.value if isinstance(value, IntegerAttr | StringAttr) else value


def _parts(value: Attribute) -> list[Attribute]:
    if isinstance(value, ArrayAttr):
        return list(value)
    if isinstance(value, ParametricAttr):
        fields = (getattr(value, name) for name, _ in value._fields())
        return [
            StringAttr(f)
            if isinstance(f, str)
            else IntegerAttr(unsigned_word(f), i32)
            if isinstance(f, int)
            else f
            for f in fields
        ]
    return [value]


def to_attributes(decorations: Decorations, taken: Container[str] = ()) -> dict[str, Attribute]:
    """`taken` are the names of the op's own attributes."""
    grouped: dict[Decoration, list[Attribute]] = {}
    for decoration, value in dict.fromkeys(decorations):
        grouped.setdefault(decoration, []).append(value)
    attributes = {key_of(each): _as_attribute(each, values) for each, values in grouped.items()}
    if taken and (
        overflow := {key: attributes.pop(key) for key in list(attributes) if key in taken}
    ):
        attributes[_OVERFLOW] = DictionaryAttr.of(overflow)
    return attributes


def to_argument_attributes(decorations: Decorations) -> dict[str, Attribute]:
    """MLIR wants a dialect's prefix on an argument's attributes, and knows only one."""
    if len(decorations) == 1 and decorations[0][1] is unit:
        return {_ON_ARGUMENT: decorations[0][0]}
    return {_ALL_ON_ARGUMENT: DictionaryAttr.of(to_attributes(decorations))} if decorations else {}


def from_attributes(attributes: Mapping[str, Attribute], own: Container[str] = ()) -> Decorations:
    """In a fixed order. An attribute with a dot in its name is another tool's, and is skipped."""
    found = [*_decorations_in(attributes, own)]
    return tuple(sorted(found, key=lambda entry: entry[0].value) if found[1:] else found)


def _decorations_in(
    attributes: Mapping[str, Attribute], own: Container[str]
) -> Iterator[tuple[Decoration, Attribute]]:
    for key, value in attributes.items():
        if key in own or key in _NOT_DECORATIONS:
            continue
        if not isinstance(value, Attribute):
            raise Mismatch(no_attribute(key, value))
        if key in (_OVERFLOW, _ALL_ON_ARGUMENT):
            yield from at_depth(value.depth, from_attributes)(entries(value))
        elif key == _ON_ARGUMENT and isinstance(value, Decoration):
            yield value, unit
        elif decoration := _by_key().get(key):
            parts = value.elements if isinstance(value, ArrayAttr) else ()
            is_repeated = parts and isinstance(parts[0], ArrayAttr | ParametricAttr)
            for each in parts if is_repeated else (value,):
                yield decoration, each if each is unit else ArrayAttr(tuple(_parts(each)))
        elif "." not in key:
            raise Mismatch(f"has the attribute '{key}', which is no SPIR-V decoration")


def implied_blocks(module: Operation) -> set[Type]:
    """MLIR leaves `Block` out of the struct that a buffer variable holds."""
    structs: set[Type] = set()
    for op in module.regions[0].entry.ops:
        match op.attributes.get("type") if "global_variable" in op.traits else None:
            case TypeAttr(PointerType(StructType() as struct, storage)) if storage in _BUFFERS:
                if struct.offsets and not struct.decorations:
                    structs.add(struct)
    return structs


def is_decoration(key: str) -> bool:
    return key in _by_key()
