"""A kernel's workgroup size: stated, taken from its launches, or left for the host to choose."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import NameSupply, find_symbol, symbol_name
from spvdialect.ir.types import i32, vector
from spvdialect.meaning.lanes import known_integer
from spvdialect.passes.shader.abi import ENTRY_POINT_ABI
from spvdialect.passes.shader.workgroup_size import set_sizes
from spvdialect.rewrite.builder import Builder
from spvdialect.types.gpu_attributes import launch_sizes

Size = tuple[int, ...]
ONE_INVOCATION = (1, 1, 1)


def stated_size(kernel: Operation) -> Size | None:
    attributes = kernel.attributes
    abi = attributes.get(ENTRY_POINT_ABI)
    if isinstance(abi, spirv.EntryPointABIAttr) and abi.workgroup_size:
        return (*abi.workgroup_size, 1, 1)[: max(3, len(abi.workgroup_size))]
    known = attributes.get("known_block_size") or attributes.get("gpu.known_block_size")
    return tuple(map(int, known.values)) if isinstance(known, DenseArrayAttr) else None


def state_size(kernel: Operation, size: Size) -> None:
    if stated_size(kernel) is None:
        kernel.attributes["known_block_size"] = DenseArrayAttr(size, i32)


def launched_sizes(program: Operation) -> dict[Operation, Size | None]:
    """For each kernel that is launched, the size if that is always the same constant."""
    found: dict[Operation, set[Size | None]] = defaultdict(set)
    for launch in program.walk(gpu.LaunchFuncOp):
        if kernel := find_symbol(launch, launch.attributes["kernel"]):
            size = tuple([known_integer(each) or 0 for each in launch_sizes(launch)[3:6]])
            found[kernel].add(size if all(0 < each < 1 << 31 for each in size) else None)
    return {kernel: sizes.pop() if len(sizes) == 1 else None for kernel, sizes in found.items()}


def declare_size_constants(module: Operation) -> list[str]:
    """Spec constants 0, 1 and 2, for the kernels whose size the host chooses."""
    block = module.regions[0].entry
    for op in block:
        if isinstance(id := op.attributes.get("spec_id"), IntegerAttr) and id.value < 3:
            raise op.error("has one of the ids 0, 1 and 2, which set the size of a workgroup")
    b, names = Builder(block, block.first, module), _names_in(module)
    declared = [names.fresh(f"__workgroup_size_{axis}__") for axis in "xyz"]
    for axis, name in enumerate(declared):
        constant = b.insert(spirv.SpecConstantOp(name, IntegerAttr(1, i32)))
        constant.attributes["spec_id"] = IntegerAttr(axis, i32)
    return declared


def size_by_constants(module: spirv.ModuleOp, sizes: Mapping[str, Size | None]) -> None:
    """Makes the module's three spec constants size the entry points that have no size.

    Vulkan 1.1 has only the WorkgroupSize built-in for that, which sizes the other entry points too.
    So its default is their size; if they have several, it takes Vulkan 1.3's `LocalSizeId`.
    """
    constants = [op for op in module.body.entry if isinstance(op, spirv.SpecConstantOp)][:3]
    parts = [SymbolRefAttr(op.sym_name) for op in constants]
    fixed = set(filter(None, sizes.values()))
    if len(fixed) > 1:
        set_sizes(module, {name: parts for name, size in sizes.items() if size is None})
        return
    for constant, extent in zip(constants, fixed.pop() if fixed else ()):
        constant.attributes["default_value"] = IntegerAttr(extent, i32)
    name = _names_in(module).fresh("__workgroup_size__")
    whole = spirv.SpecConstantCompositeOp(name, vector(3, i32), ArrayAttr(parts))
    whole.attributes["built_in"] = StringAttr("WorkgroupSize")
    Builder.after_op(constants[-1]).insert(whole)


def _names_in(module: Operation) -> NameSupply:
    return NameSupply({name for op in module.regions[0].entry if (name := symbol_name(op))})
