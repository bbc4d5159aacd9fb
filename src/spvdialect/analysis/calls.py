"""Which global variables a function uses, by itself or by way of its calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from spvdialect.analysis.call_graph import CallGraph
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_in
from spvdialect.types.spirv import PointerType

_MAY_NAME = (SymbolRefAttr, ArrayAttr)


class ShaderCalls(CallGraph):
    """The call graph of a `spirv.module`, with the variables that its functions use.

    A function is read when it is first asked about. After that, `add` tells of new ops in it.
    """

    def __init__(self, module: Operation) -> None:
        super().__init__(module)
        self._users: dict[str, set[str]] = defaultdict(set)
        self._variables: list[spirv.GlobalVariableOp] = []
        # A set of variables is an integer with a bit for each, so that callers share it cheaply.
        self._used: dict[str, int] = {}

    def reaching(self, function: str) -> list[str]:
        """This function, then those that call it, however indirectly, among all that are read."""
        found, seen = [function], {function}
        for name in found:
            new = sorted(self._users[name] - seen)
            seen.update(new)
            found += new
        return found

    def variables(
        self, function: str, *storage: spirv.StorageClass
    ) -> list[spirv.GlobalVariableOp]:
        """Those that it uses, by itself or in what it calls: in some storage classes, or in any."""
        self._read(function)
        found, bits = [], self._used[function]
        while bits:
            found.append(self._variables[(bits & -bits).bit_length() - 1])
            bits &= bits - 1
        return [each for each in found if not storage or storage_of(each) in storage]

    def add(self, function: str, op: Operation) -> list[str]:
        """Takes in an op that is new in a function. Gives the functions that gain a variable."""
        if function not in self._used:
            return []
        grown = []
        for name in self._mentions(function, op):
            self._read(name)
            grown += self._link(function, name)
        return grown

    def _read(self, root: str) -> None:
        """Links a symbol after all that it mentions, so only a cycle makes a change spread."""
        if root in self._used:
            return
        pending = [self._open(root)]
        while pending:
            name, mentions, unread = pending[-1]
            following = next((each for each in unread if each not in self._used), None)
            if following is not None:
                pending.append(self._open(following))
                continue
            pending.pop()
            for mention in mentions:
                self._link(name, mention)

    def _open(self, name: str) -> tuple[str, list[str], Iterator[str]]:
        symbol = symbol_in(self._table, name)
        self._used[name], self._calls[name] = 0, []
        if isinstance(symbol, spirv.GlobalVariableOp):
            self._used[name] = 1 << len(self._variables)
            self._variables.append(symbol)
        mentions = list(dict.fromkeys(self._mentions(name, symbol))) if symbol else []
        return name, mentions, iter(mentions)

    def _mentions(self, holder: str, root: Operation) -> Iterator[str]:
        for op in root.walk():
            self._note(holder, op)
            for name in symbols_named_by(op):
                # Debug information names functions without running them.
                is_note = "words" in op.attributes and "set" in op.attributes
                if not (is_note and isinstance(symbol_in(self._table, name), spirv.FuncOp)):
                    yield name

    def _link(self, user: str, used: str) -> list[str]:
        self._users[used].add(user)
        bits, grown, pending = self._used[used], [], [user]
        while pending:
            name = pending.pop()
            if bits & ~self._used[name]:
                self._used[name] |= bits
                grown.append(name)
                pending += self._users[name]
        return grown


def symbols_named_by(op: Operation) -> Iterator[str]:
    """The symbols that an op has as operands. One in a decoration is no use of it."""
    for key, attribute in op.attributes.items():
        if isinstance(attribute, _MAY_NAME) and key in op.signature.properties:
            parts = attribute.elements if isinstance(attribute, ArrayAttr) else (attribute,)
            yield from (part.name for part in parts if isinstance(part, SymbolRefAttr))


def storage_of(variable: Operation | None) -> spirv.StorageClass | None:
    if isinstance(variable, spirv.GlobalVariableOp) and isinstance(variable.type, PointerType):
        return variable.type.storage_class
    return None
