"""The constant that is the WorkgroupSize built-in, which overrides each entry point's own size."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypeGuard

from spvdialect.analysis.layout import built_in_name
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr
from spvdialect.ir.core import Operation

Mode: TypeAlias = spirv.ExecutionModeOp | spirv.ExecutionModeIdOp

_STAGES = ("GLCompute", "Kernel", "TaskNV", "MeshNV", "TaskEXT", "MeshEXT")
_MODES = (spirv.ExecutionMode.LocalSize, spirv.ExecutionMode.LocalSizeId)


def has_workgroups(op: Operation) -> TypeGuard[spirv.EntryPointOp]:
    return isinstance(op, spirv.EntryPointOp) and op.execution_model.name in _STAGES


def is_size_constant(op: Operation) -> bool:
    built_in = built_in_name(op.attributes.get("built_in"))
    return built_in == "WorkgroupSize" and "global_value" in op.traits


def _size_mode(function: str, sizes: Sequence[Attribute]) -> Operation:
    """By id only where it has to be, since Vulkan wants a feature for that."""
    numbers = [size.bits for size in sizes if isinstance(size, IntegerAttr)]
    if len(numbers) == len(sizes):
        return spirv.ExecutionModeOp(function, spirv.ExecutionMode.LocalSize, numbers)
    return spirv.ExecutionModeIdOp(function, spirv.ExecutionMode.LocalSizeId, ArrayAttr(sizes))


def set_sizes(module: spirv.ModuleOp, sizes: Mapping[str, Sequence[Attribute]]) -> None:
    """Gives entry points, by their functions, these sizes in place of any that they have."""
    for op in module.body.entry:
        if isinstance(op, Mode) and op.execution_mode in _MODES and op.fn in sizes:
            op.erase()
    for function, size in sizes.items():
        module.body.entry.append(_size_mode(function, size))
