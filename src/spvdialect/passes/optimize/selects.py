"""`--flatten-choices`: a small choice runs both its arms, and selects between their values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from spvdialect.analysis.debug_info import is_note
from spvdialect.analysis.places import as_access
from spvdialect.dialects import arith, spirv
from spvdialect.dialects.builtin import StoreLike, YieldLike
from spvdialect.ir.attributes import unit
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.types import IntegerType, Type, VectorType, element_of
from spvdialect.meaning.effects import is_removable
from spvdialect.meaning.lanes import has_lanes
from spvdialect.passes.optimize.choices import condition_of
from spvdialect.passes.optimize.function import Function, function_pass, traits_of
from spvdialect.passes.optimize.speculation import is_harmless
from spvdialect.rewrite.older_versions import widen_condition
from spvdialect.rewrite.op_search import op_with_trait

_ASKED = 8
"""How many times the ops a choice may have if it is marked `Flatten`."""


class _Arm(NamedTuple):
    ops: list[Operation]
    values: list[Value]


@function_pass
def flatten_choices(function: Function, max_ops: int = 10) -> None:
    """Turns a choice into selects, where its arms have at most `max-ops` harmless ops."""
    choices = [op for op in function.graph.stretch_of if op.regions and function.is_pliable]
    for op in reversed(choices):  # the inner ones first
        control = op.selection_control if isinstance(op, spirv.SelectionOp) else None
        if control and spirv.SelectionControl.DontFlatten in control:
            continue
        is_asked = control and spirv.SelectionControl.Flatten in control
        if found := _read_selection(op) if isinstance(op, spirv.SelectionOp) else _read_choice(op):
            _flatten(function, op, *found, max_ops * (_ASKED if is_asked else 1))


def _read_choice(op: Operation) -> tuple[Value, list[Operation], list[_Arm]] | None:
    """The condition, the ops that run in any case, and the two arms."""
    condition, arms = condition_of(op), []
    if condition is None or not is_removable(op, nested=False):
        return None
    for region in op.regions:
        end = YieldLike.of(region.entry.last) if len(region.blocks) == 1 else None
        if end is None or region.entry.arguments or len(end.values) != len(op.results):
            return None
        arms.append(_Arm(region.entry.ops[:-1], list(end.values)))
    return (condition, [], arms) if len(arms) == 2 else None


def _read_selection(op: spirv.SelectionOp) -> tuple[Value, list[Operation], list[_Arm]] | None:
    if not 2 <= len(op.body.blocks) <= 4:
        return None
    header, *_, merge = op.body.blocks
    if (condition := condition_of(header.terminator)) is None:
        return None
    arms = []
    for block, passed in header.terminator.edges:
        ops = []
        if block is not merge:
            if block.arguments or block.successors != (merge,):
                return None
            ops, passed = block.ops[:-1], block.terminator.edges[0][1]
        given = dict(zip(merge.arguments, passed))
        arms.append(_Arm(ops, [given.get(each, each) for each in merge.terminator.operands]))
    is_shared = arms[0].ops and arms[0].ops == arms[1].ops
    return None if is_shared else (condition, header.ops[:-1], arms)


def _flatten(
    function: Function,
    choice: Operation,
    condition: Value,
    header: list[Operation],
    arms: list[_Arm],
    max_ops: int,
) -> None:
    if sum(len(arm.ops) for arm in arms) > 8 * max_ops:
        return
    first, second = ([op for op in arm.ops if not is_note(op)] for arm in arms)
    stores = _take_twin_stores(function, first, second)
    pairs = [*zip(arms[0].values, arms[1].values), *((a.value, b.value) for a, b in stores)]
    ops = first + second
    if sum(map(_has_cost, ops)) > max_ops or not all(map(is_harmless, ops)):
        return
    kind = op_with_trait("selects", choice) or arith.SelectOp
    if not all(a is b or _can_select(function, kind, a.type) for a, b in pairs):
        return
    for op in (*header, *ops):
        op.move_before(choice)
    relaxed = _are_relaxed(function, choice)
    values = [
        _select(function, kind, choice, condition, a, b, n in relaxed)
        for n, (a, b) in enumerate(pairs)
    ]
    for (store, _), value in zip(stores, values[len(choice.results) :]):
        store.value = value
        store.op.move_before(choice)
    function.remove(choice, *values)


def _take_twin_stores(
    function: Function, first: list[Operation], second: list[Operation]
) -> list[tuple[StoreLike, StoreLike]]:
    """Those to one address with which both arms end."""
    twins: list[tuple[StoreLike, StoreLike]] = []
    while first and second and first[-1].attributes == second[-1].attributes:
        a, b = as_access(first[-1]), as_access(second[-1])
        if not (isinstance(a, StoreLike) and isinstance(b, StoreLike)):
            break
        places = [[function.current(v) for v in (each.address, *each.indices)] for each in (a, b)]
        if places[0] != places[1] or a.value.type is not b.value.type:
            break
        twins.insert(0, (a, b))
        del first[-1], second[-1]
    return twins


def _has_cost(op: Operation) -> bool:
    return op.traits.isdisjoint(("declaration", "constant", "extracts_part", "lists_parts"))


def _can_select(function: Function, kind: type[Operation], type: Type) -> bool:
    if kind is not spirv.SelectOp:
        return True
    is_number = has_lanes(type) and (isinstance(type, VectorType) or type is element_of(type))
    is_plain = is_number or isinstance(type, IntegerType)
    is_allowed = is_plain or (
        function.module.version >= (1, 4) and isinstance(type, spirv.MatrixType)
    )
    return is_allowed and function.module.permissions.can_compute(type)


def _are_relaxed(function: Function, choice: Operation) -> set[int]:
    """The places of the results that come from a phi with `RelaxedPrecision`."""
    merge: Block = choice.regions[0].blocks[-1]
    operands: Sequence[Value] = merge.terminator.operands if "selection" in choice.traits else ()
    return {n for n, value in enumerate(operands) if function.is_relaxed(value)}


def _select(
    function: Function,
    kind: type[Operation],
    choice: Operation,
    condition: Value,
    first: Value,
    second: Value,
    is_relaxed: bool,
) -> Value:
    first, second = function.current(first), function.current(second)
    defined = [v for v in (first, second) if "undefined" not in traits_of(v)]
    if len(set(defined)) < 2:
        return (*defined, first)[0]
    select = kind.create((condition, first, second), (first.type,), kind.signature.defaults)
    if is_relaxed:
        select.attributes["relaxed_precision"] = unit
    function.insert(select, choice)
    if isinstance(select, spirv.SelectOp) and function.module.version < (1, 4):
        widen_condition(select)
    return select.results[0]
