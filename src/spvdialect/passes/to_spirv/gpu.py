"""`convert-gpu-to-spirv`: each `gpu.module` becomes a `spirv.module`, with all that is in it."""

from __future__ import annotations

from itertools import count

from spvdialect.analysis.requirements import with_implied
from spvdialect.dialects import gpu, spirv
from spvdialect.ir.attributes import ArrayAttr, DenseArrayAttr, DictionaryAttr
from spvdialect.ir.core import Attributes, Operation, Region
from spvdialect.ir.functions import SIGNATURE_KEYS, attributes_at, function_type_of
from spvdialect.ir.types import MemRefType, Type
from spvdialect.passes.lower.pipeline import lower_control_flow, lower_data
from spvdialect.passes.shader.abi import ARGUMENT_ABI, ENTRY_POINT_ABI
from spvdialect.passes.shader.float_modes import can_preserve, preserve_special_floats
from spvdialect.passes.shader.target import TARGET_ENV, own_target, target_of
from spvdialect.passes.to_spirv import arith, func, invocations, math, memref, scf
from spvdialect.passes.to_spirv.inlining import inline_helpers
from spvdialect.passes.to_spirv.kernel_memory import allocate_attributions, resolve_memory
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters
from spvdialect.types.gpu_attributes import KERNEL
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_target import InterfaceVarABIAttr, TargetEnvAttr

CONVERTERS = Converters({gpu.GPUFuncOp: func.lower_function, gpu.ReturnOp: func.lower_return})
_Storage = spirv.StorageClass


def convert_gpu_to_spirv(root: Operation) -> None:
    """Lowers each gpu.module, with all that is in it, to a spirv.module."""
    for module in list(root.walk(gpu.GPUModuleOp)):
        if module is root or module.parent is None:
            raise module.error("cannot replace itself: run the pass on the module around it")
        module.parent.insert(lower_module(module), module)
        module.discard()


def lower_module(module: gpu.GPUModuleOp, *, for_compile: bool = False) -> spirv.ModuleOp:
    """Empties `module`. With `for_compile`, scalars are push constants and floats are strict."""
    target = target_of(module)
    if target and _is_opencl(target):
        raise module.error("has an OpenCL target, but kernels can be lowered only for Vulkan")
    if module.offloading_handler and module.offloading_handler.target:
        raise module.error("selects one of several objects, but is lowered to just one")
    for function in module.body.entry.ops:
        if isinstance(function, gpu.GPUFuncOp):
            allocate_attributions(function)
    lower_control_flow(module)
    inline_helpers(module)
    lower_data(module)
    for function in module.body.entry.ops:
        if "function" in function.traits:
            resolve_memory(function)
            if KERNEL in function.attributes:
                _describe_kernel(function, push_constants=for_compile)
            _drop_foreign_attributes(function)

    lowered = spirv.ModuleOp(
        spirv.AddressingModel.Logical,
        spirv.MemoryModel.GLSL450,
        sym_name=f"__spv__{module.sym_name}",
        body=Region(module.body.take_blocks()),
    ).locate_at(module)
    if own_target(module) and target:
        lowered.attributes[TARGET_ENV] = target
    converters = CONVERTERS | scf.CONVERTERS | func.CONVERTERS | arith.CONVERTERS | math.CONVERTERS
    lowering = Lowering(converters | memref.CONVERTERS | invocations.CONVERTERS, strict=for_compile)
    lowering.run(lowered)
    for op, reason in lowering.declined:
        raise op.error(reason)
    if left := [op for op in lowered.walk() if not op.name.startswith("spirv.")]:
        # A cast is left only for the sake of another op.
        blamed = min(left, key=lambda op: op.name == "builtin.unrealized_conversion_cast")
        raise blamed.error("cannot be converted to SPIR-V")
    if target and can_preserve(target.vce):
        kernels = [op for op in lowered.walk(spirv.FuncOp) if ENTRY_POINT_ABI in op.attributes]
        preserve_special_floats(lowered, kernels)
    return lowered


def _is_opencl(target: TargetEnvAttr) -> bool:
    offered = with_implied(target.vce.capabilities)
    only_kernels = spirv.Capability.Kernel in offered and spirv.Capability.Shader not in offered
    return only_kernels or target.api == "OpenCL"


def _describe_kernel(kernel: Operation, *, push_constants: bool) -> None:
    """States the workgroup size, and where each argument binds, unless the kernel already does."""
    attributes = kernel.attributes
    abi = attributes.get(ENTRY_POINT_ABI, spirv.EntryPointABIAttr())
    known = attributes.get("known_block_size") or attributes.get("gpu.known_block_size")
    if isinstance(abi, spirv.EntryPointABIAttr) and not abi.workgroup_size:
        size = known.values if isinstance(known, DenseArrayAttr) else (1, 1, 1)
        attributes[ENTRY_POINT_ABI] = abi.replace(workgroup_size=size)

    types = function_type_of(kernel).inputs
    notes = [dict(attributes_at(kernel, "arg_attrs", n).mapping) for n in range(len(types))]
    stated = [note.get(ARGUMENT_ABI) for note in notes]
    taken = {(s.descriptor_set, s.binding) for s in stated if isinstance(s, InterfaceVarABIAttr)}
    free = (binding for binding in count() if (0, binding) not in taken)

    def place(type: Type) -> InterfaceVarABIAttr:
        if isinstance(type, MemRefType | PointerType):
            return InterfaceVarABIAttr(0, next(free))
        if push_constants:
            return InterfaceVarABIAttr(0, 0, _Storage.PushConstant)
        return InterfaceVarABIAttr(0, next(free), _Storage.StorageBuffer)

    if types:
        places = ({ARGUMENT_ABI: abi or place(type)} for type, abi in zip(types, stated))
        attributes["arg_attrs"] = ArrayAttr(tuple(map(DictionaryAttr.of, places)))


def _drop_foreign_attributes(function: Operation) -> None:
    """On a SPIR-V function they would be taken for decorations."""
    if not isinstance(function, spirv.FuncOp):
        is_kernel = KERNEL in function.attributes
        kept = (*SIGNATURE_KEYS, ENTRY_POINT_ABI) if is_kernel else ("sym_name", "function_type")
        function.attributes = Attributes(
            {k: v for k, v in function.attributes.items() if k in kept}
        )
