"""Checks what a module needs against what a Vulkan device offers: a driver takes it on trust."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from spvdialect.analysis.calls import ShaderCalls, storage_of
from spvdialect.analysis.requirements import (
    Choice,
    Force,
    Need,
    interface_of,
    needs_of,
)
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.types import FloatType, IntegerType, element_of
from spvdialect.runner.vulkan.driver import Driver
from spvdialect.runner.vulkan.support import CAPABILITIES, EXTENSIONS, FLOAT_MODES, VERSIONS
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.spirv_target import VerCapExtAttr

_Storage = spirv.StorageClass
_CAPABILITIES = {spirv.Capability.named(name): ways for name, ways in CAPABILITIES.items()}
_ATOMIC_MEMORIES: dict[object, str] = {_Storage.Workgroup: "Shared", _Storage.Image: "Image"}
_FLOAT_ATOMICS: dict[type[Operation], str] = {
    spirv.EXTAtomicFAddOp: "AtomicAdd",
    spirv.EXTAtomicFMinOp: "AtomicMinMax",
    spirv.EXTAtomicFMaxOp: "AtomicMinMax",
}


def declare_for(module: spirv.ModuleOp, driver: Driver) -> None:
    """Makes the module declare all that it needs and nothing that the device lacks, or refuses."""
    offered, needs = _offered_by(driver), needs_of(module)
    stated = module.vce_triple or VerCapExtAttr((1, 0))
    _check_need(Need(version=stated.version), module, offered, driver)
    for need in sorted(needs, key=lambda need: len(need.capabilities) != 1):  # most telling first
        if need.force >= Force.SPECIFIED:
            _check_need(need, needs[need], offered, driver)
    for op in module.walk():
        for feature in _finer_features(op):
            if feature not in driver.features:
                raise _lack(op, driver, [feature])
    _check_float_modes_agree(module, driver)

    start = VerCapExtAttr(
        stated.version,
        tuple([each for each in stated.capabilities if each in offered.capabilities]),
        tuple([each for each in stated.extensions if each in offered.extensions]),
    )
    choice = Choice(offered, start)
    choice.meet(needs)
    module.vce_triple, calls = choice.triple(), ShaderCalls(module)
    for entry in module.walk(spirv.EntryPointOp):
        entry.interface = interface_of(entry, choice.version, calls)


def _offered_by(driver: Driver) -> VerCapExtAttr:
    lacks = driver.features.isdisjoint
    return VerCapExtAttr(
        max(version for version, ways in VERSIONS.items() if not lacks(ways)),
        tuple([capability for capability, ways in _CAPABILITIES.items() if not lacks(ways)]),
        tuple([extension for extension, ways in EXTENSIONS.items() if not lacks(ways)]),
    )


def _check_need(need: Need, op: Operation, offered: VerCapExtAttr, driver: Driver) -> None:
    if need.capabilities and set(need.capabilities).isdisjoint(offered.capabilities):
        known = [each for each in need.capabilities if each in _CAPABILITIES]
        what = f"the capability {' or '.join(each.name for each in known or need.capabilities)}"
        raise _lack(op, driver, [way for each in known for way in _CAPABILITIES[each]], what)
    if need.version and need.version <= offered.version:
        return
    if set(need.extensions).isdisjoint(offered.extensions) and (need.version or need.extensions):
        parts = [f"the extension {name}" for name in need.extensions]
        ways = [way for name in need.extensions for way in EXTENSIONS.get(name, ())]
        if need.version:
            parts.append(f"SPIR-V {need.version[0]}.{need.version[1]}")
            ways += VERSIONS.get(need.version, ())
        raise _lack(op, driver, ways, " or ".join(parts))


def _lack(op: Operation, driver: Driver, features: Sequence[str], purpose: str = "") -> Error:
    if not features:
        return op.error(f"needs {purpose}, which `run` cannot ask of a Vulkan device")
    wanted = " or ".join(dict.fromkeys(features)) + (f" for {purpose}" if purpose else "")
    return op.error(f"needs {wanted}, which {driver.name} lacks")


def _finer_features(op: Operation) -> Iterator[str]:
    """Where one capability covers several of Vulkan's features, or none stands for one."""
    if isinstance(op, spirv.ExecutionModeOp) and op.execution_mode.name in FLOAT_MODES:
        yield from (f"shader{op.execution_mode.name}Float{width}" for width in op.values)
    elif isinstance(op, spirv.ExecutionModeIdOp):
        if op.execution_mode is spirv.ExecutionMode.LocalSizeId:
            yield "maintenance4"
    elif isinstance(op, spirv.GlobalVariableOp):
        if storage_of(op) is _Storage.Workgroup and op.initializer is not None:
            yield "shaderZeroInitializeWorkgroupMemory"
    elif isinstance(op, spirv.KHRReadClockOp):
        yield "shaderDeviceClock" if op.scope is spirv.Scope.Device else "shaderSubgroupClock"
    elif isinstance(op, spirv.KHRFmaOp):
        yield f"shaderFmaFloat{bit_width(op.result.type)}"
    elif isinstance(op, spirv.KHRCooperativeMatrixMulAddOp):
        yield "cooperativeMatrix"
    elif "atomic" in op.traits:
        yield from _atomic_features(op)
    elif "group_scope" in op.traits:
        yield from _subgroup_features(op)


def _atomic_features(op: Operation) -> Iterator[str]:
    pointer, value = op.operands[0].type, (op.results or op.operands)[-1].type
    storage = pointer.storage_class if isinstance(pointer, spirv.PointerType) else None
    memory = _ATOMIC_MEMORIES.get(storage, "Buffer")
    if isinstance(value, FloatType):
        yield f"shader{memory}Float{value.width}{_FLOAT_ATOMICS.get(type(op), 'Atomics')}"
    elif isinstance(value, IntegerType) and value.width == 64:
        yield f"shader{memory}Int64Atomics"


def _subgroup_features(op: Operation) -> Iterator[str]:
    if isinstance(op, spirv.GroupNonUniformRotateKHROp) and op.cluster_size:
        yield "shaderSubgroupRotateClustered"
    for value in op.operands[:1]:
        match element_of(value.type):
            case FloatType(width=16) | IntegerType(width=8 | 16 | 64):
                yield "shaderSubgroupExtendedTypes"


def _check_float_modes_agree(module: spirv.ModuleOp, driver: Driver) -> None:
    """A device may have one setting for floats of all widths, or for all but 32 bits."""
    families = {"Denorm": "denormBehaviorIndependence", "RoundingMode": "roundingModeIndependence"}
    for prefix, independence in families.items():
        if f"{independence} ALL" in driver.features:
            continue
        is_32_apart = f"{independence} 32_BIT_ONLY" in driver.features
        tied = [
            op
            for op in module.walk(spirv.ExecutionModeOp)
            if op.execution_mode.name in FLOAT_MODES and op.execution_mode.name.startswith(prefix)
            if not (is_32_apart and 32 in op.values)
        ]
        for op in tied:
            if op.execution_mode is not tied[0].execution_mode:
                raise _lack(op, driver, [f"{independence} ALL"], "a mode of its own at each width")
