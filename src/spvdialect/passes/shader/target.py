"""What the device that a module is compiled for offers."""

from __future__ import annotations

from spvdialect.analysis.requirements import with_implied
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import FloatType, IntegerType, Type, f16, i1, i8, i16
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.spirv_target import TargetEnvAttr, VerCapExtAttr

_Capability = spirv.Capability
_NARROW: dict[Type, spirv.Capability] = {
    i8: _Capability.Int8,
    i16: _Capability.Int16,
    f16: _Capability.Float16,
}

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
            *("GroupNonUniformArithmetic", "GroupNonUniformBallot", "GroupNonUniformShuffle"),
        )
    ),
    ("SPV_KHR_8bit_storage", "SPV_EXT_shader_atomic_float_add", "SPV_KHR_non_semantic_info"),
)
"""Vulkan 1.1 with every type of number, and printf. A binary asks only for those that it uses."""


def own_target(op: Operation) -> TargetEnvAttr | None:
    """An op's `spirv.target_env`, or the one among the targets of a `gpu.module`."""
    stated, targets = op.attributes.get(TARGET_ENV), op.attributes.get("targets")
    if stated is not None and not isinstance(stated, TargetEnvAttr):
        raise op.error(f"needs '{TARGET_ENV}' to be a #{TARGET_ENV}")
    listed = targets if isinstance(targets, ArrayAttr) else ()
    return next((each for each in listed if isinstance(each, TargetEnvAttr)), stated)


def target_of(op: Operation) -> TargetEnvAttr | None:
    return next(filter(None, map(own_target, (op, *op.ancestors()))), None)


def offers(target: TargetEnvAttr | None, capability: spirv.Capability) -> bool:
    return capability in with_implied((target.vce if target else DEFAULT_TARGET).capabilities)


def is_opencl(target: TargetEnvAttr | None) -> bool:
    only_kernels = offers(target, _Capability.Kernel) and not offers(target, _Capability.Shader)
    return target is not None and (only_kernels or target.api == "OpenCL")


def can_compute(target: TargetEnvAttr | None, number: Type) -> bool:
    """False for a number of fewer than 32 bits that the target has no type for."""
    if number is i1 or not _is_narrow(number):
        return True
    needed = _NARROW.get(_signless(number))
    return needed is not None and offers(target, needed)


def can_store(target: TargetEnvAttr | None, number: Type, *, is_pushed: bool = False) -> bool:
    """Whether a buffer, or else a push constant, can hold it, if only to convert it."""
    number = i8 if number is i1 and not is_pushed else _signless(number)
    if number not in _NARROW or is_opencl(target):
        return can_compute(target, number)
    name = "StoragePushConstant{}" if is_pushed else "StorageBuffer{}BitAccess"
    return offers(target, _Capability.named(name.format(bit_width(number))))


def _signless(number: Type) -> Type:
    return IntegerType(number.width) if isinstance(number, IntegerType) else number


def _is_narrow(number: Type) -> bool:
    return isinstance(number, IntegerType | FloatType) and number.width < 32
