"""Converters that are formulas of an op's operands, and what those share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeVar, cast

from spvdialect.dialects import llvm
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, element_of, with_element
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.conversion import Converters
from spvdialect.rewrite.expression import Expression, Operand
from spvdialect.types.builtin_facts import with_bools
from spvdialect.types.llvm import part_of

Formula = Callable[..., Expression | Sequence[Expression]]
F = TypeVar("F", bound=Formula)


def bits(x: Expression) -> Expression:
    return x.bitcast(with_element(x.type, IntegerType(x.width)))


def compare(x: Expression, predicate: str, y: Operand) -> Expression:
    """For the comparisons of floats that no operator stands for."""
    return x.apply(f"fcmp predicate={predicate}", y, type=with_bools(x.type))


def clamped(x: Expression, low: Operand, high: Operand) -> Expression:
    if x.is_float:
        return x.apply(llvm.MaxNumOp, low).apply(llvm.MinNumOp, high)
    return x.apply(llvm.SMaxOp, low).apply(llvm.SMinOp, high)


def parts(x: Expression) -> list[Expression]:
    """A scalar is its own one part."""
    if isinstance(x.type, IntegerType | FloatType):
        return [x]
    return [x.of(part) for part in cast(Lowering, x.builder).split(x.value)]


def vector_of(lanes: Sequence[Expression]) -> Expression:
    type, lowering = VectorType((len(lanes),), lanes[0].type), cast(Lowering, lanes[0].builder)
    return lanes[0].of(lowering.join(type, [lane.value for lane in lanes]))


def total(terms: Sequence[Expression]) -> Expression:
    return reduce(Expression.__add__, terms)


def dot(x: Expression, y: Expression) -> Expression:
    return total(parts(x * y))


def resized(x: Expression, type: Type) -> Value:
    """An integer is brought to the width of the type; anything else has it already."""
    return x.value if x.type is type else x.to(element_of(type), signed=True).value


class Formulas(Converters):
    def formula(self, *kinds: type[Operation]) -> Callable[[F], F]:
        """A decorator for a function that gives the result, or its parts."""

        def register(formula: F) -> F:
            def converter(lowering: Lowering, op: Operation, *operands: Value) -> Value:
                type = lowering.result_type(op)
                result = formula(*[Expression(lowering, operand, "llvm") for operand in operands])
                if isinstance(result, Expression):
                    return resized(result, type)
                return lowering.join(
                    type, [resized(x, part_of(type, n)) for n, x in enumerate(result)]
                )

            self.on(*kinds)(converter)
            return formula

        return register

    def formulas(self, table: dict[type[Operation], Formula]) -> None:
        for kind, formula in table.items():
            self.formula(kind)(formula)
