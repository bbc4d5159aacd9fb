"""Converts the gpu ops by which invocations tell themselves apart and work together."""

from __future__ import annotations

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import i32, vector
from spvdialect.passes.shader.abi import ENTRY_POINT_ABI, workgroup_size
from spvdialect.passes.shader.storage import ORDERED_MEMORY
from spvdialect.passes.to_spirv import subgroups
from spvdialect.passes.to_spirv.block_size import stated_size
from spvdialect.passes.to_spirv.built_ins import load_built_in
from spvdialect.passes.to_spirv.formulas import exact, part
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline

CONVERTERS = Converters(subgroups.CONVERTERS)

_BUILT_INS: dict[type[Operation], str] = {
    gpu.ThreadIdOp: "LocalInvocationId",
    gpu.BlockIdOp: "WorkgroupId",
    gpu.GlobalIdOp: "GlobalInvocationId",
    gpu.GridDimOp: "NumWorkgroups",
    gpu.SubgroupIdOp: "SubgroupId",
    gpu.SubgroupSizeOp: "SubgroupSize",
    gpu.LaneIdOp: "SubgroupLocalInvocationId",
}


@CONVERTERS.on(*_BUILT_INS)
def _built_in(b: Lowering, op: Operation) -> Value:
    return _read(b, op, _BUILT_INS[type(op)])


def _read(b: Lowering, op: Operation, built_in: str) -> Value:
    """As an index. OpenCL's built-ins with an axis are of `size_t`, and all others have 32 bits."""
    axis = op.attributes.get("dimension")
    if not isinstance(axis, gpu.Dimension):
        return load_built_in(b, op, built_in).to(b.index).value
    axes = load_built_in(b, op, built_in, vector(3, b.index if b.is_opencl else i32))
    return part(axes, axis.value).unsigned.to(b.index).value


@CONVERTERS.on(gpu.BlockDimOp)
def _block_dim(b: Lowering, op: gpu.BlockDimOp) -> Value:
    if (kernel := _kernel_around(op)) is None:
        raise Decline("must stand in a kernel, or in a function that can be inlined into one")
    if b.is_opencl and not stated_size(kernel):
        return _read(b, op, "WorkgroupSize")
    return _extent(b, kernel, op.dimension.value)


@CONVERTERS.on(gpu.NumSubgroupsOp)
def _num_subgroups(b: Lowering, op: Operation) -> Value:
    """At least as many as the workgroup needs: lavapipe leaves out one that is not full."""
    reported, kernel = _read(b, op, "NumSubgroups"), _kernel_around(op)
    if kernel is None or b.is_opencl or not b.strict:
        return reported
    x, y, z = (exact(b, _extent(b, kernel, axis)).unsigned for axis in range(3))
    needed = (x * y * z - 1) / _read(b, op, "SubgroupSize") + 1
    return (needed > reported).choose(needed, reported).value


def _kernel_around(op: Operation) -> Operation | None:
    function = op.enclosing("function")
    return function if function and ENTRY_POINT_ABI in function.attributes else None


def _extent(b: Lowering, kernel: Operation, axis: int) -> Value:
    if stated_size(kernel):
        return b.constant(workgroup_size(kernel)[axis], b.index)
    return exact(b, b(spirv.ReferenceOfOp(b.size_constants[axis], i32))).unsigned.to(b.index).value


@CONVERTERS.on(gpu.BarrierOp)
def _barrier(b: Lowering, op: Operation) -> Operation:
    scope = spirv.Scope.Workgroup
    return spirv.ControlBarrierOp(
        scope, scope, spirv.MemorySemantics.AcquireRelease | ORDERED_MEMORY
    )
