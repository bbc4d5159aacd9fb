"""Counts the instructions in a module's binary."""

from __future__ import annotations

from collections import Counter

import spvdialect
from spvdialect.analysis.debug_names import name_of
from spvdialect.binary.read.stream import Stream
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.reflection.model import FunctionCount, InstructionCounts, OpcodeCount
from spvdialect_generated.spirv import opcodes as o


def count_instructions(module: spirv.ModuleOp, binary: bytes | None) -> InstructionCounts | None:
    """`binary` is what the module was read from, if anything. None if it can have no binary."""
    functions = [op for op in module.body.entry.ops if isinstance(op, spirv.FuncOp)]
    if binary is None:
        functions.sort(key=lambda function: bool(function.body.blocks))  # as they are written
        try:
            binary = spvdialect.serialize(module, verify=False)
        except Error:
            return None
    stream = Stream(binary, "<binary>")
    offsets = stream.offsets()
    opcodes = [stream.opcode(offset) for offset in offsets]
    starts, ends = (
        [place for place, opcode in enumerate(opcodes) if opcode == wanted]
        for wanted in (o.OpFunction, o.OpFunctionEnd)
    )
    sizes = [
        FunctionCount(name_of(function) or "", function.sym_name, end + 1 - start)
        for function, start, end in zip(functions, starts, ends)
    ]
    example = dict(zip(opcodes, offsets))
    kinds = [OpcodeCount(stream.describe(example[each]), n) for each, n in Counter(opcodes).items()]
    kinds.sort(key=lambda each: (-each.count, each.opcode))
    return InstructionCounts(len(offsets), tuple(sizes), tuple(kinds))
