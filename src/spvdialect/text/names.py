"""Names values and blocks as MLIR does."""

from __future__ import annotations

import re
from functools import lru_cache

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.limits import MAX_NESTING


class Names(dict[Value | Block, str]):
    """A region's own values are numbered before those of the regions inside it.

    In custom syntax, siblings count on from the same number. In generic syntax, no two values
    share a name and ops suggest none.
    """

    def __init__(self, root: Operation, generic: bool) -> None:
        self._generic = generic
        self._hints: set[str] = set()
        self._value = self._argument = self._conflict = 0
        if root.results:
            self._name_results(root, [])
        self._name_regions(list(root.regions), 0)

    def __missing__(self, key: Value | Block) -> str:
        return "^INVALIDBLOCK" if isinstance(key, Block) else "<<UNKNOWN SSA VALUE>>"

    def _name_regions(self, regions: list[Region], depth: int) -> None:
        if depth > MAX_NESTING:
            raise Mismatch(f"nesting exceeds the limit of {MAX_NESTING} levels")
        counters = self._value, self._argument, self._conflict
        for region in reversed(regions):
            hints: list[str] = []
            if nested := self._name_region(region, hints):
                self._name_regions(nested, depth + 1)
            self._hints.difference_update(hints)
            if not self._generic:
                self._value, self._argument, self._conflict = counters

    def _name_region(self, region: Region, hints: list[str]) -> list[Region]:
        nested: list[Region] = []
        for number, block in enumerate(region.blocks):
            self[block] = f"^bb{number}"
            for argument in block.arguments:
                if number:
                    self[argument] = f"%{self._value}"
                    self._value += 1
                else:
                    self[argument] = f"%arg{self._argument}"
                    self._argument += 1
            op = block.first
            while op is not None:
                results = op.results
                if len(results) == 1 and "named_result" not in op.traits:
                    self[results[0]] = f"%{self._value}"
                    self._value += 1
                elif results:
                    self._name_results(op, hints)
                if op.regions:
                    nested += op.regions
                op = op.next
        return nested

    def _name_results(self, op: Operation, hints: list[str]) -> None:
        hint = None if self._generic else op.result_hint()
        if hint:
            name = hint = _legal(hint)
            while name in self._hints:
                name = f"{hint}_{self._conflict}"
                self._conflict += 1
            self._hints.add(name)
            hints.append(name)
        else:
            name = f"%{self._value}"
            self._value += 1
        if len(op.results) == 1:
            self[op.results[0]] = name
        else:
            self.update((result, f"{name}#{n}") for n, result in enumerate(op.results))


@lru_cache(maxsize=4096)
def _legal(hint: str) -> str:
    """Keeps a hint clear of the lexer's limits and of numbered names."""
    name = re.sub(r"[^A-Za-z0-9_$.-]", "_", hint)
    return f"%_{name}" if re.match(r"\d|arg\d+$", name) else f"%{name}"
