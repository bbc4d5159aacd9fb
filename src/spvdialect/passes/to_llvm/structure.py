"""Functions, global variables, entry points and barriers."""

from __future__ import annotations

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import i32, none
from spvdialect.passes.to_llvm.constants import constant
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.passes.to_llvm.memory import first_contents, needed_alignment
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.types.llvm import ArrayType, SignatureType, StructType, alignment_of, ptr
from spvdialect.types.spirv_constants import symbol_type
from spvdialect.types.spirv_facts import as_pointer

converters = Converters()

_CONTROL_BARRIER = "_Z22__spirv_ControlBarrieriii"
_DEBUG_SETS = ("NonSemantic.", "DebugInfo", "OpenCL.DebugInfo.")


def drop_debug_info(module: Operation) -> None:
    """Also drops the declarations that only it used."""
    for op in module.walk():
        if isinstance(op, spirv.ExtInstOp | spirv.GlobalExtInstOp):
            if op.attributes["set"].text[1:].startswith(_DEBUG_SETS):
                op.discard()
        elif "declaration" in op.traits and op.results and op.result.type is none:
            op.discard()


@converters.on(spirv.FuncOp)
def _function(lowering: Lowering, op: spirv.FuncOp) -> Operation:
    sides = op.function_type.inputs, op.function_type.results
    type = SignatureType(*[tuple([lowering.types[each] for each in side]) for side in sides])
    lowering.convert_arguments(op.body)
    body, control = Region(op.body.take_blocks()), op.function_control
    return llvm.FuncOp(
        op.sym_name,
        type,
        always_inline=spirv.FunctionControl.Inline in control,
        no_inline=spirv.FunctionControl.DontInline in control,
        body=body,
    )


def _global_of(lowering: Lowering, op: Operation) -> llvm.GlobalOp:
    """Made when it is first met, which may be at a use."""
    assert isinstance(op, spirv.GlobalVariableOp)
    if op not in lowering.globals:
        pointer, name = as_pointer(symbol_type(op)), op.sym_name
        layout, where = lowering.types.layout(pointer.pointee), pointer.storage_class
        if op.descriptor_set is not None and op.binding is not None:
            binding = f"descriptor_set{op.descriptor_set}_binding{op.binding}"
            words = (symbol_name(lowering.module), name, binding)
            name = lowering.names.fresh("_".join(filter(None, words)))
        is_private = where is spirv.StorageClass.Private
        lowering.globals[op] = llvm.GlobalOp(
            name,
            layout.storage,
            0,
            llvm.Linkage.private if is_private else llvm.Linkage.external,
            constant=where in (spirv.StorageClass.Input, spirv.StorageClass.UniformConstant),
            alignment=needed_alignment(layout),
        )
    return lowering.globals[op]


@converters.on(spirv.GlobalVariableOp)
def _global_variable(lowering: Lowering, op: spirv.GlobalVariableOp) -> Operation:
    new, type = _global_of(lowering, op), as_pointer(symbol_type(op)).pointee
    if op.initializer is not None:
        with lowering.at(new.regions[0].append(Block())):
            value = constant(lowering, op.initializer, type)
            first = first_contents(lowering, value, lowering.types.layout(type))
            lowering.insert(llvm.ReturnOp(first))
        new.global_type = first.type
        new.alignment = max(lowering.types.layout(type).alignment, alignment_of(value.type))
    return new


@converters.on(spirv.AddressOfOp)
def _address(lowering: Lowering, op: spirv.AddressOfOp) -> Operation:
    variable = lowering.symbols.ops.get(op.variable)
    if variable is None:
        raise Decline("must stand in the module of its variable")
    return llvm.AddressOfOp(_global_of(lowering, variable).sym_name, ptr)


@converters.on(
    *(spirv.EntryPointOp, spirv.ExecutionModeIdOp, spirv.NopOp, spirv.KHRAssumeTrueOp),
    *(spirv.LifetimeStartOp, spirv.LifetimeStopOp),
)
def _drop(lowering: Lowering, op: Operation, *operands: Value) -> tuple[()]:
    return ()


@converters.on(spirv.ExecutionModeOp)
def _execution_mode(lowering: Lowering, op: spirv.ExecutionModeOp) -> tuple[()]:
    """A constant for the host: the mode's number, then its values."""
    mode, module, body = op.execution_mode.value, symbol_name(lowering.module), Block()
    with lowering.at(body):
        parts = [lowering.number(mode)]
        if values := [lowering.number(value) for value in op.values]:
            parts.append(lowering.join(ArrayType(len(values), i32), values))
        type = StructType(tuple([part.type for part in parts]))
        lowering.insert(llvm.ReturnOp(lowering.join(type, parts)))
    name = f"__spv_{f'_{module}' if module else ''}_{op.fn}_execution_mode_info_{mode}"
    name = lowering.names.fresh(name)
    lowering.declare(llvm.GlobalOp(name, type, 0, constant=True, initializer=Region([body])))
    return ()


@converters.on(spirv.ControlBarrierOp)
def _control_barrier(lowering: Lowering, op: spirv.ControlBarrierOp) -> Operation:
    if lowering.barrier is None:
        name, type = lowering.names.fresh(_CONTROL_BARRIER), SignatureType((i32,) * 3, ())
        lowering.barrier = llvm.FuncOp(name, type, convergent=True)
        lowering.declare(lowering.barrier)
    modes = (op.execution_scope, op.memory_scope, op.memory_semantics)
    return llvm.CallOp([lowering.number(mode.value) for mode in modes], lowering.barrier.sym_name)


@converters.on(spirv.MemoryBarrierOp)
def _memory_barrier(lowering: Lowering, op: Operation) -> Operation:
    return llvm.FenceOp(llvm.AtomicOrdering.seq_cst)
