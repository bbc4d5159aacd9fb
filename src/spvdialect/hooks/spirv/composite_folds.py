"""Folds of the ops that build composites and take them apart."""

from __future__ import annotations

from functools import reduce

from spvdialect.hooks.builtin.properties import i32_array, integers
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr, number, type_of
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type, VectorType
from spvdialect.meaning.folding import Folded
from spvdialect.meaning.lanes import (
    constant_bits,
    constant_in,
    constant_of,
    has_lanes,
    is_null,
    lane_count,
    width_of,
)
from spvdialect.types.spirv_facts import is_vector, part_count, part_type
from spvdialect_generated.spirv.definitions import NullConstantAttr, UndefAttr

_MOST_STEPS = 64
"""How far an extraction looks back, so that many of them on one long chain take linear time."""


def _indices(op: Operation, key: str = "indices") -> tuple[int, ...]:
    indices = op.attributes[key]
    assert isinstance(indices, ArrayAttr)
    return integers(indices)


def _made_by(value: Value, trait: str) -> Operation | None:
    """An op with `NonUniform` is not looked through."""
    op = value.defining_op
    return op if op and trait in op.traits and "non_uniform" not in op.attributes else None


def _components(value: Value) -> list[int] | None:
    """Like `constant_bits`, with a splat written out."""
    bits, count = constant_bits(value), lane_count(value.type)
    return [bits[n % len(bits)] for n in range(count)] if bits else None


def fold_regroup(op: Operation) -> Folded:
    """A cast between lanes of different widths. The first has the low bits."""
    (source,), type = op.operands, op.results[0].type
    if not (bits := _components(source)) or not has_lanes(type):
        return None
    before, after = width_of(source.type), width_of(type)
    whole = sum(lane % (1 << before) << n * before for n, lane in enumerate(bits))
    return constant_of([(whole >> n * after) % (1 << after) for n in range(lane_count(type))], type)


def fold_extract(op: Operation) -> Folded:
    composite, path = op.operands[0], _indices(op)
    for _ in range(_MOST_STEPS):
        if constant := constant_in(composite):
            return _constant_part(constant, composite.type, path, op.results[0].type)
        if _made_by(composite, "undefined"):
            return UndefAttr()
        if not (step := _step_back(composite, path)):
            break
        composite, path = step
        if not path:
            return composite
    else:
        return None
    if composite is op.operands[0]:
        return None
    op.set_operand(0, composite)
    op.attributes["indices"] = i32_array(path)
    return op.results[0]


def _step_back(composite: Value, path: tuple[int, ...]) -> tuple[Value, tuple[int, ...]] | None:
    """Where the part at `path` was before the op that made `composite`."""
    if insert := _made_by(composite, "inserts_part"):
        place = _indices(insert)
        if path[: len(place)] == place:
            return insert.operands[0], path[len(place) :]
        return None if place[: len(path)] == path else (insert.operands[1], path)
    if outer := _made_by(composite, "extracts_part"):
        return outer.operands[0], (*_indices(outer), *path)
    if shuffle := _made_by(composite, "picks_lanes"):
        pick, count = _indices(shuffle, "components")[path[0]], part_count(shuffle.operands[0].type)
        if pick < 0 or count is None:
            return None
        return (
            (shuffle.operands[0], (pick,))
            if pick < count
            else (shuffle.operands[1], (pick - count,))
        )
    if copy := _made_by(composite, "copies_parts"):
        is_alike = _part_at(copy.operands[0].type, path) is _part_at(composite.type, path)
        return (copy.operands[0], path) if is_alike else None
    construct = _made_by(composite, "lists_parts")
    if construct is None or part_count(composite.type) is None:
        return None
    if not is_vector(composite.type):
        return construct.operands[path[0]], path[1:]
    lane = path[0]
    for part in construct.operands:
        size = part_count(part.type) if is_vector(part.type) else 1
        if size is None:
            break
        if lane < size:
            return part, (lane,) * is_vector(part.type)
        lane -= size
    return None


def _part_at(type: Type, path: tuple[int, ...]) -> Type:
    return reduce(part_type, path, type)


def _constant_part(
    constant: Attribute, type: Type, path: tuple[int, ...], wanted: Type
) -> Attribute | None:
    while path and isinstance(constant, ArrayAttr) and path[0] < len(constant.elements):
        constant, type, path = constant.elements[path[0]], part_type(type, path[0]), path[1:]
    if is_null(constant):
        return number(0, wanted) if has_lanes(wanted) else NullConstantAttr()
    if not path:  # a symbol may be specialized, and an undefined part is no constant
        is_plain = isinstance(constant, ArrayAttr) and "@" not in constant.text
        return constant if is_plain or type_of(constant) else None
    if not isinstance(constant, DenseAttr) or wanted is not constant.type.element:
        return None
    offset = 0
    for index in path:
        offset, type = offset * (part_count(type) or 0) + index, part_type(type)
    return constant_of([constant.values[offset % len(constant.values)]], wanted)


def fold_insert(op: Operation) -> Folded:
    part, composite = op.operands
    extract = _made_by(part, "extracts_part")
    if extract and extract.operands[0] is composite and _indices(extract) == _indices(op):
        return composite
    return _with_component(composite, part, _indices(op)[0])


def _with_component(vector: Value, component: Value, index: int) -> Folded:
    bits, lane = _components(vector), constant_bits(component)
    if not (bits and lane and 0 <= index < len(bits)):
        return None
    bits[index] = lane[0]
    return constant_of(bits, vector.type)


def fold_construct(op: Operation) -> Folded:
    type = op.results[0].type
    if isinstance(type, VectorType) and all(map(constant_bits, op.operands)):
        return constant_of([bits for part in op.operands for bits in _components(part) or ()], type)
    constants = [each for part in op.operands if (each := constant_in(part))]
    if len(constants) == len(op.operands) == part_count(type) and not is_vector(type):
        return ArrayAttr(constants)
    sources = set()
    for index, part in enumerate(op.operands):
        extract = _made_by(part, "extracts_part")
        if extract is None or _indices(extract) != (index,):
            return None
        sources.add(extract.operands[0])
    return sources.pop() if len(sources) == 1 and part_count(type) == len(op.operands) else None


def fold_insert_dynamic(op: Operation) -> Folded:
    vector, component, index = op.operands
    place = constant_bits(index)
    return _with_component(vector, component, place[0]) if place else None


def fold_shuffle(op: Operation) -> Folded:
    (first, second), picks = op.operands, _indices(op, "components")
    count = part_count(first.type)
    if count is None or -1 in picks or not has_lanes(op.results[0].type):
        return None
    if picks == tuple(range(count)):
        return first
    if picks == tuple(range(count, count + (part_count(second.type) or 0))):
        return second
    low, high = _components(first), _components(second)
    return (
        constant_of([(low + high)[n] for n in picks], op.results[0].type) if low and high else None
    )
