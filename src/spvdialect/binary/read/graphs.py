"""Reads Arm's dataflow graphs.

A graph is one block. Its inputs are arguments and its outputs the terminator's operands, where
the binary takes or sets each of them whole and in order; otherwise they stay ops of their own.
"""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.binary.read.blocks import RawFunction
from spvdialect.binary.read.instructions import InstructionReader
from spvdialect.binary.read.module import ModuleReader
from spvdialect.errors import Mismatch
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
    values = [code[stream.operands(offset)[0]] for offset in outputs]
    code.append(spirv.ARMGraphOutputsOp(values), module.offset_of(id))
    block.take_ops(code.imports.block, block.first)
    return graph
