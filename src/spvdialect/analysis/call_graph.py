"""Which functions call which, in any dialect."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.dialects.builtin import CallLike, FunctionLike
from spvdialect.errors import MisuseError
from spvdialect.ir.core import Operation
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import expect
from spvdialect.ir.symbols import symbol_in, symbol_name


class CallGraph:
    """The calls in one symbol table, between functions that go by their names.

    A function is read once, when it is first asked about.
    """

    def __init__(self, table: Operation) -> None:
        expect(table, Operation, "the symbol table")
        if "symbol_table" not in table.traits:
            raise MisuseError(f"'{table.name}' is no symbol table")
        self._table = table
        self._calls: dict[str, list[CallLike]] = {}

    def functions(self) -> list[str]:
        ops = (op for block in self._table.regions[0].blocks for op in block)
        names = (symbol_name(op) for op in ops if FunctionLike.covers(op))
        return [name for name in names if name is not None]

    def calls(self, function: str) -> list[Operation]:
        """The call ops inside it."""
        self._read(function)
        return [call.op for call in self._calls[function]]

    def callees(self, function: str) -> list[str]:
        """The functions that it calls directly, each once."""
        self._read(function)
        return list(dict.fromkeys(call.callee for call in self._calls[function]))

    def callers(self, function: str) -> list[str]:
        """The functions that call it directly, each once."""
        expect(function, str, "a function's name")
        return list(self._callers.get(function, ()))

    def reached(self, *functions: str) -> list[str]:
        """These functions, then all that they call, however indirectly."""
        found, seen = list(dict.fromkeys(functions)), set(functions)
        for function in found:
            new = [callee for callee in self.callees(function) if callee not in seen]
            seen.update(new)
            found += new
        return found

    def cycle(self, *functions: str) -> list[str]:
        """A chain of calls that ends where it starts, such as `[f, g, f]`; or else nothing.

        It looks from these functions, or without any in the whole table.
        """
        reached = self.reached(*functions or self.functions())
        try:
            TopologicalSorter({name: self.callees(name) for name in reached}).prepare()
        except CycleError as error:
            return list(reversed(error.args[1]))
        return []

    def components(self) -> list[list[str]]:
        """The functions, callees first. Those that call each other in a circle share a list."""
        functions = self.functions()

        def callees(function: str | None) -> Iterable[str]:
            return functions if function is None else self.callees(function)

        # Kosaraju's algorithm, from a root that calls everything.
        components, unplaced = [], set(functions)
        for start in reverse_postorder(None, callees):
            if start in unplaced:
                unplaced.remove(start)
                component = [start]
                for function in component:
                    new = [each for each in self.callers(function) if each in unplaced]
                    unplaced.difference_update(new)
                    component += new
                components.append(component)
        return components[::-1]

    def is_recursive(self, function: str) -> bool:
        """Whether it may call itself, however indirectly."""
        expect(function, str, "a function's name")
        return function in self._recursive

    @cached_property
    def _recursive(self) -> set[str]:
        cycles = (each for each in self.components() if each[1:] or each[0] in self.callees(*each))
        return {function for cycle in cycles for function in cycle}

    @cached_property
    def _callers(self) -> dict[str, list[str]]:
        callers = defaultdict(list)
        for function in self.functions():
            for callee in self.callees(function):
                callers[callee].append(function)
        return callers

    def _read(self, function: str) -> None:
        if function not in self._calls:
            expect(function, str, "a function's name")
            self._calls[function] = []
            if symbol := symbol_in(self._table, function):
                for op in symbol.walk():
                    self._note(function, op)

    def _note(self, function: str, op: Operation) -> None:
        if CallLike.covers(op):
            self._calls[function].append(CallLike(op))
