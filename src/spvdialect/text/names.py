"""Names values and blocks as MLIR does."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat, starmap

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.limits import MAX_NESTING
from spvdialect.recursion import Steps, complete
from spvdialect.text.debug_hints import DEBUG_NAME, DebugHints


class _Numbered(dict[int, str]):
    """The same few names come in every function, so each is spelled once."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def __missing__(self, number: int) -> str:
        name = self[number] = f"{self._prefix}{number}"
        return name


class Namer:
    """A region's own values are numbered before those of the regions inside it.

    In custom syntax, siblings count on from the same number. In generic syntax, no two values
    share a name and ops suggest none.
    """

    def __init__(self, root: Operation, generic: bool, debug_names: bool = False) -> None:
        self.names: dict[Value | Block, str] = defaultdict(lambda: "<<UNKNOWN SSA VALUE>>")
        self.postponed: dict[Operation, tuple[tuple[int, int, int], int]] = {}
        """Isolated ops that are yet to be named inside, with the counters and depth for that."""
        self._generic = generic
        self._debug = DebugHints() if debug_names and not generic else None
        self._values, self._arguments, self._blocks = map(_Numbered, ("%", "%arg", "^bb"))
        self._hints: set[str] = set()
        self._value = self._argument = self._conflict = 0
        if self._debug:
            self._debug.enter(root)
        if root.results:
            self._value, name = 1, self._hinted(root) or "%0"
            self._name_several(root.results, name)
            if len(root.results) == 1:
                self.names[root.result] = name
        complete(self._name_regions(root.regions, 0))

    def enter(self, op: Operation) -> int:
        """Names what is in a postponed op. Gives what `leave` needs to forget those names."""
        (self._value, self._argument, self._conflict), depth = self.postponed.pop(op)
        outer = len(self.names)
        if self._debug:
            self._debug.enter(op)
        complete(self._name_regions(op.regions, depth))
        return outer

    def leave(self, outer: int) -> None:
        pops = starmap(self.names.popitem, repeat((), len(self.names) - outer))
        deque(pops, maxlen=0)  # runs them in half the time of a loop

    def _name_regions(self, regions: Sequence[Region], depth: int) -> Steps:
        if depth > MAX_NESTING:
            raise Mismatch(f"nesting exceeds the limit of {MAX_NESTING} levels")
        counters = self._value, self._argument, self._conflict
        for region in reversed(regions):
            hints: list[str] = []
            if holders := self._name_region(region, hints):
                yield self._name_within(holders, depth + 1)
            if hints:
                self._hints.difference_update(hints)
            if not self._generic:
                self._value, self._argument, self._conflict = counters

    def _name_within(self, holders: list[Operation], depth: int) -> Steps:
        regions: list[Region] = []
        for op in holders:
            if "isolated" in op.traits and not (self._generic or self._hints):
                self.postponed[op] = (self._value, self._argument, self._conflict), depth
            else:
                regions += op.regions
        return self._name_regions(regions, depth)

    def _name_region(self, region: Region, hints: list[str]) -> list[Operation]:
        """Gives the region's ops that have regions."""
        names, count, numbered = self.names, self._value, self._values
        holders, debug = [], self._debug
        for number, block in enumerate(region.blocks):
            names[block] = self._blocks[number]
            if number:
                for argument in block.arguments:
                    names[argument] = numbered[count]
                    count += 1
            elif block.arguments:
                self._name_parameters(block, hints)
            op = block.first
            while op is not None:
                if results := op.results:
                    if (
                        "named_result" in op.traits
                        or (debug and op.attributes and DEBUG_NAME in op.attributes)
                    ) and (name := self._hinted(op)):
                        hints.append(name)
                    else:
                        name = numbered[count]
                        count += 1
                    if len(results) == 1:
                        names[results[0]] = name
                    else:
                        self._name_several(results, name)
                        if "named_results" in op.traits and not self._generic:
                            self._name_each_part(op, name, hints)
                if op.regions:
                    holders.append(op)
                op = op.next
        self._value = count
        return holders

    def _name_parameters(self, entry: Block, hints: list[str]) -> None:
        for argument in entry.arguments:
            self.names[argument] = self._arguments[self._argument]
            self._argument += 1
        function = entry.parent_op
        if self._debug and function is not None and "arg_attrs" in function.attributes:
            for number, argument in enumerate(entry.arguments):
                if hint := self._debug.argument(function, number):
                    name = self.names[argument] = self._unique(hint)
                    hints.append(name)

    def _hinted(self, op: Operation) -> str | None:
        if self._generic:
            return None
        hint = self._debug.result(op) if self._debug else op.result_hint()
        return self._unique(hint) if hint else None

    def _unique(self, hint: str) -> str:
        name = hint = _legal(hint)
        while name in self._hints:
            name = f"{hint}_{self._conflict}"
            self._conflict += 1
        self._hints.add(name)
        return name

    def _name_each_part(self, op: Operation, first: str, hints: list[str]) -> None:
        """The op's hint is a name for each part, of which `first` has been given."""
        try:
            op.signature.check(op)
        except Mismatch:
            return
        for number, (part, hint) in enumerate(zip(op.signature.results, op._result_hints)):
            if values := part.values(op):
                hints.append(self._unique(hint) if number else first)
                self._name_several(values, hints[-1])
                if len(values) == 1:
                    self.names[values[0]] = hints[-1]

    def _name_several(self, results: tuple[Value, ...], name: str) -> None:
        for number, result in enumerate(results):
            self.names[result] = f"{name}#{number}"


@lru_cache(maxsize=4096)
def _legal(hint: str) -> str:
    """Keeps a hint clear of the lexer's limits and of numbered names."""
    is_plain = hint.isascii() and hint.replace(".", "_").isidentifier()
    name = hint if is_plain else re.sub(r"[^A-Za-z0-9_$.-]", "_", hint)
    is_numbered = name[0].isdigit() or (name.startswith("arg") and name[3:].isdigit())
    return f"%_{name}" if is_numbered else f"%{name}"
