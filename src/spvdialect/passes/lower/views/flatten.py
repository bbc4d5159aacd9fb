"""Takes each function through its ops in order, and keeps a `View` for each memref."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import arith, gpu, memref, ub
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import MemRefType
from spvdialect.passes.lower.views import accesses, buffers
from spvdialect.passes.lower.views.accesses import ACCESSES
from spvdialect.passes.lower.views.choices import CARRIERS, Choices, is_memref
from spvdialect.passes.lower.views.globals import flatten_globals
from spvdialect.passes.lower.views.indices import Indices, folded
from spvdialect.passes.lower.views.view import VIEW_OPS, View, derived, reshaped
from spvdialect.types.gpu_attributes import KERNEL

_ALLOCATIONS = (memref.AllocOp, memref.AllocaOp)
_SOURCES = (*_ALLOCATIONS, memref.GetGlobalOp)
_FLAT = (*_SOURCES, *ACCESSES, memref.DimOp, memref.DeallocOp)
_KNOWN = (*_FLAT, *VIEW_OPS, *CARRIERS, memref.CopyOp, memref.RankOp, ub.PoisonOp)


def flatten_memrefs(root: Operation) -> None:
    """Replaces views, layouts and copies by accesses of flat buffers."""
    for module in root.walk(gpu.GPUModuleOp):
        flatten_globals(module)
    retyped = set()
    for function in [op for op in root.walk() if "function" in op.traits]:
        if function.regions[0].blocks:
            type = function_type_of(function)
            _Flattening(function).run()
            if function_type_of(function) is not type:
                retyped.add(function)
    if retyped:
        b, outermost = Indices(), [root, *root.ancestors()][-1]
        for launch in outermost.walk(gpu.LaunchFuncOp):
            if (kernel := find_symbol(launch, launch.attributes["kernel"])) and kernel in retyped:
                if root in launch.ancestors():
                    _check_lengths(launch, kernel)
                buffers.update_launch(b, launch, kernel)
        b.sweep()


def _check_lengths(launch: gpu.LaunchFuncOp, kernel: Operation) -> None:
    """Host code that is to stay must say how long each flat buffer is."""
    for value, flat in zip(launch.arguments, function_type_of(kernel).inputs):
        is_base = isinstance(value.type, MemRefType) and not (value.type.rank or value.type.layout)
        if is_base and isinstance(flat, MemRefType) and not flat.is_static:
            raise launch.error(
                f"passes a '{value.type}' that its kernel reinterprets, "
                "but the length of the buffer behind it is not known"
            )


def unflattened(function: Operation) -> list[Operation]:
    """Its ops that do more with a memref than to access it. Those that are the cause come first."""
    ops = [op for op in function.walk() if _has_memrefs(op) and not isinstance(op, _FLAT)]
    return sorted(ops, key=lambda op: isinstance(op, _KNOWN))


def _has_memrefs(op: Operation) -> bool:
    return any(map(is_memref, (*op.operands, *op.results)))


class _Flattening:
    """Where all uses of memrefs on a device can be followed, the buffers themselves become flat.

    Anywhere else they stay as they are, and so do the views that other ops still need.
    """

    def __init__(self, function: Operation) -> None:
        self._function = function
        self._b = Indices()
        self._views: dict[Value, View] = {}
        self._replaced: list[Operation] = []
        ops = [op for op in function.walk() if op.regions or _has_memrefs(op)]
        _remove_hints(ops)
        self._ops = [op for op in ops if op.parent or op is function]
        blocks = function.regions[0].blocks
        bound = len(function_type_of(function).inputs) if KERNEL in function.attributes else 0
        self._owns_memory = (
            function.enclosing(gpu.GPUModuleOp) is not None
            and len(blocks) == 1
            and not any(map(is_memref, blocks[0].arguments[bound:]))
            and all(isinstance(op, _KNOWN) for op in self._ops if _has_memrefs(op))
        )
        found = [op.result for op in self._ops if isinstance(op, _SOURCES)]
        roots = [*filter(is_memref, blocks[0].arguments), *found]
        self._numbers = {buffer: number for number, buffer in enumerate(roots)}
        self._choices = Choices(function, roots if self._owns_memory else ())

    def run(self) -> None:
        if self._owns_memory:
            self._prepare_buffers()
        for op in self._ops:
            if _has_memrefs(op):
                self._b.move_before(op)
                self._lower(op)
            for block in (block for region in op.regions for block in region.blocks):
                self._open(block.arguments)
        for op in reversed(self._replaced):
            if not any(result.is_used for result in op.results):
                op.discard()
        self._b.sweep()

    def _prepare_buffers(self) -> None:
        b, function = self._b, self._function
        entry = function.regions[0].entry
        for buffer in self._numbers:
            if not (isinstance(buffer.type, MemRefType) and buffer.type.is_strided):
                raise (buffer.defining_op or function).error(
                    f"uses '{buffer.type}', but a memref needs a rank and a strided layout"
                )
        if KERNEL in function.attributes:
            b.move(entry, entry.first, function)
            for argument, hidden in buffers.add_hidden_arguments(function).items():
                if hidden or not self._can_stay(argument):
                    number = self._numbers[argument]
                    self._views[argument] = buffers.of_argument(b, argument, number, hidden)
            buffers.append_arguments(function, ())

    def _can_stay(self, buffer: Value) -> bool:
        if not isinstance(buffer.type, MemRefType) or not buffer.type.is_strided:
            return True
        if self._owns_memory and buffer.defining_op and not buffer.type.is_static:
            return False
        followed = (
            *VIEW_OPS,
            memref.CopyOp,
            memref.RankOp,
            *(CARRIERS if self._owns_memory else ()),
        )
        is_direct = not any(isinstance(user, followed) for user in buffer.users)
        return is_direct and buffers.is_simple(buffer.type)

    def _open(self, values: Sequence[Value]) -> None:
        """Gives a view to each memref that is no view of another."""
        b = self._b
        for value in filter(is_memref, values):
            if value in self._views or self._can_stay(value):
                continue
            op, number = value.defining_op, self._numbers.setdefault(value, len(self._numbers))
            if self._owns_memory and isinstance(op, _ALLOCATIONS):
                self._views[value] = buffers.of_allocation(b, op, number)
            else:
                b.move_after(value)
                self._views[value] = buffers.of_any_memref(b, value, number)
            if op and value in self._choices.chosen:
                # Each access that may mean the buffer must see it.
                entry = self._function.regions[0].entry
                entry.insert(op.detach(), entry.first)

    def _lower(self, op: Operation) -> None:
        b, views = self._b, self._views
        given = [value for value in op.operands if is_memref(value)]
        if self._owns_memory and isinstance(op, CARRIERS):
            self._choices.expand(b, op, views)
            if isinstance(op, arith.SelectOp):
                self._replaced.append(op)
        elif self._owns_memory and isinstance(op, ub.PoisonOp):
            views[op.result] = _nowhere(op)
            self._replaced.append(op)
        elif given and all(value in views for value in given):
            self._lower_use(op, views[given[0]], views[given[-1]])
        self._open(op.results)

    def _lower_use(self, op: Operation, view: View, other: View) -> None:
        b = self._b
        match op:
            case memref.DimOp():
                axis = folded(op.dimension)
                if isinstance(axis, int) and not 0 <= axis < len(view.sizes):
                    raise op.error(f"asks for dimension {axis} of '{view.type}'")
                self._replace(op, [b.value(b.pick(axis, view.sizes))])
            case memref.RankOp():
                self._replace(op, [b.value(len(view.sizes))])
            case memref.CopyOp():
                accesses.copy(b, op, view, other)
                op.erase()
            case memref.DeallocOp() if self._owns_memory:
                # A kernel's memory lasts as long as the kernel.
                if view.buffers and not any(each.defining_op for each in view.buffers.values()):
                    raise op.error("can free only Function or Workgroup memory")
                op.erase()
            case memref.ReshapeOp():
                (rank,) = other.sizes
                if not isinstance(rank, int):
                    raise op.error("needs a constant number of sizes")
                sizes = [accesses.load(b, op.shape, other, [axis]) for axis in range(rank)]
                self._views[op.result] = reshaped(b, view, sizes, op.result.type)
                self._replaced.append(op)
            case _ if isinstance(op, VIEW_OPS):
                self._views[op.results[0]] = derived(b, op, view)
                for result, extent in zip(op.results[1:], view.extents):
                    result.replace_all_uses_with(b.value(extent))
                self._replaced.append(op)
            case _ if isinstance(op, ACCESSES):
                self._replace(op, accesses.redirect(b, op, view))

    @staticmethod
    def _replace(op: Operation, values: Sequence[Value]) -> None:
        op.replace_all_uses_with(values)
        op.erase()


def _remove_hints(ops: Sequence[Operation]) -> None:
    """Those ops that only promise something, or limit a lifetime on a device."""
    for op in ops:
        if isinstance(op, memref.PrefetchOp | memref.DistinctObjectsOp):
            op.replace_all_uses_with(op.operands[: len(op.results)])
            op.erase()
        elif isinstance(op, memref.AllocaScopeOp) and op.parent and op.enclosing(gpu.GPUModuleOp):
            end = op.body.entry.terminator
            op.replace_all_uses_with(end.operands)
            end.erase()
            op.parent.take_ops(op.body.entry, op)
            op.erase()


def _nowhere(poison: Operation) -> View:
    type = poison.result.type
    if not isinstance(type, MemRefType):
        raise poison.error(f"gives '{type}', but only a memref with a rank can be lowered")
    return View(type, {}, 0, 0, 0, [0] * type.rank, [0] * type.rank).seen_as(type)
