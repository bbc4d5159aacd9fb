"""Which global variables an entry point uses, and which of them it may write."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.types.spirv import PointerType


class Usage:
    """Looks at each function once, however many entry points reach it."""

    def __init__(self) -> None:
        self._references: dict[Operation, dict[Operation, list[Value]]] = {}

    def addresses(self, entry: spirv.EntryPointOp) -> dict[spirv.GlobalVariableOp, list[Value]]:
        """The variables in the entry point's call tree, with the pointers to each."""
        reached = self._reached(entry)
        return {op: used for op, used in reached.items() if isinstance(op, spirv.GlobalVariableOp)}

    def functions(self, entry: spirv.EntryPointOp) -> list[spirv.FuncOp]:
        return [op for op in self._reached(entry) if isinstance(op, spirv.FuncOp)]

    def _reached(self, entry: spirv.EntryPointOp) -> dict[Operation, list[Value]]:
        function = find_symbol(entry, entry.fn)
        assert function is not None
        reached, pending = {function: list[Value]()}, [function]
        while pending:
            for symbol, values in self._references_in(pending.pop()).items():
                if symbol not in reached:
                    pending.append(symbol)
                reached.setdefault(symbol, []).extend(values)
        return reached

    def _references_in(self, symbol: Operation) -> dict[Operation, list[Value]]:
        if symbol not in self._references:
            found = self._references[symbol] = defaultdict(list)
            for op in symbol.walk():
                if "pure" in op.traits and not any(result.is_used for result in op.results):
                    continue
                for attribute in op.attributes.values():
                    if isinstance(attribute, SymbolRefAttr):
                        # Looked up from the function, so that the cost does not grow with depth.
                        target = find_symbol(symbol, attribute)
                        if target and "global_value" not in target.traits:
                            found[target] += op.results
        return self._references[symbol]


def may_write(pointers: list[Value]) -> bool:
    """False only if all that is done with these pointers, and those made from them, is reading."""
    pending, seen = pointers.copy(), set(pointers)
    for pointer in pending:
        for user in pointer.users:
            derived = _derived_pointers(user, pointer)
            if derived is None:
                return True
            pending += [each for each in derived if each not in seen]
            seen.update(derived)
    return not pointers  # a variable that only an initializer names is out of our sight


def _derived_pointers(user: Operation, pointer: Value) -> list[Value] | None:
    """None for a use that may write, or that hands the pointer to where it is not followed."""
    if "only_reads" in user.traits:
        return []
    if isinstance(user, spirv.CopyMemoryOp) and user.target is not pointer:
        return []
    if isinstance(user, spirv.FunctionCallOp):
        callee = find_symbol(user, user.callee)
        if callee is None or not callee.regions[0].blocks:
            return None
        parameters = callee.regions[0].entry.arguments
        return [inner for inner, outer in zip(parameters, user.operands) if outer is pointer]
    if "pure" in user.traits and all(isinstance(r.type, PointerType) for r in user.results):
        return list(user.results)
    return None
