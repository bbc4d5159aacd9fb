"""Inlines the helper functions that Vulkan could not call."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from spvdialect.dialects import func, gpu
from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import MemRefType
from spvdialect.limits import MAX_INLINED_OPS
from spvdialect.types.gpu_attributes import KERNEL


def callee_of(op: Operation) -> str | None:
    """For a call of any dialect."""
    callee = op.attributes.get("callee")
    return callee.name if isinstance(callee, SymbolRefAttr) else None


def inline_helpers(module: Operation) -> None:
    """A buffer cannot be passed to a function, and the workgroup size is a kernel's constant."""
    functions = {
        symbol_name(op) or "": op for op in module.regions[0].entry.ops if "function" in op.traits
    }
    bodies = {name: list(function.walk()) for name, function in functions.items()}
    calls = {
        name: [callee for op in ops if (callee := callee_of(op)) in functions and callee]
        for name, ops in bodies.items()
    }
    try:
        callees_first = list(TopologicalSorter(calls).static_order())
    except CycleError as cycle:
        raise functions[cycle.args[1][0]].error("is recursive, which Vulkan forbids") from None

    inlined: dict[str, Operation] = {}
    sizes: dict[str, int] = {}
    needs_size = {n for n, ops in bodies.items() if any(isinstance(o, gpu.BlockDimOp) for o in ops)}
    for name in callees_first:
        function = functions[name]
        for callee in calls[name]:
            if not functions[callee].regions[0].blocks:
                raise function.error(f"calls '{callee}', which has no body")
        sizes[name] = len(bodies[name]) + sum(sizes[n] for n in calls[name] if n in inlined)
        if sizes[name] > len(bodies[name]) + MAX_INLINED_OPS:
            raise function.error(f"exceeds the limit of {MAX_INLINED_OPS} inlined ops")
        if not needs_size.isdisjoint(calls[name]):
            needs_size.add(name)
        if name in needs_size or KERNEL in function.attributes or _passes_memrefs(function):
            inlined[name] = function

    kept = [f for name, f in functions.items() if name not in inlined or KERNEL in f.attributes]
    pending = [call for function in kept for call in function.walk(func.CallOp)]
    while pending:
        call = pending.pop()
        if call.callee in inlined:
            pending += _inline(call, inlined[call.callee])
    for name, function in functions.items():
        if KERNEL not in function.attributes and (
            name in inlined or not function.regions[0].blocks
        ):
            function.discard()


def _passes_memrefs(function: Operation) -> bool:
    type = function_type_of(function)
    return any(isinstance(each, MemRefType) for each in (*type.inputs, *type.results))


def _inline(call: func.CallOp, callee: Operation) -> list[func.CallOp]:
    """Gives the calls that take its place."""
    if len(callee.regions[0].blocks) > 1:
        raise call.error("must be inlined, but its callee has several blocks")
    assert call.parent is not None
    body = callee.regions[0].entry
    values = dict(zip(body.arguments, call.operands))
    copies = [call.parent.insert(op.clone(values), call) for op in body.ops[:-1]]
    call.replace_all_uses_with([values[value] for value in body.terminator.operands])
    call.erase()
    return [inner for op in copies for inner in op.walk(func.CallOp)]
