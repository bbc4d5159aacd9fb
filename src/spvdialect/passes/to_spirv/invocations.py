"""Converts the gpu ops by which invocations tell themselves apart and work together."""

from __future__ import annotations

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import i32, vector
from spvdialect.passes.shader.abi import ENTRY_POINT_ABI, workgroup_size
from spvdialect.passes.shader.storage import ORDERED_MEMORY
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.types.spirv import PointerType

CONVERTERS = Converters()
_Storage = spirv.StorageClass

_BUILT_INS: dict[type[Operation], str] = {
    gpu.ThreadIdOp: "LocalInvocationId",
    gpu.BlockIdOp: "WorkgroupId",
    gpu.GlobalIdOp: "GlobalInvocationId",
    gpu.GridDimOp: "NumWorkgroups",
    gpu.SubgroupIdOp: "SubgroupId",
    gpu.NumSubgroupsOp: "NumSubgroups",
    gpu.SubgroupSizeOp: "SubgroupSize",
    gpu.LaneIdOp: "SubgroupLocalInvocationId",
}


@CONVERTERS.on(*_BUILT_INS)
def _built_in(b: Lowering, op: Operation) -> Value:
    built_in, axis, scope = _BUILT_INS[type(op)], op.attributes.get("dimension"), b.scope(op)
    pointer = PointerType(vector(3, i32) if axis else i32, _Storage.Input)
    if built_in not in scope.built_ins:
        scope.built_ins[built_in] = b.declare(scope, f"__builtin__{built_in}__", pointer, built_in)
    value = b.load(b(spirv.AddressOfOp(scope.built_ins[built_in], pointer)))
    if isinstance(axis, gpu.Dimension):
        return b(spirv.CompositeExtractOp(value, (axis.value,)))
    return value


@CONVERTERS.on(gpu.BlockDimOp)
def _block_dim(b: Lowering, op: gpu.BlockDimOp) -> Value:
    kernel = op.enclosing("function")
    if kernel is None or ENTRY_POINT_ABI not in kernel.attributes:
        raise Decline("must stand in a kernel, or in a function that can be inlined into one")
    return b.constant(workgroup_size(kernel)[op.dimension.value], i32)


@CONVERTERS.on(gpu.BarrierOp)
def _barrier(b: Lowering, op: Operation) -> Operation:
    scope = spirv.Scope.Workgroup
    return spirv.ControlBarrierOp(
        scope, scope, spirv.MemorySemantics.AcquireRelease | ORDERED_MEMORY
    )
