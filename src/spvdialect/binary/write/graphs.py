"""Writes Arm's dataflow graphs."""

from __future__ import annotations

from typing import cast

from spvdialect.binary.words import pack_string
from spvdialect.binary.write.functions import FunctionWriter
from spvdialect.binary.write.module import ModuleWriter
from spvdialect.binary.write.sections import emit
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.types import i32
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o


def write_graph_op(writer: ModuleWriter, op: Operation) -> None:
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
        self._instructions(ops)
        for number, value in enumerate(outputs.operands):
            emit(self._out, o.OpGraphSetOutputARM, [writer.ids[value], self._index(number)])
        emit(self._out, o.OpGraphEndARM, ())

    def _index(self, number: int) -> int:
        return self._writer.static(IntegerAttr(number, i32))
