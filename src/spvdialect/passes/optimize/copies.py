"""`--spirv-forward-copies`: a local that is indexed at run time gives way to what it is a copy of.

That is memory which cannot change, or a constant, for which the module gets one private variable.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from spvdialect.analysis import debug_names
from spvdialect.analysis.aliasing import UNCHANGING, Aliasing
from spvdialect.analysis.constant_parts import put_together, zero_of
from spvdialect.analysis.places import (
    Access,
    Path,
    Uses,
    as_access,
    is_fixed,
    path_of,
    traced,
    type_at,
)
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.meaning.lanes import constant_in
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.passes.optimize.localize import move_parts
from spvdialect.passes.optimize.split import is_within_values
from spvdialect.types.spirv_facts import (
    part_count,
    part_type,
    pointee,
    pointer_to,
    storage_class_of,
)

_MAX_DEPTH = 8
_MAX_PARTS = 4096


@function_pass
def forward_copies(function: Function) -> None:
    """Reads a local array's source, or a shared constant table, in place of the array."""
    for op in function.graph.ops(spirv.VariableOp) if function.module.is_shader else ():
        if part_count(type := pointee(op.pointer.type)):
            uses = Uses([op.pointer])
            if uses.others or is_within_values(type, uses.loads):
                continue
            stores = uses.stores + [Access(op, value, (), ()) for value in op.operands]
            if stores and (
                _to_table(function, op, stores, uses) or _to_source(function, type, stores, uses)
            ):
                for each in (*uses.notes, *(store.op for store in uses.stores)):
                    function.remove(each)


def _to_table(
    function: Function, local: spirv.VariableOp, stores: list[Access], uses: Uses
) -> bool:
    """A load before its store is undefined, so the order of the two does not matter."""
    type = pointee(local.pointer.type)
    constant = _assembled(type, stores, 0)
    if constant is None or function.constant(constant, type, local) is None:
        return False
    table = function.module.table_of(constant, type, debug_names.name_of(local), function.op)
    address = spirv.AddressOfOp(table.sym_name, pointer_to(type, spirv.StorageClass.Private))
    function.replace(local.pointer, function.pooled(address))
    move_parts(uses.parts, spirv.StorageClass.Private)
    return True


def _assembled(type: Type, stores: Sequence[Access], depth: int) -> Attribute | None:
    """The constant that these stores make up, if none contradicts another."""
    if not stores:
        return zero_of(type)
    if any(len(store.path) == depth for store in stores):
        constants = {constant_in(s.value) if len(s.path) == depth else None for s in stores}
        return constants.pop() if len(constants) == 1 else None
    count = part_count(type) or 0
    if depth > _MAX_DEPTH or count > _MAX_PARTS:
        return None
    by_part: list[list[Access]] = [[] for _ in range(count)]
    for store in stores:
        if not (isinstance(step := store.path[depth], int) and 0 <= step < count):
            return None
        by_part[step].append(store)
    parts = [_assembled(part_type(type, n), each, depth + 1) for n, each in enumerate(by_part)]
    return put_together([each for each in parts if each], type) if all(parts) else None


class _Source(NamedTuple):
    root: Value
    path: Path

    def without(self, tail: Path) -> _Source | None:
        cut = len(self.path) - len(tail)
        return _Source(self.root, self.path[:cut]) if self.path[cut:] == tail else None


def _to_source(function: Function, type: Type, stores: list[Access], uses: Uses) -> bool:
    sources = {(found := _source_of(each.value)) and found.without(each.path) for each in stores}
    source = sources.pop()
    if sources or source is None:
        return False
    # A source that is picked at run time must be the same one for all that the local holds.
    if not is_fixed(source.path) and not (
        len(stores) == 1 and is_fixed(stores[0].path) and _precedes(function, stores[0], uses)
    ):
        return False
    start = type_at(pointee(source.root.type), source.path)
    if not all(_has_room(start, type, load.path) for load in uses.loads):
        return False
    root = function.at_hand(source.root)
    steps = [function.index(step) if isinstance(step, int) else step for step in source.path]
    for load in uses.loads:
        chain = spirv.AccessChainOp(root, [*steps, *load.indices])
        load.op.set_operand(0, function.compute(chain, load.op))
    return True


def _has_room(source: Type | None, local: Type | None, path: Path) -> bool:
    """To read a part of the local that was never written is no fault, as to overrun memory is."""
    for step in path:
        if not (source and local) or (part_count(source) or 0) < (part_count(local) or math.inf):
            return False
        source, local = type_at(source, (step,)), type_at(local, (step,))
    return source is local


def _source_of(value: Value, depth: int = 0) -> _Source | None:
    """The unchanging memory that holds the same, perhaps in another layout."""
    op = value.defining_op
    if depth > _MAX_DEPTH or op is None or "non_uniform" in op.attributes:
        return None
    match op:
        case spirv.LoadOp() if as_access(op) and _is_unchanging(op.ptr):
            root, indices = traced(op.ptr)
            return _Source(root, path_of(indices))
        case spirv.CopyLogicalOp():
            return _source_of(op.operand, depth + 1)
        case spirv.CompositeExtractOp() if whole := _source_of(op.composite, depth + 1):
            return _Source(whole.root, (*whole.path, *op.indices))
        case spirv.CompositeConstructOp() if len(op.operands) == part_count(value.type):
            parts = enumerate(_source_of(part, depth + 1) for part in op.operands)
            wholes = {part and part.without((number,)) for number, part in parts}
            return wholes.pop() if len(wholes) == 1 else None
    return None


def _is_unchanging(pointer: Value) -> bool:
    """To index an array of descriptors at run time would take a capability.

    Push constants may only be indexed uniformly, which is why shaders copy them.
    """
    root, storage = traced(pointer)[0], storage_class_of(pointer.type)
    if storage is spirv.StorageClass.PushConstant:
        return False
    is_single = storage is spirv.StorageClass.Input or isinstance(
        pointee(root.type), spirv.StructType
    )
    is_global = isinstance(root.owner, spirv.AddressOfOp)
    return is_global and is_single and Aliasing().place(pointer).space == UNCHANGING


def _precedes(function: Function, store: Access, uses: Uses) -> bool:
    graph = function.graph

    def follows(load: Operation) -> bool:
        is_later = graph.positions.get(load, -1) > graph.positions[store.op]
        return is_later and graph.stretch_of[store.op].dominates(graph.stretch_of[load])

    return store.op in graph.stretch_of and all(follows(load.op) for load in uses.loads)
