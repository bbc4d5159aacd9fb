"""Names values and blocks as MLIR does."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.limits import MAX_NESTING


class Namer:
    """A region's own values are numbered before those of the regions inside it.

    In custom syntax, siblings count on from the same number. In generic syntax, no two values
    share a name and ops suggest none.
    """

    def __init__(self, root: Operation, generic: bool) -> None:
        self.names: dict[Value | Block, str] = defaultdict(lambda: "<<UNKNOWN SSA VALUE>>")
        self._generic = generic
        self._hints: set[str] = set()
        self._value = self._argument = self._conflict = 0
        if root.results:
            self._value, name = 1, self._hinted(root) or "%0"
            self._name_several(root.results, name)
            if len(root.results) == 1:
                self.names[root.result] = name
        self._name_regions(list(root.regions), 0)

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
        names, count = self.names, self._value
        nested: list[Region] = []
        for number, block in enumerate(region.blocks):
            names[block] = f"^bb{number}"
            for argument in block.arguments:
                if number:
                    names[argument] = f"%{count}"
                    count += 1
                else:
                    names[argument] = f"%arg{self._argument}"
                    self._argument += 1
            op = block.first
            while op is not None:
                if results := op.results:
                    if "named_result" in op.traits and (name := self._hinted(op)):
                        hints.append(name)
                    else:
                        name = f"%{count}"
                        count += 1
                    if len(results) == 1:
                        names[results[0]] = name
                    else:
                        self._name_several(results, name)
                if op.regions:
                    nested += op.regions
                op = op.next
        self._value = count
        return nested

    def _hinted(self, op: Operation) -> str | None:
        hint = None if self._generic else op.result_hint()
        if not hint:
            return None
        name = hint = _legal(hint)
        while name in self._hints:
            name = f"{hint}_{self._conflict}"
            self._conflict += 1
        self._hints.add(name)
        return name

    def _name_several(self, results: tuple[Value, ...], name: str) -> None:
        self.names.update((result, f"{name}#{n}") for n, result in enumerate(results))


@lru_cache(maxsize=4096)
def _legal(hint: str) -> str:
    """Keeps a hint clear of the lexer's limits and of numbered names."""
    name = re.sub(r"[^A-Za-z0-9_$.-]", "_", hint)
    return f"%_{name}" if re.match(r"\d|arg\d+$", name) else f"%{name}"
