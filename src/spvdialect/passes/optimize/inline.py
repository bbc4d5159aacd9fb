"""`--inline`: puts the body of each function in place of the calls to it."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from spvdialect.analysis.call_graph import CallGraph
from spvdialect.analysis.visibility import hidden_symbols, tables_in
from spvdialect.collector import collector_paused
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import CallLike
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import expect
from spvdialect.ir.symbols import find_symbol, symbol_in
from spvdialect.passes.optimize.function import body_of
from spvdialect.rewrite.inlining import inline_unchecked, why_not_inline

_MAX_DEPTH = 1000
"""SPIR-V allows 1,023 levels. The rest is for those that take the place of early returns."""


def inline_calls(root: Operation, max_growth: int = 200_000) -> None:
    """Inlines all calls but recursive and forbidden ones, until it has added `max-growth` ops."""
    expect(root, Operation, "what a pass runs on")
    with collector_paused():
        for table in tables_in(root):
            if table.regions and table.regions[0].blocks:
                _Inliner(table, max_growth).run()


def called_functions(root: Operation) -> list[Operation]:
    callees = (find_symbol(op, CallLike(op).callee) for op in root.walk() if CallLike.covers(op))
    return [op for op in dict.fromkeys(callees) if op and op.regions and body_of(op).blocks]


class _Extent(NamedTuple):
    size: int
    depth: int


class _Inliner:
    """Callers go first, so each copy is of a function as it was written, and is made once."""

    def __init__(self, table: Operation, room: int) -> None:
        self._table = table
        self._graph = CallGraph(table)
        self._room = room
        self._extents: dict[Operation, _Extent] = {}
        names = self._graph.functions()
        self._calls = Counter(CallLike(op).callee for f in names for op in self._graph.calls(f))
        self._hidden = set(hidden_symbols(table)) if self._calls else set()

    def run(self) -> None:
        for component in reversed(self._graph.components()) if self._calls else ():
            for name in component:
                function, calls = symbol_in(self._table, name), self._graph.calls(name)
                if self._is_spent(name, function):
                    self._calls.subtract(CallLike(call).callee for call in calls)
                else:
                    self._inline_all(calls)

    def _is_spent(self, name: str, function: Operation | None) -> bool:
        """Whether it was called, and no call is left to keep it."""
        return function in self._hidden and name in self._calls and not self._calls[name]

    def _inline_all(self, calls: list[Operation]) -> None:
        pending = calls[::-1]
        while pending:
            call = pending.pop()
            name = CallLike(call).callee
            callee = symbol_in(self._table, name)
            if callee is None or not self._may_inline(call, callee, name):
                continue
            # The last copy of a function that then goes adds nothing.
            is_last = self._calls[name] == 1 and callee in self._hidden
            growth = 0 if is_last else self._extent(callee).size
            if growth <= self._room:
                self._room -= growth
                self._calls[name] -= 1
                inner = inline_unchecked(call)
                self._calls.update(CallLike(each).callee for each in inner)
                pending += reversed(inner)

    def _may_inline(self, call: Operation, callee: Operation, name: str) -> bool:
        control = callee.function_control if isinstance(callee, spirv.FuncOp) else None
        if (control and spirv.FunctionControl.DontInline in control) or any(
            "no_inline" in op.attributes for op in (call, callee)
        ):
            return False
        if self._graph.is_recursive(name) or why_not_inline(call):
            return False
        depth = self._extent(callee).depth
        return not depth or depth + sum(1 for _ in call.ancestors()) <= _MAX_DEPTH

    def _extent(self, function: Operation) -> _Extent:
        if function not in self._extents:
            depths = {function: -1}
            for op in function.walk():
                if op is not function and (parent := op.parent_op):
                    depths[op] = depths[parent] + 1
            self._extents[function] = _Extent(len(depths), max(depths.values(), default=0))
        return self._extents[function]
