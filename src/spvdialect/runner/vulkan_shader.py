"""Makes, from a caller's module, the one that a Vulkan driver gets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from spvdialect.analysis.call_graph import CallGraph
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    SymbolRefAttr,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import find_symbol, symbol_in
from spvdialect.passes.shader.float_modes import preserve_special_floats
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.older_versions import widen_condition
from spvdialect.runner.clamp import clamp_indices
from spvdialect.runner.memory import Slot
from spvdialect.runner.vulkan_device import Device
from spvdialect.runner.vulkan_needs import declare_for

_WORD = 4
_PRESERVED = {width: f"shaderSignedZeroInfNanPreserveFloat{width}" for width in (16, 32, 64)}


def shader_for(
    device: Device, entry: spirv.EntryPointOp, odd_sizes: Mapping[Slot, int], *, is_kernel: bool
) -> spirv.ModuleOp:
    """A copy of the entry point's module. `is_kernel` says that it was lowered from gpu ops."""
    module = _with_one_entry_point(entry)
    _refuse_recursion(module)
    clamp_indices(module)
    _state_lengths(module, odd_sizes)
    for select in module.walk(spirv.SelectOp):
        widen_condition(select)
    for variable in module.walk(spirv.GlobalVariableOp):  # a note for tools, which few drivers take
        variable.attributes.pop("user_type_google", None)
    if is_kernel:
        kernels = [op for op in module.walk(spirv.FuncOp) if op.sym_name == entry.fn]
        widths = [width for width, feature in _PRESERVED.items() if feature in device.features]
        preserve_special_floats(module, kernels, widths)
    declare_for(module, device)
    return module


def _with_one_entry_point(entry: spirv.EntryPointOp) -> spirv.ModuleOp:
    """The device need not offer what only the others need."""
    source = entry.parent_op
    assert isinstance(source, spirv.ModuleOp)
    module = source.clone()
    for original, op in zip(source.body.entry.ops, module.body.entry.ops):
        is_mode = isinstance(op, spirv.ExecutionModeOp | spirv.ExecutionModeIdOp)
        if (isinstance(op, spirv.EntryPointOp) and original is not entry) or (
            is_mode and op.attributes["fn"] is not entry.attributes["fn"]
        ):
            op.discard()
    _drop_unnamed(module)
    return module


def _drop_unnamed(module: spirv.ModuleOp) -> None:
    """Functions and variables that nothing else leads to, not even debug information."""
    ops = module.body.entry.ops
    unnamed = {op for op in ops if isinstance(op, spirv.FuncOp | spirv.GlobalVariableOp)}
    pending = [module, *(inner for op in ops if op not in unnamed for inner in op.walk())]
    seen: set[Attribute] = set()
    for op in pending:
        for name in _new_names(op, seen):
            if (symbol := symbol_in(module, name)) and symbol in unnamed:
                unnamed.remove(symbol)
                pending += symbol.walk()
    for op in unnamed:
        op.discard()


def _new_names(op: Operation, seen: set[Attribute]) -> Iterator[str]:
    attributes = list(op.attributes.values())
    for attribute in attributes:
        if isinstance(attribute, SymbolRefAttr):
            yield attribute.name
        elif isinstance(attribute, ArrayAttr | DictionaryAttr) and attribute not in seen:
            seen.add(attribute)
            attributes += (
                attribute.mapping.values() if isinstance(attribute, DictionaryAttr) else attribute
            )


def _refuse_recursion(module: spirv.ModuleOp) -> None:
    if cycle := CallGraph(module).cycle():
        chain = " -> ".join(str(SymbolRefAttr(name)) for name in cycle)
        function = symbol_in(module, cycle[0]) or module
        raise function.error(f"is recursive ({chain}), which Vulkan forbids")


def is_odd(size: int) -> bool:
    """Vulkan has no empty buffers, and some drivers count a buffer's size in whole words."""
    return not size or size % _WORD != 0


def measured_slots(module: spirv.ModuleOp) -> set[Slot]:
    """Those of the buffers whose length the module asks for."""
    return {slot for op in module.walk(spirv.ArrayLengthOp) if (slot := _slot_behind(op.structure))}


def _state_lengths(module: spirv.ModuleOp, sizes: Mapping[Slot, int]) -> None:
    for op in list(module.walk(spirv.ArrayLengthOp)):
        slot, pointer = _slot_behind(op.structure), op.structure.type
        if slot is None or slot not in sizes:
            continue
        block = pointer.pointee if isinstance(pointer, spirv.PointerType) else None
        assert isinstance(block, spirv.StructType)
        array, start = block.members[-1], block.offsets[-1] or 0
        assert isinstance(array, spirv.RuntimeArrayType)
        length = IntegerAttr(max(sizes[slot] - start, 0) // array.stride, op.result.type)
        op.result.replace_all_uses_with(Builder.before_op(op)(spirv.ConstantOp(length)))
        op.erase()


def _slot_behind(pointer: Value) -> Slot | None:
    op = pointer.defining_op
    while isinstance(op, spirv.CopyObjectOp | spirv.AccessChainOp) and len(op.operands) == 1:
        op = op.operands[0].defining_op
    variable = find_symbol(op, op.variable) if isinstance(op, spirv.AddressOfOp) else None
    if not isinstance(variable, spirv.GlobalVariableOp):
        return None
    return variable.descriptor_set or 0, variable.binding or 0
