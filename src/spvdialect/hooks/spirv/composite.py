"""Checks and inference for the ops that build composites and take them apart."""

from __future__ import annotations

from math import inf

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.properties import integers
from spvdialect.ir.attributes import ArrayAttr, Attribute
from spvdialect.ir.core import Operation
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import Type, vector
from spvdialect.types.spirv import ArrayType, CooperativeMatrixType
from spvdialect.types.spirv_facts import component_of, is_vector, part_count, part_type, same_length
from spvdialect.types.spirv_struct import StructType


def _numbers(attribute: Attribute) -> tuple[int, ...]:
    return integers(attribute) if isinstance(attribute, ArrayAttr) else ()


@memoized
def element_at(composite: Type, indices: Attribute) -> Type:
    if not _numbers(indices):
        raise Mismatch("expected at least one index")
    for index in _numbers(indices):
        count = part_count(composite)
        if count is not None and not 0 <= index < count:
            raise Mismatch(f"index {index} out of bounds for '{composite}'")
        composite = part_type(composite, index)
    return composite


@memoized
def shuffled(first: Type, second: Type, components: Attribute) -> Type:
    if component_of(first) is not component_of(second):
        raise Mismatch("failed to verify that all of {vector1, vector2} have same element type")
    picks, total = _numbers(components), (part_count(first) or inf) + (part_count(second) or inf)
    for pick in picks:
        if not -1 <= pick < total:
            raise Mismatch(
                f"component selector {pick} out of range: "
                f"expected to be in [0, {total}) or 0xffffffff"
            )
    if not picks:
        raise Mismatch("expected at least one component selector")
    return vector(len(picks), component_of(first))


@memoized
def shuffle_of(type: Type, first: Type, second: Type, components: Attribute) -> bool:
    wanted = shuffled(first, second, components)
    if not same_length(type, wanted):
        raise Mismatch(
            f"result type element count ({part_count(type)}) mismatch with "
            f"the number of component selectors ({part_count(wanted)})"
        )
    return component_of(type) is component_of(wanted)


@memoized
def logically_matches(type: Type, other: Type) -> bool:
    """Arrays and structs match where their parts do, whatever their layout and decorations."""
    pairs, seen = [(type, other)], set[tuple[Type, Type]]()
    while pairs:
        first, second = pair = pairs.pop()
        if first is second or pair in seen:
            continue
        seen.add(pair)
        if isinstance(first, StructType) and isinstance(second, StructType):
            is_alike = len(first.members) == len(second.members)
            pairs += zip(first.members, second.members)
        elif isinstance(first, ArrayType) and isinstance(second, ArrayType):
            is_alike = (first.length or first.size) == (second.length or second.size)
            pairs.append((first.element, second.element))
        else:
            is_alike = False
        if not is_alike:
            return False
    return True


def verify_constituents(op: Operation) -> None:
    _check_constituents(op.results[0].type, *[operand.type for operand in op.operands])


@memoized
def _check_constituents(composite: Type, *given: Type) -> None:
    count = 1 if isinstance(composite, CooperativeMatrixType) else part_count(composite)
    parts = list(given)
    if is_vector(composite):
        sizes = [part_count(part) if is_vector(part) else 1 for part in given]
        count = None if None in sizes else count
        scalars = (component_of(part) if is_vector(part) else part for part in given)
        parts = [scalar for scalar, size in zip(scalars, sizes) for _ in range(size or 1)]
    if count is not None and len(parts) != count:
        raise Mismatch(
            f"has incorrect number of operands: expected {count}, but provided {len(parts)}"
        )
    for index, part in enumerate(parts):
        if part is not part_type(composite, index):
            raise Mismatch(
                f"operand type mismatch: expected operand type '{part_type(composite, index)}', "
                f"but provided '{part}'"
            )
