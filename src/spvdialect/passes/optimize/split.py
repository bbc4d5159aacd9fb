"""`--sroa`: takes SPIR-V's local composites apart, until `--mem2reg` can make values of them."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis.places import Access, Path, Uses
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type, VectorType
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.rewrite.spirv_inlining import keep_non_uniform
from spvdialect.types.spirv_facts import (
    part_count,
    part_type,
    pointee,
    pointer_to,
    storage_class_of,
)

_OWN = (spirv.StorageClass.Function, spirv.StorageClass.Private)
_MAX_PARTS = 128
"""Of a composite that is also read whole, since each such load becomes one for each part."""


@function_pass
def split_variables(function: Function) -> None:
    """Gives each part of a local composite its own variable, or reaches it through the whole."""
    for copy in function.graph.ops(spirv.CopyMemoryOp):
        _expand_copy(function, copy)
    for variable in function.graph.ops(spirv.VariableOp):
        uses = Uses([variable.pointer] if part_count(pointee(variable.pointer.type)) else [])
        is_late = variable.initializer and variable.parent is not function.body.entry
        if uses.parts and not (uses.others or is_late):
            Splitter(function, variable).run(uses)


def _expand_copy(function: Function, copy: spirv.CopyMemoryOp) -> None:
    ends = (copy.source, copy.target)
    is_local = any(storage_class_of(end.type) in _OWN for end in ends)
    if is_local and pointee(copy.source.type) is pointee(copy.target.type) and not copy.attributes:
        value = function.compute(spirv.LoadOp(copy.source), copy)
        function.insert(spirv.StoreOp(copy.target, value), copy)
        function.remove(copy)


class Splitter:
    def __init__(self, function: Function, variable: spirv.VariableOp) -> None:
        self._function = function
        self._variable = variable

    def run(self, uses: Uses) -> None:
        variable, accesses = self._variable, uses.accesses
        type = pointee(variable.pointer.type)
        if not (_should_split(type, accesses) or is_within_values(type, accesses)):
            return
        if (first := variable.initializer) and variable.next:
            variable.set_operands(())
            accesses.append(self._store(variable.pointer, first, variable.next))
        pending = [(variable.pointer, accesses)]
        for pointer, accesses in pending:
            type = pointee(pointer.type)
            if _should_split(type, accesses):
                pending += self._split(type, accesses)
            elif is_within_values(type, accesses):
                for access in accesses:
                    self._through_whole(access, pointer)
            else:
                for access in accesses:
                    self._point(access, pointer)
        for op in (*uses.notes * bool(pending[1:]), *reversed(uses.parts)):
            self._function.remove(op)

    def _split(self, type: Type, accesses: list[Access]) -> list[tuple[Value, list[Access]]]:
        inner: dict[int, list[Access]] = defaultdict(list)
        for op, value, indices, path in accesses:
            if path and isinstance(path[0], int):
                inner[path[0]].append(Access(op, value, indices[1:], path[1:]))
        wholes = [access for access in accesses if not access.path]
        are_all_read = not all(access.is_store for access in wholes)
        numbers = range(part_count(type) or 0) if are_all_read else sorted(inner)
        parts = {number: self._new_variable(part_type(type, number)) for number in numbers}
        for op, value, _, _ in wholes:
            for number, part in parts.items():
                if op.results:
                    inner[number].append(self._load(part, op))
                else:
                    piece = self._function.compute(spirv.CompositeExtractOp(value, [number]), op)
                    inner[number].append(self._store(part, piece, op))
            pieces = [inner[number][-1].value for number in parts]
            self._finish(op, spirv.CompositeConstructOp(pieces, type) if op.results else None)
        return [(part, inner[number]) for number, part in parts.items()]

    def _through_whole(self, access: Access, pointer: Value) -> None:
        op, value, indices, path = access
        if not path:
            self._point(access, pointer)
            return
        compute, whole = self._function.compute, self._load(pointer, op).value
        numbers = [step for step in path if isinstance(step, int)]
        if len(numbers) == len(path):
            if op.results:
                self._finish(op, spirv.CompositeExtractOp(whole, numbers))
                return
        else:
            vector = compute(spirv.CompositeExtractOp(whole, numbers), op) if numbers else whole
            if op.results:
                self._finish(op, spirv.VectorExtractDynamicOp(vector, indices[-1]))
                return
            value = compute(spirv.VectorInsertDynamicOp(vector, value, indices[-1]), op)
        changed = compute(spirv.CompositeInsertOp(value, whole, numbers), op) if numbers else value
        self._store(pointer, changed, op)
        self._finish(op, None)

    def _point(self, access: Access, pointer: Value) -> None:
        if access.indices:
            pointer = self._function.compute(
                spirv.AccessChainOp(pointer, access.indices), access.op
            )
        if access.op.operands[0] is not pointer:
            access.op.set_operand(0, pointer)
            for promise in ("memory_access", "alignment"):
                access.op.attributes.pop(promise, None)

    def _finish(self, op: Operation, replacement: Operation | None) -> None:
        if replacement is not None:
            value = self._function.compute(replacement, op)
            if "non_uniform" in op.attributes:
                value = keep_non_uniform(value, op.attributes, op)
            self._function.replace(op.result, value)
        self._function.remove(op)

    def _new_variable(self, type: Type) -> Value:
        variable = spirv.VariableOp(pointer_to(type, spirv.StorageClass.Function))
        for key in ("relaxed_precision", "debug.name"):
            if key in self._variable.attributes:
                variable.attributes[key] = self._variable.attributes[key]
        if _holds_addresses(type):
            variable.attributes["aliased_pointer"] = unit
        return self._function.compute(variable, self._variable)

    def _load(self, pointer: Value, before: Operation) -> Access:
        op = spirv.LoadOp(pointer)
        return Access(op, self._function.compute(op, before), (), ())

    def _store(self, pointer: Value, value: Value, before: Operation) -> Access:
        op = spirv.StoreOp(pointer, value)
        self._function.insert(op, before)
        return Access(op, value, (), ())


def _should_split(type: Type, accesses: list[Access]) -> bool:
    """One that is only written whole is better off as a single value."""
    count = 0 if isinstance(type, VectorType) else part_count(type) or 0
    firsts = [access.path[0] for access in accesses if access.path]
    if not (firsts and all(isinstance(first, int) and 0 <= first < count for first in firsts)):
        return False
    if count > _MAX_PARTS and any(not (each.path or each.is_store) for each in accesses):
        return False
    is_written_in_parts = any(access.path and access.is_store for access in accesses)
    return is_written_in_parts or not is_within_values(type, accesses)


def is_within_values(type: Type, accesses: list[Access]) -> bool:
    """Whether the ops on composite values can reach each part that is accessed."""
    return all(_can_reach(type, path) for path in {access.path for access in accesses})


def _can_reach(type: Type, path: Path) -> bool:
    for step in path:
        if isinstance(step, Value):
            return isinstance(type, VectorType)
        if not 0 <= step < (part_count(type) or 0):
            return False
        type = part_type(type, step)
    return True


def _holds_addresses(type: Type) -> bool:
    while isinstance(type, spirv.ArrayType):
        type = type.element
    storage = type.storage_class if isinstance(type, spirv.PointerType) else None
    return storage is spirv.StorageClass.PhysicalStorageBuffer
