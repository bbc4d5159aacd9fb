"""Reads the constant tensors that are more than a list of numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.elements import DenseComplexAttr, DenseResourceAttr, DenseStringAttr, SparseAttr
from spvdialect.ir.types import (
    ComplexType,
    ContainerType,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    TensorType,
    i64,
)
from spvdialect.text.hexadecimal import unpack_elements

if TYPE_CHECKING:
    from spvdialect.text.attribute_parser import AttributeParser


class _Literal(NamedTuple):
    places: list[int]
    shape: tuple[int, ...]


def dense_of(
    p: AttributeParser, places: list[int], shape: tuple[int, ...], type: ShapedType
) -> DenseAttr | DenseComplexAttr | DenseStringAttr:
    """The elements that start at `places`, whose brackets had `shape`."""
    element, tokens = type.element, p.tokens
    is_packed = not shape and len(places) == 1 and tokens[places[0]][0] == '"'
    if isinstance(element, IntegerType | IndexType | FloatType):
        if is_packed:
            return DenseAttr(unpack_elements(_string(p, places[0]), type), type)
        return DenseAttr(tuple([p.bits(place, element) for place in places]), type)
    if not isinstance(element, ComplexType):
        return DenseStringAttr([_string(p, place) for place in places], type)
    if is_packed:
        parts = unpack_elements(_string(p, places[0]), type)
        return DenseComplexAttr([*zip(parts[::2], parts[1::2])], type)
    pairs = []
    for place in places:
        if tokens[place] != "(":
            raise p.error(f"expected a pair of numbers for '{element}'", place)
        starts = place + 1, tokens.index(",", place) + 1
        pairs.append((p.bits(starts[0], element.element), p.bits(starts[1], element.element)))
    return DenseComplexAttr(pairs, type)


def _string(p: AttributeParser, place: int) -> str:
    end, p.position = p.position, place
    text, p.position = p.string(), end
    return text


def _literal(p: AttributeParser) -> _Literal:
    places: list[int] = []
    return _Literal(places, p.elements_literal(places))


def parse_sparse(p: AttributeParser) -> SparseAttr:
    """What follows `sparse`."""
    p.expect("<")
    indices = values = _Literal([], (0,))
    if not (is_empty := p.at(">")):
        indices = _literal(p)
        p.expect(",")
        values = _literal(p)
    p.expect(">")
    type = p.elements_type()
    rows = (0, type.rank) if is_empty else indices.shape or (1, type.rank)
    places = dense_of(p, *indices, TensorType(rows, i64))
    assert isinstance(places, DenseAttr)
    return SparseAttr(
        places, dense_of(p, *values, TensorType(values.shape or rows[:1], type.element)), type
    )


def parse_resource(p: AttributeParser) -> DenseResourceAttr:
    """What follows `dense_resource`."""
    p.expect("<")
    name = p.keyword_or_string()
    p.expect(">")
    type = p.type_after_elements()
    if not isinstance(type, ContainerType):
        raise Mismatch("`dense_resource` expected a shaped type")
    return DenseResourceAttr(name, type, *p.blobs.get(name, (None, 1)))
