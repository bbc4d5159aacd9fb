"""What the generic syntax states as attributes, and ops keep otherwise."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    false,
    spell_dictionary,
    true,
)
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.signature import Flag, Signature, even_sizes
from spvdialect.ir.types import Type, i32

_OPERAND_SIZES = "operandSegmentSizes"
_RESULT_SIZES = "resultSegmentSizes"
_OLD_OPERAND_SIZES = "operand_segment_sizes"
_CASE_SIZES = "case_operand_segments"
_BUNDLE_SIZES = "op_bundle_sizes"
_OPAQUE_PROPERTIES = "<properties>"
"""Where an unregistered op keeps its `<{...}>`."""
RESOURCES = "<resources>"
"""Where a module keeps those of the file's resources that none of its attributes holds."""


def from_generic_parts(
    op_class: type[Operation],
    operands: tuple[Value, ...],
    result_types: Sequence[Type],
    properties: Attribute | None,
    attributes: dict[str, Attribute],
    successors: Sequence[Block],
    regions: Sequence[Region],
) -> Operation:
    signature, is_registered = op_class.signature, "unregistered" not in op_class.traits
    if is_registered:
        if not isinstance(properties, DictionaryAttr | None):
            raise Mismatch(f"expected a dictionary of properties, but got {properties}")
        for key, value in properties.entries if properties else ():
            part = signature.properties.get(key)
            if isinstance(part, Flag) and value in (true, false):  # as MLIR has a unit property
                part.store(attributes, value is true)
            elif part or not _is_unset(value):
                attributes[key] = value
        if "operand_bundles" in op_class.traits:
            _drop_bundle_sizes(attributes, len(operands))
        if _OLD_OPERAND_SIZES in attributes and signature.variable_groups > 1:
            attributes.setdefault(_OPERAND_SIZES, attributes.pop(_OLD_OPERAND_SIZES))
        complete_properties(signature, attributes)
        if "same_operand_sizes" in op_class.traits and signature.has_segments:
            segments = even_sizes(signature.operands, len(operands), "operand")
        elif "bare_successors" in op_class.traits and signature.successors:
            segments = _operand_sizes(signature, attributes, len(operands)) + (0,) * len(successors)
        else:
            segments = _read_segments(signature, attributes, len(operands), len(successors))
    else:
        segments = (len(operands), *[0] * len(successors))
        if properties:
            attributes[_OPAQUE_PROPERTIES] = properties
    op = op_class.create(
        operands, result_types, attributes, tuple(successors), tuple(regions), segments
    )
    if is_registered:
        signature.check(op)
    return op


def _is_unset(value: Attribute) -> bool:
    """MLIR also writes the properties that are at their default, some of which our ops lack."""
    return isinstance(value, IntegerAttr | Enum) and not value.value


def _bundle_sizes(operand_count: int) -> dict[str, Attribute]:
    sizes = {_OPERAND_SIZES: (operand_count, 0), _BUNDLE_SIZES: ()}
    return {key: DenseArrayAttr(each, i32) for key, each in sizes.items()}


def _drop_bundle_sizes(attributes: dict[str, Attribute], operand_count: int) -> None:
    for key, sizes in _bundle_sizes(operand_count).items():
        if attributes.pop(key, sizes) is not sizes:
            raise Mismatch(f"cannot have operand bundles, so '{key}' must be {sizes}")


def complete_properties(signature: Signature, attributes: dict[str, Attribute]) -> None:
    """Adds the defaults, and turns numbers into the enums that are written as such."""
    for key, default in signature.defaults.items():
        attributes.setdefault(key, default)
    for key, value in attributes.items():
        if isinstance(value, IntegerAttr) and key in signature.properties:
            wanted = signature.properties[key].kind.attribute_class
            if issubclass(wanted, Enum) and value.type.text == wanted._integer_type:
                attributes[key] = wanted(value.value)


def _read_segments(
    signature: Signature, attributes: dict[str, Attribute], operand_count: int, successor_count: int
) -> tuple[int, ...]:
    if not signature.has_segments:
        return ()
    if not (operand_count or signature.successors or _OPERAND_SIZES in attributes):
        return (0,) * len(signature.operands)
    if signature.variable_groups > 1:
        sizes = _take_sizes(attributes, _OPERAND_SIZES)
    else:
        sizes = (*[1] * len(signature.operands), operand_count - len(signature.operands))
    if not _has_cases(signature):
        return sizes
    cases = _take_sizes(attributes, _CASE_SIZES)
    if signature.variable_groups > 1 and sizes[-1:] != (sum(cases),):
        raise Mismatch(f"'{_CASE_SIZES}' must add up to the last of '{_OPERAND_SIZES}'")
    sizes, count = (*sizes[:-1], *cases), len(signature.operands) + successor_count
    return sizes if any(sizes[count:]) else sizes[:count]  # MLIR ignores spare zeros


def _operand_sizes(
    signature: Signature, attributes: dict[str, Attribute], count: int
) -> tuple[int, ...]:
    if signature.variable_groups - len(signature.successors) > 1:
        return _take_sizes(attributes, _OPERAND_SIZES)
    return even_sizes(signature.operands, count, "operand")


def _take_sizes(attributes: dict[str, Attribute], key: str) -> tuple[int, ...]:
    sizes = attributes.pop(key, None)
    if not isinstance(sizes, DenseArrayAttr) or sizes.element is not i32:
        raise Mismatch(f"requires dense i32 array attribute '{key}'")
    return tuple(sizes.values)


def _has_cases(signature: Signature) -> bool:
    return bool(signature.successors) and signature.successors[-1].arity == "variadic"


def split_attributes(op: Operation) -> tuple[str, dict[str, Attribute]]:
    """The text of the op's properties, with its segment sizes, and its discardable attributes."""
    signature, discardable = op.signature, op.attributes.copy()
    discardable.pop(RESOURCES, None)
    if opaque := discardable.pop(_OPAQUE_PROPERTIES, None):
        return opaque.text, discardable
    keys = () if "no_properties" in op.traits else signature.properties
    properties = {key: discardable.pop(key) for key in keys if key in discardable}
    if _RESULT_SIZES in discardable and signature.variable_results > 1:
        properties[_RESULT_SIZES] = discardable.pop(_RESULT_SIZES)
    sizes, groups = op.segments, signature.variable_groups
    if "bare_successors" in op.traits and not any(sizes[len(signature.operands) :]):
        sizes, groups = sizes[: len(signature.operands)], groups - len(signature.successors)
    elif _has_cases(signature):
        fixed = len(signature.operands) + len(signature.successors) - 1
        properties[_CASE_SIZES] = DenseArrayAttr(sizes[fixed:], i32)
        sizes = (*sizes[:fixed], sum(sizes[fixed:]))
    if groups > 1 and "same_operand_sizes" not in op.traits:
        properties[_OPERAND_SIZES] = DenseArrayAttr(sizes, i32)
    if "operand_bundles" in op.traits:
        properties |= _bundle_sizes(len(op.operands))
    return spell_dictionary(sorted(properties.items())) if properties else "", discardable
