"""What the formulas of the lowerings share."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spvdialect.dialects import spirv
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.types import f32, i1, i32, with_element
from spvdialect.passes.shader.storage import lanes
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.conversion import OpConverter
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.operators import SPIRV, Operators
from spvdialect.types.builtin_facts import with_bools

_AS_WRITTEN = {
    symbol: SPIRV.rows[symbol]._replace(float=f"{SPIRV.rows[symbol].float} no_contraction")
    for symbol in ("+", "-", "*", "/", "neg")
}
_EXACT = Operators("spirv", SPIRV.rows | _AS_WRITTEN, SPIRV.constant, SPIRV.splat)


def exact(b: Builder, value: Value) -> Expression:
    """A driver may not fuse or reorder its arithmetic."""
    return Expression(b, value, _EXACT)


def is_nan(x: Expression) -> Expression:
    return x.apply(spirv.IsNanOp, type=with_bools(x.type))


def is_inf(x: Expression) -> Expression:
    return x.apply(spirv.IsInfOp, type=with_bools(x.type))


def single_bits(x: Expression) -> Expression:
    """Of the float as an `f32`: 32 bits need no capability."""
    return x.to(f32).bitcast(with_element(x.type, i32))


def has_sign(x: Expression) -> Expression:
    """Unlike `< 0`, true of a negative zero."""
    return single_bits(x) < 0


def with_sign_of(x: Expression, other: Expression) -> Expression:
    """Not by masking bits, which lavapipe miscompiles for AVX-512."""
    magnitude = abs(x)
    return has_sign(other).choose(-magnitude, magnitude)


def polynomial(x: Expression, coefficients: Sequence[float]) -> Expression:
    """`coefficients` start with the constant."""
    total = x.like(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def part(x: Expression, position: int) -> Expression:
    return x.of(spirv.CompositeExtractOp(x.value, (position,)))


def repeat(
    initial: Sequence[Expression],
    goes_on: Callable[..., Expression],
    step: Callable[..., Sequence[Expression]],
) -> list[Expression]:
    """A loop over some values. Each component of a vector stops changing by itself."""
    b, types = initial[0].builder, [each.type for each in initial]
    entry, header, body, merge = Block(), Block(types), Block(), Block(types)
    loop = b.insert(spirv.LoopOp(types, body=Region([entry, header, body, merge])))
    state = [exact(b, argument) for argument in header.arguments]
    with b.at(entry):
        b.insert(spirv.BranchOp(header, [each.value for each in initial]))
    with b.at(header):
        active = goes_on(*state)
        is_vector = lanes(active.type) > 1
        condition = active.apply(spirv.AnyOp, type=i1) if is_vector else active
        b.insert(spirv.BranchConditionalOp(condition.value, body, merge, (), header.arguments))
    with b.at(body):
        following = step(*state)
        if is_vector:
            following = [active.choose(new, old) for new, old in zip(following, state)]
        b.insert(spirv.BranchOp(header, [each.value for each in following]))
    with b.at(merge):
        b.insert(spirv.MergeOp(merge.arguments))
    return [exact(b, result) for result in loop.results]


def by_formula(formula: Callable[..., Expression | Sequence[Expression]]) -> OpConverter:
    """The formula takes an expression for each operand, and gives one for each result."""

    def lower(b: Builder, op: Operation, *operands: Value) -> list[Value]:
        results = formula(*[exact(b, operand) for operand in operands])
        return [each.value for each in ([results] if isinstance(results, Expression) else results)]

    return lower


def on_integers(formula: Callable[..., Expression], *, signed: bool = False) -> OpConverter:
    """As `by_formula`, but it takes booleans too, which are no numbers to SPIR-V."""

    def compute(*operands: Expression) -> Expression:
        if not operands[0].is_bool:
            return formula(*operands)
        return formula(*[operand.to(i32, signed=signed) for operand in operands]).to(i1)

    return by_formula(compute)
