"""Formulas over LLVM values, written with Python's operators."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeAlias, TypeVar

from spvdialect.dialects import llvm
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, element_of, with_element
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.conversion import Patterns
from spvdialect.types.llvm import bit_width, part_of

Operand: TypeAlias = "Term | float"
Formula = TypeVar("Formula", bound=Callable[..., "Term | Sequence[Term]"])


class Term:
    """A value. Beside it, a number takes its type and a scalar its shape."""

    def __init__(self, lowering: Lowering, value: Value) -> None:
        self.lowering = lowering
        self.value = value
        self.type = value.type
        self.is_float = isinstance(element_of(value.type), FloatType)

    @property
    def width(self) -> int:
        return bit_width(element_of(self.type))

    def of(self, new: Operation | Value) -> Term:
        return Term(self.lowering, new if isinstance(new, Value) else self.lowering(new))

    def like(self, other: Operand) -> Term:
        if isinstance(other, Term):
            return self.of(self.lowering.splat(other.value, self.type))
        return self.of(self.lowering.number(other, self.type))

    def apply(self, kind: type[Operation], *others: Operand) -> Term:
        operands = (self.value, *[self.like(other).value for other in others])
        return self.of(kind.create(operands, (self.type,), {}))

    def cast(self, kind: type[Operation], element: Type) -> Term:
        return self.of(kind.create((self.value,), (with_element(self.type, element),), {}))

    def resized(self, element: Type, *, signed: bool = False) -> Term:
        type = with_element(self.type, element)
        if self.is_float:
            return self.of(self.lowering.resize(self.value, type, llvm.FPExtOp, llvm.FPTruncOp))
        return self.of(
            self.lowering.resize(self.value, type, llvm.SExtOp if signed else llvm.ZExtOp)
        )

    def reinterpreted(self, type: Type) -> Term:
        return self if type is self.type else self.of(llvm.BitcastOp(self.value, type))

    @property
    def bits(self) -> Term:
        return self.reinterpreted(with_element(self.type, IntegerType(self.width)))

    def compare(self, predicate: str, other: Operand) -> Term:
        operands = self.value, self.like(other).value
        if self.is_float:
            return self.of(llvm.FCmpOp(*operands, llvm.FCmpPredicate.named(predicate)))
        return self.of(llvm.ICmpOp(*operands, llvm.ICmpPredicate.named(predicate)))

    def unless(self, condition: Term, other: Operand) -> Term:
        """`other` where the condition holds."""
        return self.of(llvm.SelectOp(condition.value, self.like(other).value, self.value))

    def clamped(self, low: Operand, high: Operand) -> Term:
        if self.is_float:
            return self.apply(llvm.MaxNumOp, low).apply(llvm.MinNumOp, high)
        return self.apply(llvm.SMaxOp, low).apply(llvm.SMinOp, high)

    @property
    def parts(self) -> list[Term]:
        """A scalar is its own one part."""
        if isinstance(self.type, IntegerType | FloatType):
            return [self]
        return [self.of(part) for part in self.lowering.split(self.value)]

    def dot(self, other: Term) -> Term:
        return total((self * other).parts)

    def __add__(self, other: Operand) -> Term:
        return self.apply(llvm.FAddOp if self.is_float else llvm.AddOp, other)

    def __sub__(self, other: Operand) -> Term:
        return self.apply(llvm.FSubOp if self.is_float else llvm.SubOp, other)

    def __rsub__(self, other: float) -> Term:
        return self.like(other) - self

    def __mul__(self, other: Operand) -> Term:
        return self.apply(llvm.FMulOp if self.is_float else llvm.MulOp, other)

    def __truediv__(self, other: Operand) -> Term:
        return self.apply(llvm.FDivOp, other)

    def __rtruediv__(self, other: float) -> Term:
        return self.like(other) / self

    def __neg__(self) -> Term:
        return self.apply(llvm.FNegOp) if self.is_float else 0 - self

    def __abs__(self) -> Term:
        return self.apply(llvm.FAbsOp) if self.is_float else self.apply(llvm.SMaxOp, -self)

    def __and__(self, other: Operand) -> Term:
        return self.apply(llvm.AndOp, other)

    def __or__(self, other: Operand) -> Term:
        return self.apply(llvm.OrOp, other)

    def __xor__(self, other: Operand) -> Term:
        return self.apply(llvm.XOrOp, other)

    def __invert__(self) -> Term:
        return self ^ -1

    def __lshift__(self, other: Operand) -> Term:
        return self.apply(llvm.ShlOp, other)

    def __rshift__(self, other: Operand) -> Term:
        return self.apply(llvm.LShrOp, other)


def total(terms: Sequence[Term]) -> Term:
    return reduce(Term.__add__, terms)


def vector_of(parts: Sequence[Term]) -> Term:
    type = VectorType((len(parts),), parts[0].type)
    return parts[0].of(parts[0].lowering.join(type, [part.value for part in parts]))


class Formulas(Patterns):
    """Patterns, with short ways to give those that need only the operands."""

    def formula(self, *kinds: type[Operation]) -> Callable[[Formula], Formula]:
        """Gives the result or its parts. An integer among them is brought to its type's width."""

        def register(formula: Formula) -> Formula:
            def pattern(lowering: Lowering, op: Operation, *operands: Value) -> Value:
                type = lowering.result_type(op)
                result = formula(*[Term(lowering, operand) for operand in operands])
                if isinstance(result, Term):
                    return lowering.resize(result.value, type, llvm.SExtOp)
                parts = (
                    lowering.resize(part.value, part_of(type, n), llvm.SExtOp)
                    for n, part in enumerate(result)
                )
                return lowering.join(type, list(parts))

            self.on(*kinds)(pattern)
            return formula

        return register

    def formulas(self, table: dict[type[Operation], Callable[..., Term | Sequence[Term]]]) -> None:
        for kind, formula in table.items():
            self.formula(kind)(formula)

    def direct(self, table: dict[type[Operation], type[Operation]]) -> None:
        """Ops that LLVM has under another name."""

        def pattern(lowering: Lowering, op: Operation, *operands: Value) -> Operation:
            return table[type(op)].create(operands, (lowering.result_type(op),), {})

        self.on(*table)(pattern)
