"""Inlines the helper functions that Vulkan could not call."""

from __future__ import annotations

from spvdialect.analysis.call_graph import CallGraph
from spvdialect.dialects.builtin import CallLike
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.symbols import symbol_in
from spvdialect.ir.types import MemRefType
from spvdialect.limits import MAX_INLINED_OPS
from spvdialect.passes.lower.vectors.lanes import is_long
from spvdialect.rewrite.inlining import inline_call, why_not_inline
from spvdialect.types.gpu_attributes import KERNEL


def inline_helpers(module: Operation) -> None:
    """A function takes no buffer or long vector, and only a kernel knows its workgroup size."""
    graph = CallGraph(module)
    functions = {name: op for name in graph.functions() if (op := symbol_in(module, name))}
    if cycle := graph.cycle():
        raise functions[cycle[0]].error("is recursive, which Vulkan forbids")
    bodies = {name: list(function.walk()) for name, function in functions.items()}
    calls = {name: [CallLike(call).callee for call in graph.calls(name)] for name in functions}

    inlined: dict[str, Operation] = {}
    sizes: dict[str, int] = {}
    needs_size = {
        n for n, ops in bodies.items() if any("needs_block_size" in op.traits for op in ops)
    }
    for (name,) in graph.components():
        function = functions[name]
        for callee in calls[name]:
            if not functions[callee].regions[0].blocks:
                raise function.error(f"calls '{callee}', which has no body")
        sizes[name] = len(bodies[name]) + sum(sizes[n] for n in calls[name] if n in inlined)
        if sizes[name] > len(bodies[name]) + MAX_INLINED_OPS:
            raise function.error(f"exceeds the limit of {MAX_INLINED_OPS} inlined ops")
        if not needs_size.isdisjoint(calls[name]):
            needs_size.add(name)
        if name in needs_size or KERNEL in function.attributes or _passes_too_much(function):
            inlined[name] = function

    kept = [name for name, f in functions.items() if name not in inlined or KERNEL in f.attributes]
    pending = [call for name in kept for call in graph.calls(name)]
    while pending:
        call = pending.pop()
        if CallLike(call).callee in inlined:
            if reason := why_not_inline(call):
                raise call.error(f"must be inlined, but {reason}")
            pending += inline_call(call)
    for name, function in functions.items():
        if KERNEL not in function.attributes and (
            name in inlined or not function.regions[0].blocks
        ):
            function.discard()


def _passes_too_much(function: Operation) -> bool:
    type = function_type_of(function)
    return any(
        isinstance(each, MemRefType) or is_long(each) for each in (*type.inputs, *type.results)
    )
