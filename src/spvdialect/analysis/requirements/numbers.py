"""What integers and floats need. A device may be able to store narrow ones, yet not compute."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from spvdialect.analysis.requirements.need import Force, Need, Setting, of_case, one_of
from spvdialect.ir.types import FloatType, IntegerType
from spvdialect_generated.spirv.enums import Capability, Feature, StorageClass

Place = StorageClass | Literal["computed", "moved"]
"""Where a number is: in memory, or in a value. One that is moved is at most converted."""

_COMPUTED = {
    "i8": Capability.Int8,
    "i16": Capability.Int16,
    "i64": Capability.Int64,
    "f16": Capability.Float16,
    "f64": Capability.Float64,
    "bf16": Capability.BFloat16TypeKHR,
    "f8E4M3FN": Capability.Float8EXT,
    "f8E5M2": Capability.Float8EXT,
}
_STORED: dict[int, dict[Place, Capability]] = {
    8: {
        StorageClass.StorageBuffer: Capability.StorageBuffer8BitAccess,
        StorageClass.PhysicalStorageBuffer: Capability.StorageBuffer8BitAccess,
        StorageClass.Uniform: Capability.UniformAndStorageBuffer8BitAccess,
        StorageClass.PushConstant: Capability.StoragePushConstant8,
    },
    16: {
        StorageClass.StorageBuffer: Capability.StorageBuffer16BitAccess,
        StorageClass.PhysicalStorageBuffer: Capability.StorageBuffer16BitAccess,
        StorageClass.Uniform: Capability.StorageBuffer16BitAccess,  # but see `block_needs`
        StorageClass.PushConstant: Capability.StoragePushConstant16,
        StorageClass.Input: Capability.StorageInputOutput16,
        StorageClass.Output: Capability.StorageInputOutput16,
    },
}
_IN_BLOCK = {
    (StorageClass.Uniform, 16): Capability.StorageUniform16,
    (StorageClass.Workgroup, 8): Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR,
    (StorageClass.Workgroup, 16): Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR,
}


def number_needs(type: IntegerType | FloatType, place: Place, setting: Setting) -> Iterator[Need]:
    computed = _computed(type)
    stores = _STORED.get(type.width, {})
    shared = [each] if (each := _IN_BLOCK.get((StorageClass.Workgroup, type.width))) else []
    if computed is None:
        if isinstance(type, IntegerType) and type.width == 4:
            yield from of_case(Feature.IntegerOf4Bits)
        elif isinstance(type, IntegerType) and type.width not in (1, 32):
            yield one_of(Capability.ArbitraryPrecisionIntegersINTEL)
    elif computed is Capability.Float16 and setting.is_kernel:
        yield from of_case(Feature.HalfInKernel)
        if place == "computed":
            yield one_of(computed, force=Force.POSSIBLE)
    elif place in stores:
        yield from _stored_needs(computed, stores[place])
    elif place == "moved" and _can_be_only_stored(computed):
        yield one_of(computed, *stores.values(), *shared)
    elif place is StorageClass.Workgroup and _can_be_only_stored(computed):
        yield one_of(computed, *shared)
    else:
        yield one_of(computed)


def block_needs(type: IntegerType | FloatType, storage: StorageClass) -> Iterator[Need]:
    """Of a number in a `Block`. Only its variable tells that from a `BufferBlock`, or from none."""
    computed, stored = _computed(type), _IN_BLOCK.get((storage, type.width))
    if computed and stored:
        yield from _stored_needs(computed, stored)


def _stored_needs(computed: Capability, stored: Capability) -> Iterator[Need]:
    yield one_of(stored, force=Force.SPECIFIED)
    yield one_of(stored, computed) if _can_be_only_stored(computed) else one_of(computed)


def _computed(type: IntegerType | FloatType) -> Capability | None:
    return _COMPUTED.get(type.name if isinstance(type, FloatType) else f"i{type.width}")


def _can_be_only_stored(computed: Capability) -> bool:
    return computed in (Capability.Int8, Capability.Int16, Capability.Float16)
