"""Makes, from a caller's module, the one that a Vulkan driver gets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from spvdialect.analysis.call_graph import CallGraph
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    SymbolRefAttr,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_in
from spvdialect.passes.shader.float_modes import preserve_special_floats
from spvdialect.rewrite.older_versions import widen_condition
from spvdialect.runner.formats import Format
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Shader
from spvdialect.runner.vulkan.address_table import AddressTable
from spvdialect.runner.vulkan.addresses import translate_addresses
from spvdialect.runner.vulkan.arrays import clamp_picks, state_lengths, switch_over_picks
from spvdialect.runner.vulkan.clamp import clamp_indices
from spvdialect.runner.vulkan.driver import Driver
from spvdialect.runner.vulkan.image_formats import state_formats
from spvdialect.runner.vulkan.lengths import state_odd_lengths
from spvdialect.runner.vulkan.needs import declare_for

_PRESERVED = {width: f"shaderSignedZeroInfNanPreserveFloat{width}" for width in (16, 32, 64)}
_INDEXING = {
    "uniform_buffer": "UniformBuffer",
    "storage_buffer": "StorageBuffer",
    "storage_image": "StorageImage",
    "uniform_texel_buffer": "UniformTexelBuffer",
    "storage_texel_buffer": "StorageTexelBuffer",
}
"""As the features for indexing name each kind. The others count as `SampledImage`."""


class Variant(NamedTuple):
    """What a shader must be compiled for, of what is bound to it."""

    odd_sizes: tuple[tuple[Slot, int, int], ...] = ()
    counts: tuple[tuple[Slot, int], ...] = ()
    """Of the descriptors at each slot that has a runtime array."""
    formats: tuple[tuple[str, Format], ...] = ()
    """Of the variables that are in need of one, by name."""


def shader_for(
    driver: Driver, shader: Shader, variant: Variant, table: AddressTable | None = None
) -> spirv.ModuleOp:
    """A copy of the shader's module."""
    entry = shader.entry
    module = _with_one_entry_point(entry)
    _refuse_recursion(module)
    _refuse_comparisons(module)
    if variant.formats:
        state_formats(module, dict(variant.formats))
        _drop_unnamed(module)
    _bound_arrays(module, driver, shader, variant)
    clamp_indices(module)
    state_odd_lengths(module, variant.odd_sizes)
    if table:
        translate_addresses(module, table)
    for select in module.walk(spirv.SelectOp):
        widen_condition(select)
    for variable in module.walk(spirv.GlobalVariableOp):  # a note for tools, which few drivers take
        variable.attributes.pop("user_type_google", None)
    if shader.is_kernel:
        kernels = [op for op in module.walk(spirv.FuncOp) if op.sym_name == entry.fn]
        widths = [width for width, feature in _PRESERVED.items() if feature in driver.features]
        preserve_special_floats(module, kernels, widths)
    declare_for(module, driver)
    return module


def _bound_arrays(module: spirv.ModuleOp, driver: Driver, shader: Shader, variant: Variant) -> None:
    arrays, counts = [each for each in shader.resources if each.is_array], dict(variant.counts)
    if not arrays:
        return
    unsized = (each for each in arrays if each.count is None)
    state_lengths(module, {each.variable.sym_name: counts.get(each.slot, 1) for each in unsized})
    kinds = {_INDEXING.get(each.kind, "SampledImage") for each in arrays}
    can_index = driver.features >= {f"shader{kind}ArrayNonUniformIndexing" for kind in kinds}
    has_odd = not {each.slot for each in arrays}.isdisjoint(odd[0] for odd in variant.odd_sizes)
    if can_index and not has_odd:
        clamp_picks(module)
    else:
        switch_over_picks(module)


def _refuse_comparisons(module: spirv.ModuleOp) -> None:
    for op in module.walk():
        if "compares_depth" in op.traits:
            raise op.error("compares with a depth, which no sampler here does")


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
