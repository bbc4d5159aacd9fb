"""`--spirv-defer-outputs`: an output is worked on in a local, and stored once, at the end."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis.control_graph import Stretch
from spvdialect.analysis.places import Access, Path, Uses
from spvdialect.analysis.versions import Versions
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import CallLike, ReturnLike
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import Type, VectorType
from spvdialect.meaning.lanes import lane_count
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.types.spirv_facts import (
    is_composite,
    part_count,
    part_type,
    pointee,
    pointer_to,
)

_STAGES = {
    *(spirv.ExecutionModel.Vertex, spirv.ExecutionModel.TessellationEvaluation),
    spirv.ExecutionModel.Fragment,
}
"""Those in which an invocation has its outputs to itself, and hands them on as it ends."""


@function_pass
def defer_outputs(function: Function) -> None:
    """Works on a local in place of an output that is accessed often, and always written whole."""
    entries = function.module.entry_points.get(symbol_name(function.op) or "", ())
    if not entries or any(entry.execution_model not in _STAGES for entry in entries):
        return
    ends = function.graph.ops(ReturnLike)
    if len(ends) != 1 or function.graph.ops(CallLike):
        return
    for variable, pointers in function.globals_in(spirv.StorageClass.Output).items():
        if not (variable.initializer or (uses := Uses(pointers)).others):
            for (path, type), accesses in _by_cell(pointee(pointers[0].type), uses).items():
                if accesses[1:] and _may_defer(function, type, len(path), accesses, *ends):
                    _defer(function, pointers[0], path, type, accesses, *ends)


def _by_cell(whole: Type, uses: Uses) -> dict[tuple[Path, Type], list[Access]]:
    """By the scalar or vector that they are in. Empty if any is not in a known one."""
    cells = defaultdict(list)
    for access in uses.accesses:
        type, depth = whole, 0
        while is_composite(type) and not isinstance(type, VectorType):
            step = access.path[depth] if depth < len(access.path) else None
            if not (isinstance(step, int) and 0 <= step < (part_count(type) or 0)):
                return {}
            type, depth = part_type(type, step), depth + 1
        cells[access.path[:depth], type].append(access)
    return cells


def _may_defer(
    function: Function, type: Type, depth: int, accesses: list[Access], end: Operation
) -> bool:
    """A lane that may be left unwritten stays so, since pipelines rely on what drivers do then."""
    module = function.module
    for lane in range(lane_count(type)):
        stores = [a.op for a in accesses if a.is_store and a.path[depth:] in ((), (lane,))]
        versions = Versions(function.graph, stores)
        pending, seen = [versions.before(end)], set()
        for version in pending:
            if version is None:
                return False
            if isinstance(version, Stretch) and version not in seen:
                seen.add(version)
                pending += [versions.at_end(way.source) for way in version.ways]
    return module.permissions.can_compute(type) and module.runs_first(function.op)


def _defer(
    function: Function,
    output: Value,
    path: Path,
    type: Type,
    accesses: list[Access],
    end: Operation,
) -> None:
    def part(base: Value, indices: list[Value], before: Operation) -> Value:
        return function.compute(spirv.AccessChainOp(base, indices), before) if indices else base

    local = spirv.VariableOp(pointer_to(type, spirv.StorageClass.Function))
    function.put_at_top(local)
    for op, _, indices, _ in accesses:
        op.set_operand(0, part(local.pointer, list(indices[len(path) :]), op))
    output = function.at_hand(output)
    target = part(output, [function.index(step) for step in path if isinstance(step, int)], end)
    function.insert(spirv.StoreOp(target, function.compute(spirv.LoadOp(local.pointer), end)), end)
