"""Reads and writes Arm's dataflow graphs.

A graph is one block. Its inputs are arguments and its outputs the terminator's operands, where
the binary takes or sets each of them whole and in order; otherwise they stay ops of their own.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from spvdialect.binary.blocks import RawFunction
from spvdialect.binary.function_writer import FunctionWriter
from spvdialect.binary.instruction_reader import InstructionReader
from spvdialect.binary.module_reader import ModuleReader
from spvdialect.binary.module_writer import ModuleWriter
from spvdialect.binary.sections import emit
from spvdialect.binary.words import pack_string
from spvdialect.errors import Mismatch
from spvdialect.hooks.functions import attributes_at
from spvdialect.ir.attributes import ArrayAttr, IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import FunctionType, i32
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o


def read_entry_point(module: ModuleReader, offset: int) -> Operation:
    with module.reading(offset) as words:
        graph, name = module.symbol_of(next(words)), module.string().value
        interface = [module.symbol_of(id) for id in words]
    return spirv.ARMGraphEntryPointOp(graph, interface, None if name == graph else name)


def _are_numbered(module: ModuleReader, offsets: Sequence[int], opcode: int, length: int) -> bool:
    """Whether these are all one instruction, whose last operand counts up from zero."""
    stream = module.stream
    return all(
        stream.opcode(offset) == opcode
        and len(stream.operands(offset)) == length
        and module.number_of(stream.operands(offset)[-1]) is IntegerAttr(number, i32)
        for number, offset in enumerate(offsets)
    )


def read_graph(module: ModuleReader, id: int, inlined: set[int]) -> Operation:
    stream, type, body = module.stream, module.type_of(id), module.outline.functions[id]
    if not isinstance(type, FunctionType):
        raise Mismatch(f"needs a graph type, not '{type}'")
    entry_points = module.outline.header[o.OpGraphEntryPointARM]
    is_offered = any(stream.operands(offset)[0] == id for offset in entry_points)
    graph = spirv.ARMGraphOp(module.symbol_of(id), type, entry_point=is_offered)
    code = InstructionReader(module, RawFunction(module, []), inlined)
    block = graph.body.append(code.block)
    arguments = [block.add_argument(input) for input in type.inputs]

    inputs = body[: len(arguments)]
    if len(inputs) == len(arguments) and _are_numbered(module, inputs, o.OpGraphInputARM, 3):
        body, notes = body[len(inputs) :], []
        for offset, argument in zip(inputs, arguments):
            input_type, input_id, _ = stream.operands(offset)
            if module.types[input_type] is not argument.type:
                raise Mismatch("has inputs that differ from its graph type's")
            code.define(input_id, argument)
            notes.append(code.argument_attributes(input_id))
        if any(each.entries for each in notes):
            graph.arg_attrs = ArrayAttr(notes)

    outputs = body[max(len(body) - len(type.results), 0) :]
    if len(outputs) < len(type.results) or not _are_numbered(
        module, outputs, o.OpGraphSetOutputARM, 2
    ):
        outputs = []
    code.read(body[: len(body) - len(outputs)])
    values = [code.values[stream.operands(offset)[0]] for offset in outputs]
    code.append(spirv.ARMGraphOutputsOp(values), module.offset_of(id))
    block.take_ops(code.imports.block, block.first)
    return graph


def write(writer: ModuleWriter, op: Operation) -> None:
    if isinstance(op, spirv.ARMGraphEntryPointOp):
        _write_entry_point(writer, op)
    else:
        _GraphWriter(writer, op).run()


def _write_entry_point(writer: ModuleWriter, op: spirv.ARMGraphEntryPointOp) -> None:
    name = pack_string(op.fn if op.entry_name is None else op.entry_name)
    words = [writer.static(op.attributes["fn"]), *name, *writer.statics(op.attributes["interface"])]
    emit(writer.graph_entry_points, o.OpGraphEntryPointARM, words)


class _GraphWriter(FunctionWriter):
    """Writes the instructions as a function's, between a head and an end of its own."""

    def __init__(self, writer: ModuleWriter, graph: Operation) -> None:
        super().__init__(writer, cast(spirv.FuncOp, graph))
        self._out = writer.graphs

    def run(self) -> None:
        writer, graph, type = self._writer, self._function, self._function.function_type
        if not graph.body.blocks:
            raise Mismatch("needs a body to be serializable")
        parts = [writer.types[each] for each in (*type.inputs, *type.results)]
        type_id = writer.declare_value(o.OpTypeGraphARM, (), [len(type.inputs), *parts])
        emit(self._out, o.OpGraphARM, [type_id, writer.symbol_id(graph)])
        writer.annotate(writer.symbol_id(graph), graph)
        *ops, outputs = graph.body.entry.ops
        has_input_ops = any(isinstance(op, spirv.ARMGraphInputOp) for op in ops)
        for number, argument in enumerate(graph.body.entry.arguments):
            if argument.is_used or not has_input_ops:
                id = writer.ids[argument]
                emit(self._out, o.OpGraphInputARM, [parts[number], id, self._index(number)])
                self._annotate_argument(id, attributes_at(graph, "arg_attrs", number))
        self._instructions(ops, "")
        for number, value in enumerate(outputs.operands):
            emit(self._out, o.OpGraphSetOutputARM, [writer.ids[value], self._index(number)])
        emit(self._out, o.OpGraphEndARM, ())

    def _index(self, number: int) -> int:
        return self._writer.static(IntegerAttr(number, i32))
