"""`convert-func-to-spirv`. Several results travel in a struct."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import func, spirv
from spvdialect.ir.attributes import TypeAttr
from spvdialect.ir.core import Operation, Region, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import FunctionType, Type
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline, Replacement
from spvdialect.types.spirv_struct import StructType

CONVERTERS = Converters()


def convert_func_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers functions, calls and returns to SPIR-V."""
    Lowering(CONVERTERS, use_64bit_index=use_64bit_index).run(root)


def _packed(b: Lowering, results: Sequence[Type]) -> tuple[Type, ...]:
    types = tuple([b.types[type] for type in results])
    return (StructType(types),) if len(types) > 1 else types


def _signature(b: Lowering, type: FunctionType) -> FunctionType:
    return FunctionType(tuple([b.types[each] for each in type.inputs]), _packed(b, type.results))


@CONVERTERS.on(func.FuncOp)
def lower_function(b: Lowering, op: Operation) -> Operation:
    type = function_type_of(op)
    attributes = spirv.FuncOp.signature.defaults | op.attributes
    attributes["function_type"] = TypeAttr(_signature(b, type))
    if attributes.pop("no_inline", None):
        attributes["function_control"] = spirv.FunctionControl.DontInline
    if len(type.results) > 1:
        attributes.pop("res_attrs", None)
    b.convert_arguments(op.regions[0])
    return spirv.FuncOp.create((), (), attributes, regions=(Region(op.regions[0].take_blocks()),))


@CONVERTERS.on(func.ReturnOp)
def lower_return(b: Lowering, op: Operation, *values: Value) -> Operation:
    packed = _packed(b, types_of(values))
    if not op.parent_op or packed != function_type_of(op.parent_op).results:
        raise Decline("returns from a function that keeps its type")
    if len(values) > 1:
        values = (b(spirv.CompositeConstructOp(values, packed[0])),)
    return spirv.ReturnValueOp(values[0]) if values else spirv.ReturnOp()


@CONVERTERS.on(func.CallOp)
def _call(b: Lowering, op: func.CallOp, *arguments: Value) -> Replacement:
    types = _packed(b, types_of(op.results))
    callee = b.scope(op).symbols.get(op.callee)
    is_converted = callee.__class__ in b.converters and "symbol_table" in b.root.traits
    if not callee or not (
        is_converted or function_type_of(callee) is FunctionType(types_of(arguments), types)
    ):
        raise Decline("calls a function that keeps its type")
    call = b.insert(
        spirv.FunctionCallOp.create(arguments, types, {"callee": op.attributes["callee"]})
    )
    if len(op.results) < 2:
        return call
    return [b(spirv.CompositeExtractOp(call.result, (n,))) for n in range(len(op.results))]
