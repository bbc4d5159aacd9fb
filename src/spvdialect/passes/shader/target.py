"""What the device that a module is compiled for offers."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr
from spvdialect.ir.core import Operation
from spvdialect.types.spirv_target import TargetEnvAttr, VerCapExtAttr

TARGET_ENV = "spirv.target_env"
VULKAN_1_1 = (1, 3)
"""The last SPIR-V version that Vulkan 1.1 reads."""

DEFAULT_TARGET = VerCapExtAttr(
    VULKAN_1_1,
    tuple(
        spirv.Capability.named(name)
        for name in (
            *("Shader", "Int8", "Int16", "Int64", "Float16", "Float64", "GroupNonUniform"),
            *("StorageBuffer8BitAccess", "StorageBuffer16BitAccess", "StoragePushConstant8"),
            *("StoragePushConstant16", "Int64Atomics", "AtomicFloat32AddEXT"),
        )
    ),
    ("SPV_KHR_8bit_storage", "SPV_EXT_shader_atomic_float_add"),
)
"""Vulkan 1.1 with every type of number. A binary asks only for those that it uses."""


def own_target(op: Operation) -> TargetEnvAttr | None:
    """An op's `spirv.target_env`, or the one among the targets of a `gpu.module`."""
    stated, targets = op.attributes.get(TARGET_ENV), op.attributes.get("targets")
    if stated is not None and not isinstance(stated, TargetEnvAttr):
        raise op.error(f"needs '{TARGET_ENV}' to be a #{TARGET_ENV}")
    listed = targets if isinstance(targets, ArrayAttr) else ()
    return next((each for each in listed if isinstance(each, TargetEnvAttr)), stated)


def target_of(op: Operation) -> TargetEnvAttr | None:
    return next(filter(None, map(own_target, (op, *op.ancestors()))), None)
