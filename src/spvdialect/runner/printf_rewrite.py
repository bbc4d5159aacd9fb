"""Makes each printf of a shader append a record to a hidden buffer.

The buffer's first word counts the words of records that follow. A record is the number of its
printf, the invocation's id, and the lanes of the arguments, in one or two words each.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import count

from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.attributes import StringAttr, unit
from spvdialect.ir.core import Value
from spvdialect.ir.symbols import NameSupply, symbol_name
from spvdialect.ir.types import FloatType, IntegerType, f32, i32, i64, vector
from spvdialect.passes.shader.raw_instructions import op_for
from spvdialect.rewrite.components import components
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.spirv_builder import SpirvBuilder
from spvdialect.runner.printf import Log, Site, log_bytes
from spvdialect.runner.printf_text import Argument, Message

_CODES = {(False, 32): "I", (False, 64): "Q", (True, 32): "f", (True, 64): "d"}


def log_printfs(module: spirv.ModuleOp, ops: Sequence[spirv.ExtInstOp], *, are_lines: bool) -> Log:
    """With `are_lines`, each message ends its line, as those of `debugPrintfEXT` do."""
    b = SpirvBuilder(module.body.entry, module.body.entry.first, module)
    taken = {(op.descriptor_set, op.binding) for op in module.walk(spirv.GlobalVariableOp)}
    binding = next(n for n in count() if (0, n) not in taken)
    names = NameSupply({name for op in module.body.entry if (name := symbol_name(op))})
    buffer = b.buffer(names.fresh("printed"), i32, binding)
    sites, records = [], []
    for number, op in enumerate(ops):
        assert op.parent is not None
        b.source = op
        with b.at(op.parent, op):
            try:
                site, words = _record(b, op, are_lines)
            except Diagnostic:
                raise
            except Error as error:
                raise Diagnostic(op.location, f"printf {error}") from None
            ids = b.built_in(spirv.BuiltIn.GlobalInvocationId, vector(3, i32))
            sites.append(site)
            place = [axis.value for axis in reversed(components(Expression(b, ids)))]
            records.append([b.constant(number), *place, *words])
    log = Log((0, binding), sites, log_bytes() // 4, max(map(len, records)))
    is_vulkan_model = module.memory_model is spirv.MemoryModel.Vulkan
    scope = spirv.Scope.QueueFamily if is_vulkan_model else spirv.Scope.Device
    for op, record in zip(ops, records):
        assert op.parent is not None
        b.source = op
        with b.at(op.parent, op):
            _append(b, buffer, scope, record, log)
        op.erase()
    return log


def _append(
    b: SpirvBuilder,
    buffer: spirv.GlobalVariableOp,
    scope: spirv.Scope,
    record: list[Value],
    log: Log,
) -> None:
    """It needs no branch: what does not fit goes to a spare place, which nobody reads."""
    counter, relaxed = b.element(buffer, 0), spirv.MemorySemantics(0)
    spare = b.constant(log.spare)
    start = Expression(b, b(spirv.AtomicIAddOp(counter, b.constant(len(record)), scope, relaxed)))
    b(spirv.AtomicUMinOp(counter, spare, scope, relaxed))  # lest it wrap around
    start = (start.unsigned < log.capacity).choose(start, spare)
    for place, word in enumerate(record, 1):
        b.store(buffer, (start + place).value, word)


def _record(b: SpirvBuilder, op: spirv.ExtInstOp, is_line: bool) -> tuple[Site, list[Value]]:
    """How to read the words of its arguments, and those."""
    format, *rest = op.words or [unit]
    if not isinstance(format, StringAttr) or op.result.is_used:
        raise Error("must have a string for its format, and a result that nothing uses")
    operands = iter(op.arguments)
    values = [next(operands) if word is unit else b(op_for(word, op)) for word in rest]
    arguments, codes, words = [], "", []
    for value in values:
        x = _promoted(Expression(b, value))
        lanes = components(x)
        arguments.append(Argument(x.is_float, x.width, len(lanes)))
        codes += _CODES[x.is_float, x.width] * len(lanes)
        words += [word for lane in lanes for word in _words(lane)]
    text = format.value + "\n" * (is_line and not format.value.endswith("\n"))
    return Site(Message(text, arguments), struct.Struct(f"={codes}")), words


def _promoted(x: Expression) -> Expression:
    """To 32 or 64 bits. In a shader, a narrow integer without a sign is unsigned."""
    if getattr(x.type, "storage_class", None) is spirv.StorageClass.PhysicalStorageBuffer:
        return x.apply(spirv.ConvertPtrToUOp, type=i64)
    if not isinstance(x.element, IntegerType | FloatType):
        raise Error(f"cannot print a '{x.type}'")
    if x.width >= 32:
        return x
    return x.to(f32) if x.is_float else x.to(i32, signed=bool(getattr(x.element, "signed", None)))


def _words(lane: Expression) -> list[Value]:
    bits = lane.bitcast(vector(2, i32) if lane.width == 64 else i32)
    return [word.value for word in components(bits)]
