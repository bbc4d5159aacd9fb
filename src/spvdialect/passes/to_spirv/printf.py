"""Converts `gpu.printf`: to `debugPrintfEXT` for Vulkan, and to OpenCL's `printf`."""

from __future__ import annotations

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.attributes import ArrayAttr, IntegerAttr, StringAttr, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.strings import to_bytes
from spvdialect.ir.types import FloatType, IntegerType, f32, i1, i8, i32, none
from spvdialect.passes.shader.printf_format import DEBUG_PRINTF, read_format
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.conversion import Converters, Replacement
from spvdialect.rewrite.expression import Expression
from spvdialect.types.spirv import ArrayType, PointerType

CONVERTERS = Converters()


def promote_printed(module: Operation) -> None:
    """Narrow numbers are printed from 32 bits. The format says whether they have a sign."""
    for op in module.walk(gpu.PrintfOp):
        signs = (each.is_signed for each in read_format(op.format)[1])
        b = Builder.before_op(op)
        op.set_operands([_promoted(b, value, next(signs, False)) for value in op.values])


def _promoted(b: Builder, value: Value, is_signed: bool) -> Value:
    type, x = value.type, Expression(b, value, "arith")
    if isinstance(type, FloatType) and type.width < 32:
        return x.to(f32).value
    if isinstance(type, IntegerType) and type.width < 32 and type.signed is None:
        return x.to(i32, signed=is_signed and type is not i1).value
    return value


@CONVERTERS.on(gpu.PrintfOp)
def _printf(b: Lowering, op: gpu.PrintfOp, *values: Value) -> Replacement:
    format = op.format.partition("\0")[0]
    if b.is_opencl:
        b.insert(spirv.CLPrintfOp(_constant_string(b, op, format), values))
    else:
        words = ArrayAttr([StringAttr(format), *[unit] * len(values)])
        b.insert(spirv.ExtInstOp(values, DEBUG_PRINTF, 1, none, words=words))
    return ()


def _constant_string(b: Lowering, user: Operation, text: str) -> Value:
    """A pointer to its first character."""
    data, storage = to_bytes(text) + b"\0", spirv.StorageClass.UniformConstant
    scope, type = b.scope(user), PointerType(ArrayType(i8, len(data)), storage)
    name = b.declare(scope, "printfMsg", type)
    scope.symbols[name].attributes["initializer"] = ArrayAttr(
        [IntegerAttr(byte, i8) for byte in data]
    )
    start = [b.constant(0, i32)]
    return b(spirv.InBoundsAccessChainOp(b(spirv.AddressOfOp(name, type)), start))
