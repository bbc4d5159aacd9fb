"""Gives each global variable of a shader its place in a gang's memory."""

from __future__ import annotations

from functools import cached_property

from spvdialect.analysis.descriptors import slot_of
from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.strings import printable
from spvdialect.ir.types import IntegerType, element_of
from spvdialect.reflection.interface import held_type, storage_class
from spvdialect.runner.cpu.addresses import bound_row
from spvdialect.runner.cpu.code import Scalar, word
from spvdialect.runner.cpu.gang import Gang
from spvdialect.runner.cpu.grid import Position
from spvdialect.runner.cpu.lanes import resized
from spvdialect.runner.cpu.operations import initial_value
from spvdialect.runner.cpu.source import Source
from spvdialect.runner.cpu.state import State, field
from spvdialect.runner.cpu.values import Area, Pointer, check_size
from spvdialect.types.llvm import size_of

_Storage = spirv.StorageClass


class Variables:
    """The host provides the `buffers`, and `pushed_bytes` of push constants."""

    def __init__(self, gang: Gang, source: Source, position: Position) -> None:
        self._gang, self._code, self._memory = gang, gang.code, gang.memory
        self._lowering, self._position = source.lowering, position
        in_buffers = (_Storage.StorageBuffer, _Storage.Uniform)
        self.buffers = [each for each in source.variables if storage_class(each) in in_buffers]
        self.pushed_bytes = 0
        self._blocks = [each for each in source.variables if _is_workgroup_block(each)]
        for table, contents in source.tables.items():
            gang.areas[table.sym_name] = self._table(table, contents)
        for variable in source.variables:
            lowered = self._lowering.globals[variable]
            try:
                gang.areas[lowered.sym_name] = self._area(variable, lowered)
            except Mismatch as mismatch:
                raise variable.error(str(mismatch)) from None

    def _area(self, variable: spirv.GlobalVariableOp, lowered: llvm.GlobalOp) -> Area:
        storage, size = storage_class(variable), size_of(lowered.global_type)
        what = f"the variable '{printable(variable.sym_name)}'"
        steps = [op for block in lowered.regions[0].blocks for op in block.ops[:-1]]
        is_zero = all(isinstance(op, llvm.ZeroOp) for op in steps)
        match storage:
            case _Storage.StorageBuffer | _Storage.Uniform:
                return self._buffer(variable)
            case _Storage.PushConstant:
                check_size(lowered.global_type)
                return self._push_constants(size)
            case _Storage.Input:
                return self._input(variable.built_in, lowered)
            case _Storage.Workgroup if is_zero:
                if variable in self._blocks:
                    return Area(self._start_of_blocks, word(size), what)
                return self._memory.shared_variable(size, what)
            case _Storage.Private:
                area = self._memory.own_variable(size, what, cleared=bool(steps))
                if not is_zero:
                    check_size(lowered.global_type)
                    first = initial_value(self._code, lowered)
                    self._memory.store(variable, Pointer(area), lowered.global_type, first)
                return area
        raise Mismatch(f"is a {storage.name} variable of a kind that the CPU device lacks")

    @cached_property
    def _start_of_blocks(self) -> str:
        """All blocks of workgroup memory lie over each other."""
        sizes = [size_of(self._lowering.globals[each].global_type) for each in self._blocks]
        return self._memory.shared_variable(max(sizes), "a block").base

    def _table(self, table: llvm.GlobalOp, contents: str) -> Area:
        name, size = f"@table{len(self._gang.areas)}", word(size_of(table.global_type))
        self._code.helpers[name] = f"{name} = private constant {contents}"
        return Area(name, size, "a constant", is_writable=False, is_constant=True)

    def _buffer(self, variable: spirv.GlobalVariableOp) -> Area:
        if not isinstance(held_type(variable), spirv.StructType):
            raise Mismatch("is not one buffer, and the CPU device lacks arrays of them")
        is_writable = storage_class(variable) is _Storage.StorageBuffer
        is_writable |= _is_decorated(variable, spirv.Decoration.BufferBlock)
        code, position = self._code, self.buffers.index(variable)
        base, size, index = code.name(), Scalar("i32", code.name()), State.BUFFERS + 2 * position
        code.body += field(base, "ptr", index) + field(size.text, "i32", index + 1)
        if held := self._lowering.buffer_sizes.get(variable):
            self._gang.areas[held.sym_name] = self._constants([code.cast("zext", size, "i64")], 8)
        what = "the buffer at set {}, binding {}".format(*slot_of(variable))
        row = bound_row(position)
        return Area(base, size, what, is_writable=is_writable, is_buffer=True, row=row)

    def _push_constants(self, size: int) -> Area:
        self.pushed_bytes = max(self.pushed_bytes, size)
        index = State.BUFFERS + 2 * len(self.buffers)
        base = self._code.value(f"getelementptr i64, ptr %state, i32 {index}")
        return Area(base, word(size), "the push constants", is_writable=False, is_constant=True)

    def _input(self, name: str | None, lowered: llvm.GlobalOp) -> Area:
        numbers, element = self._position.built_in(name), element_of(lowered.global_type)
        if not isinstance(element, IntegerType) or element.width not in (16, 32, 64):
            raise Mismatch(f"needs integers for the built-in {name}")
        numbers = [resized(self._code, each, element.text) for each in numbers]
        return self._constants(numbers, size_of(element))

    def _constants(self, numbers: list[Scalar], step: int) -> Area:
        area = self._memory.own_variable(step * len(numbers), "a built-in")
        for index, number in enumerate(numbers):
            self._code.write(self._memory.slot(area, index * step, number.type), number)
            area.constants[index * step] = number
        area.is_writable = False
        return area


def _is_workgroup_block(variable: spirv.GlobalVariableOp) -> bool:
    is_shared = storage_class(variable) is _Storage.Workgroup
    return is_shared and _is_decorated(variable, spirv.Decoration.Block)


def _is_decorated(variable: spirv.GlobalVariableOp, decoration: spirv.Decoration) -> bool:
    held = held_type(variable)
    return isinstance(held, spirv.StructType) and decoration in dict(held.decorations)
