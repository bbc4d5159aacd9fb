"""`convert-gpu-to-spirv`: each `gpu.module` becomes a `spirv.module`, with all that is in it."""

from __future__ import annotations

from itertools import count

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.attributes import ArrayAttr, DictionaryAttr
from spvdialect.ir.core import Attributes, Op, Operation, Region
from spvdialect.ir.functions import SIGNATURE_KEYS, attributes_at, function_type_of
from spvdialect.passes.lower.narrow.widening import widen_narrow_numbers
from spvdialect.passes.lower.pipeline import lower_control_flow, lower_data
from spvdialect.passes.lower.vectors import spread_arguments
from spvdialect.passes.shader.abi import ARGUMENT_ABI, ENTRY_POINT_ABI, block_bytes
from spvdialect.passes.shader.float_modes import can_preserve, preserve_special_floats
from spvdialect.passes.shader.target import TARGET_ENV, is_opencl, own_target, target_of
from spvdialect.passes.to_spirv import arith, func, invocations, math, memref, printf, scf, vector
from spvdialect.passes.to_spirv.block_size import (
    ONE_INVOCATION,
    declare_size_constants,
    launched_sizes,
    state_size,
    stated_size,
)
from spvdialect.passes.to_spirv.inlining import inline_helpers
from spvdialect.passes.to_spirv.kernel_memory import allocate_attributions, resolve_memory
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.passes.to_spirv.opencl import adapt_to_opencl, with_opencl_std
from spvdialect.rewrite.conversion import Converters
from spvdialect.types.gpu_attributes import KERNEL
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_target import InterfaceVarABIAttr

CONVERTERS = Converters({gpu.GPUFuncOp: func.lower_function, gpu.ReturnOp: func.lower_return})
_ALL_CONVERTERS = (
    CONVERTERS
    | scf.CONVERTERS
    | func.CONVERTERS
    | arith.CONVERTERS
    | math.CONVERTERS
    | memref.CONVERTERS
    | vector.CONVERTERS
    | invocations.CONVERTERS
    | printf.CONVERTERS
)
_Storage = spirv.StorageClass
_PUSH_CONSTANT_BYTES = 128
"""As many as every Vulkan device has."""


def convert_gpu_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers each gpu.module, with all that is in it, to a spirv.module."""
    launched = launched_sizes(root)
    for module in list(root.walk(gpu.GPUModuleOp)):
        if module is root or module.parent is None:
            raise module.error("cannot replace itself: run the pass on the module around it")
        # As in MLIR, a module that a launch names stays beside the result.
        source = standalone_copy(module) if launched.keys() & kernels_in(module) else module
        kernels = zip(kernels_in(module), kernels_in(source))
        for written, kernel in () if is_opencl(target_of(module)) else kernels:
            if (size := stated_size(kernel) or launched.get(written, ONE_INVOCATION)) is None:
                raise kernel.error("is launched with several block sizes, which takes `compile`")
            state_size(kernel, size)
        module.parent.insert(lower_module(source, use_64bit_index=use_64bit_index), module)
        source.discard()


def standalone_copy(module: Op) -> Op:
    """A module that still knows its target when it stands alone."""
    copy = module.clone()
    if target := target_of(module):
        copy.attributes[TARGET_ENV] = target
    return copy


def kernels_in(module: Operation) -> list[Operation]:
    return [op for op in module.regions[0].entry.ops if KERNEL in op.attributes]


def lower_module(
    module: gpu.GPUModuleOp, *, for_compile: bool = False, use_64bit_index: bool = False
) -> spirv.ModuleOp:
    """Empties `module`. With `for_compile`, scalars are push constants and floats are strict."""
    target = target_of(module)
    if module.offloading_handler and module.offloading_handler.target:
        raise module.error("selects one of several objects, but is lowered to just one")
    for function in module.body.entry.ops:
        if isinstance(function, gpu.GPUFuncOp):
            allocate_attributions(function)
    is_sized_by_host = not all(map(stated_size, kernels_in(module)))
    lower_control_flow(module)
    inline_helpers(module)
    for kernel in kernels_in(module) if for_compile else ():
        spread_arguments(kernel)
    lower_data(module)
    functions = [op for op in module.body.entry.ops if "function" in op.traits]
    for function in functions:
        resolve_memory(function)
    printf.promote_printed(module)
    widen_narrow_numbers(module, push_constants=for_compile)
    for function in functions:
        if KERNEL in function.attributes:
            _describe_kernel(function)
        _drop_foreign_attributes(function)

    converters = _ALL_CONVERTERS
    models = spirv.AddressingModel.Logical, spirv.MemoryModel.GLSL450
    if is_opencl(target):
        converters = with_opencl_std(converters)
        addressing = spirv.AddressingModel.named(f"Physical{64 if use_64bit_index else 32}")
        models = addressing, spirv.MemoryModel.OpenCL
    lowered = spirv.ModuleOp(
        *models, sym_name=f"__spv__{module.sym_name}", body=Region(module.body.take_blocks())
    ).locate_at(module)
    if own_target(module) and target:
        lowered.attributes[TARGET_ENV] = target
    lowering = Lowering(
        converters, strict=for_compile, target=target, use_64bit_index=use_64bit_index
    )
    if is_sized_by_host and not lowering.is_opencl:
        lowering.size_constants = declare_size_constants(lowered)
    _convert_all(lowering, lowered)

    kernels = [op for op in lowered.walk(spirv.FuncOp) if ENTRY_POINT_ABI in op.attributes]
    if lowering.is_opencl:
        adapt_to_opencl(lowered, kernels)
        return lowered
    for kernel in kernels:
        _bind_arguments(kernel, push_constants=for_compile)
    if target and can_preserve(target.vce):
        preserve_special_floats(lowered, kernels)
    return lowered


def _convert_all(lowering: Lowering, module: spirv.ModuleOp) -> None:
    lowering.run(module)
    for op, reason in lowering.declined:
        raise op.error(reason)
    if left := [op for op in module.walk() if not op.name.startswith("spirv.")]:
        # A cast is left only for the sake of another op.
        blamed = min(left, key=lambda op: op.name == "builtin.unrealized_conversion_cast")
        raise blamed.error("cannot be converted to SPIR-V")


def _describe_kernel(kernel: Operation) -> None:
    """Marks it as an entry point, with its workgroup size if it has one."""
    abi = kernel.attributes.get(ENTRY_POINT_ABI, spirv.EntryPointABIAttr())
    if isinstance(abi, spirv.EntryPointABIAttr) and not abi.workgroup_size:
        kernel.attributes[ENTRY_POINT_ABI] = abi.replace(workgroup_size=stated_size(kernel))


def _bind_arguments(kernel: Operation, *, push_constants: bool) -> None:
    """States where each argument of a converted kernel binds, unless the kernel already does."""
    types = function_type_of(kernel).inputs
    notes = [attributes_at(kernel, "arg_attrs", n).mapping for n in range(len(types))]
    places = [note.get(ARGUMENT_ABI) for note in notes]
    taken = {(p.descriptor_set, p.binding) for p in places if isinstance(p, InterfaceVarABIAttr)}
    free = (binding for binding in count() if (0, binding) not in taken)
    for position, type in enumerate(types):
        if isinstance(type, PointerType):
            places[position] = places[position] or InterfaceVarABIAttr(0, next(free))
        elif not push_constants:
            places[position] = places[position] or _in_buffer(next(free))
    rest = InterfaceVarABIAttr(0, 0, _Storage.PushConstant)
    pushed = [
        type
        for type, place in zip(types, places)
        if getattr(place or rest, "storage_class", None) is _Storage.PushConstant
    ]
    if block_bytes(pushed) > _PUSH_CONSTANT_BYTES:
        rest = _in_buffer(next(free))
    if types:
        described = (DictionaryAttr.of({ARGUMENT_ABI: place or rest}) for place in places)
        kernel.attributes["arg_attrs"] = ArrayAttr(tuple(described))


def _in_buffer(binding: int) -> InterfaceVarABIAttr:
    return InterfaceVarABIAttr(0, binding, _Storage.StorageBuffer)


def _drop_foreign_attributes(function: Operation) -> None:
    """On a SPIR-V function they would be taken for decorations."""
    if not isinstance(function, spirv.FuncOp):
        is_kernel = KERNEL in function.attributes
        kept = (*SIGNATURE_KEYS, ENTRY_POINT_ABI) if is_kernel else ("sym_name", "function_type")
        function.attributes = Attributes(
            {k: v for k, v in function.attributes.items() if k in kept}
        )
