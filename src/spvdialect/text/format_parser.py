"""Reads the pieces of a declarative format that are more than one part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir import checks, registry
from spvdialect.ir.attributes import Attribute, DenseArrayAttr
from spvdialect.ir.core import Operation, Region
from spvdialect.ir.signature import even_sizes
from spvdialect.ir.types import Type, i32
from spvdialect.text.value_parser import ValueParser


class FormatParser(ValueParser):
    def clauses(self, *keywords: str) -> Iterator[str]:
        """The keyword of each clause of an `oilist` that comes. The caller reads the rest."""
        seen: set[str] = set()
        while (keyword := self.peek()) in keywords:
            if keyword in seen:
                raise self.error(f"the clause '{keyword}' stands twice")
            seen.add(keyword)
            self.position += 1
            yield keyword

    def split_types(self, types: Sequence[Type] | None, *sizes: int) -> list[Sequence[Type]]:
        """One list for each group of operands. None stands for the types that come next."""
        total = sum(sizes)
        found = self.types(total) if types is None else self.counted(types, total, total)
        return list(checks.cut(found, sizes))

    def even_types(
        self, types: Sequence[Type] | None, owner: type[Operation]
    ) -> list[Sequence[Type]]:
        """The same for results whose lists have one size."""
        found = self.type_list() if types is None else types
        return list(checks.cut(found, even_sizes(owner.signature.results, len(found), "result")))

    def grouped_operands(self, attributes: dict[str, Attribute], key: str) -> list[int]:
        """`(%a, %b), (%c)`, as one list. The size of each group goes under `key`."""
        groups = []
        while self.at("("):
            groups.append(self.delimited("(", self.operand, ")"))
            if self.peek(1) != "(" or not self.accept(","):
                break
        attributes[key] = DenseArrayAttr(tuple(map(len, groups)), i32)
        return [operand for group in groups for operand in group]

    def grouped_types(self, sizes: Attribute) -> list[Type]:
        types: list[Type] = []
        for number, size in enumerate(checks.as_a(sizes, DenseArrayAttr).values):
            if number:
                self.expect(",")
            self.expect("(")
            types += self.types(size)
            self.expect(")")
        return types

    def named(self, names: Sequence[int], types: Sequence[Type]) -> Iterator[tuple[int, Type]]:
        """Arguments for a region."""
        if len(names) != len(types):
            raise Mismatch(f"names {len(names)} arguments, but has {len(types)} types for them")
        return zip(names, types)

    def imply_terminator(self, name: str, regions: Sequence[Region]) -> None:
        """One that needs operands is not implied, and the verifier misses it."""
        for region in regions:
            last = region.blocks[-1].last if region.blocks else None
            if region.blocks and (last is None or "terminator" not in last.traits):
                op_class = registry.find_op(name)
                if op_class and op_class.signature.needs_nothing:
                    implied = region.blocks[-1].append(op_class())
                    implied.origin, implied.position = self.source, self.position - 1
