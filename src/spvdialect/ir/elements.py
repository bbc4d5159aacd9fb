"""Constant tensors other than dense numbers."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    DenseAttr,
    ElementsAttr,
    check_element_count,
    settled_numbers,
    spell_elements,
    spell_numbers,
)
from spvdialect.ir.strings import quote, quote_if_needed
from spvdialect.ir.types import ComplexType, ContainerType, ShapedType, TensorType, i64


class DenseComplexAttr(ElementsAttr):
    """Pairs of integers, or of the bits of floats. A splat has one."""

    values: Sequence[tuple[int, int]]
    type: ShapedType

    def _settle(self) -> None:
        if not isinstance(self.type.element, ComplexType):
            raise Mismatch(f"expected complex numbers as the elements of '{self.type}'")
        check_element_count(len(self.values), self.type)
        parts = settled_numbers(
            [n for pair in self.values for n in pair], self.type.element.element
        )
        pairs = tuple(zip(parts[::2], parts[1::2]))
        self.__dict__["values"] = pairs[:1] if len(set(pairs)) == 1 else pairs

    @property
    def literal(self) -> str:
        assert isinstance(self.type.element, ComplexType)
        part = self.type.element.element
        items = [f"({','.join(spell_numbers(pair, part))})" for pair in self.values]
        return spell_elements(items, self.type)

    def spell(self) -> str:
        return f"dense<{self.literal}> : {self.type}"


class DenseStringAttr(ElementsAttr):
    """For elements that are no numbers. A splat has one."""

    values: Sequence[str]
    type: ShapedType

    def _settle(self) -> None:
        check_element_count(len(self.values), self.type)
        if len(set(self.values)) == 1:
            self.__dict__["values"] = self.values[:1]

    @property
    def literal(self) -> str:
        return spell_elements(list(map(quote, self.values)), self.type)

    def spell(self) -> str:
        return f"dense<{self.literal}> : {self.type}"


class SparseAttr(ElementsAttr):
    """`values` has one dimension. `indices` has a row for each value, or at rank 1 a number."""

    indices: DenseAttr
    values: DenseAttr | DenseComplexAttr | DenseStringAttr
    type: ShapedType

    def _settle(self) -> None:
        shape, rows, values = self.type.shape, self.indices.type.shape, self.values.type
        if not self.type.is_static:
            raise Mismatch("elements literal type must have static shape")
        if values.rank != 1 or values.element is not self.type.element:
            raise Mismatch("expected 1-d tensor for sparse element values")
        fits = rows == (*values.shape, len(shape)) or (rows == values.shape and len(shape) == 1)
        if not fits or self.indices.type is not TensorType(rows, i64):
            raise Mismatch(
                f"expected shape ({[*shape]}); inferred shape of indices literal ({[*rows]}); "
                f"inferred shape of values literal ({[*values.shape]})"
            )
        for number, place in enumerate(self.places):
            if not all(0 <= n < size for n, size in zip(place, shape)):
                raise Mismatch(
                    f"sparse index #{number} is not contained within the value shape, "
                    f"with index={[*place]}, and type='{self.type}'"
                )

    @property
    def places(self) -> list[tuple[int, ...]]:
        """Where each value stands."""
        flat, rank = [element.bits for element in self.indices.elements], self.type.rank
        return [tuple(flat[n * rank : (n + 1) * rank]) for n in range(self.values.type.length)]

    def spell(self) -> str:
        inside = f"{self.indices.literal}, {self.values.literal}" * bool(self.indices.type.length)
        return f"sparse<{inside}> : {self.type}"


class DenseResourceAttr(ElementsAttr):
    """Elements whose bytes stand at the end of the file, under `name`. None if it lacks them."""

    name: str
    type: ContainerType
    data: bytes | None = None
    alignment: int = 1

    def _settle(self) -> None:
        if not 0 < self.alignment < 1 << 32 or self.alignment.bit_count() != 1:
            raise Mismatch(f"the alignment of '{self.name}' is no power of 2: {self.alignment}")

    def spell(self) -> str:
        return f"dense_resource<{quote_if_needed(self.name)}> : {self.type}"
