"""`--gpu-kernel-outlining`: each `gpu.launch` becomes a `gpu.module` and a `gpu.launch_func`."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis.symbols import symbols_used_by
from spvdialect.dialects import builtin, gpu, memref
from spvdialect.ir.attributes import IntegerAttr, StringAttr, SymbolRefAttr, unit
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.dialect_attributes import CONTAINER_MODULE
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import FunctionType, MemRefType, i64
from spvdialect.meaning.lanes import known_integer
from spvdialect.rewrite.builder import Builder
from spvdialect.types.gpu_attributes import KERNEL, WORKGROUP_COUNT, attributions, launch_sizes

_POSITIONS = (
    *(gpu.BlockIdOp, gpu.ThreadIdOp, gpu.GridDimOp, gpu.BlockDimOp),
    *(gpu.ClusterIdOp, gpu.ClusterDimOp),
)
"""What each three arguments of a launch's body are."""

_AXES = (gpu.Dimension.x, gpu.Dimension.y, gpu.Dimension.z)
_HOST_SPACES = (None, gpu.AddressSpace.named("global"))


def outline_kernels(root: Operation) -> None:
    """Moves the body of each gpu.launch into a kernel of its own gpu.module."""
    for launch in root.walk(gpu.LaunchOp):
        if launch.enclosing(gpu.LaunchOp) or launch.enclosing(gpu.GPUModuleOp):
            raise launch.error("stands in a kernel, but only the host can launch one")
        if launch.enclosing(builtin.ModuleOp) in (None, *root.ancestors()):
            raise launch.error("needs a place for its kernel: run the pass on a module around it")
    for table in list(root.walk(builtin.ModuleOp)):
        _outline_in(table)


def _outline_in(table: Operation) -> None:
    block = table.regions[0].entry
    taken, suffixes = {symbol_name(op) for op in block.ops}, dict[str, int]()
    for host in block.ops:
        following = host.next
        for launch in list(host.walk(gpu.LaunchOp)):
            if launch.enclosing(builtin.ModuleOp) is not table:
                continue
            name = launch.function or f"{symbol_name(host) or 'main'}_kernel"
            wanted = module_name = launch.module or name
            while module_name in taken:
                suffixes[wanted] = suffixes.get(wanted, -1) + 1
                module_name = f"{wanted}_{suffixes[wanted]}"
            taken.add(module_name)
            block.insert(_outline(launch, module_name, name), following)
            table.attributes[CONTAINER_MODULE] = unit


def _outline(launch: gpu.LaunchOp, module_name: str, name: str) -> Operation:
    for use in list(launch.walk(memref.GetGlobalOp)):
        if _is_host_variable(use):  # which a copy in the kernel's module would not share
            use.move_before(launch)
    symbols = _symbols_reached_from(launch)
    if clash := next((each for each in symbols if symbol_name(each) == name), None):
        raise launch.error(f"uses a '{clash.name}' with the name of its kernel, '{name}'")
    kernel, arguments = _kernel_of(launch)
    kernel.attributes["sym_name"] = StringAttr(name)
    module = gpu.GPUModuleOp(module_name, body=Region([Block()])).locate_at(launch)
    for op in (kernel, *[symbol.clone() for symbol in symbols]):
        module.body.entry.append(op)

    call = gpu.LaunchFuncOp.create(
        (*launch.operands, *arguments),
        types_of(launch.results),
        {"kernel": SymbolRefAttr(module_name, (name,))},
        segments=(*launch.segments, len(arguments), 0),
    )
    launch.replace_all_uses_with(Builder.before_op(launch).insert(call))
    launch.discard()
    return module


def _is_host_variable(use: Operation) -> bool:
    type = use.result.type
    is_constant = all("constant" in each.attributes for each in symbols_used_by(use))
    return not is_constant and isinstance(type, MemRefType) and type.memory_space in _HOST_SPACES


def _symbols_reached_from(launch: Operation) -> list[Operation]:
    table, found = launch.enclosing("symbol_table"), dict[Operation, None]()
    pending = [op for block in launch.regions[0].blocks for op in block.ops]
    for holder in pending:
        for symbol in (each for op in holder.walk() for each in symbols_used_by(op)):
            if symbol.parent_op is table and symbol not in found:
                found[symbol] = None
                pending.append(symbol)
    return list(found)


def _kernel_of(launch: gpu.LaunchOp) -> tuple[Operation, list[Value]]:
    """Empties the launch. Constants are made anew; other values from outside are the arguments."""
    sizes, memory, entry = launch_sizes(launch), attributions(launch), launch.body.entry
    ops = list(launch.walk())[1:]
    inside = {op.parent for op in ops}
    outer = dict.fromkeys(v for op in ops for v in op.operands if v.block not in inside)

    b, twins, arguments = Builder(entry, entry.first, launch), dict[Value, Value](), []
    for n, position in enumerate(entry.arguments[: 2 * len(sizes)]):
        if position.is_used:
            twins[position] = b(_POSITIONS[n // 3](_AXES[n % 3]))
    for value in outer:
        source = value.defining_op
        if source and not source.traits.isdisjoint(("constant", "undefined")) and _is_plain(source):
            twins[value] = entry.insert(source.clone(), b.before).result
        else:
            twins[value] = Value(value.type, entry)
            arguments.append(value)
    entry.arguments[: 2 * len(sizes)] = [twins[value] for value in arguments]
    for op in ops:
        op.set_operands([twins.get(value, value) for value in op.operands])
        if isinstance(op, gpu.TerminatorOp):
            Builder.before_op(op).insert(gpu.ReturnOp())
            op.discard()

    kernel = gpu.GPUFuncOp(
        FunctionType(types_of(arguments), ()),
        known_grid_size=_known(sizes[:3]),
        known_block_size=_known(sizes[3:6]),
        known_cluster_size=_known(sizes[6:]),
        body=Region(launch.body.take_blocks()),
    )
    kernel.attributes[KERNEL] = unit
    kernel.attributes[WORKGROUP_COUNT] = IntegerAttr(len(memory[gpu.AddressSpace.workgroup]), i64)
    return kernel.locate_at(launch), arguments


def _is_plain(constant: Operation) -> bool:
    return not constant.operands and not symbols_used_by(constant)


def _known(sizes: Sequence[Value]) -> list[int] | None:
    numbers = [known_integer(size) or 0 for size in sizes]
    return numbers if len(numbers) == 3 and all(0 < n < 1 << 31 for n in numbers) else None
