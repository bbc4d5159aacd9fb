"""Formulas over SPIR-V values, written with Python's operators."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import unit
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.types import FloatType, Type, element_of, f32, i1, i32, with_element
from spvdialect.passes.shader.storage import lanes
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import OpConverter
from spvdialect.types.builtin_facts import bit_width, with_bools

Kind = type[Operation]
NO_CONTRACTION = "no_contraction"


class Term:
    """A scalar or vector. Each operator inserts an op; a number beside a term takes its type.

    Integers count as signed. Floats compare as ordered, and a driver may not fuse or reorder
    their arithmetic.
    """

    def __init__(self, b: Lowering, value: Value) -> None:
        self.b = b
        self.value = value
        self.type = value.type
        self.element = element_of(value.type)
        self.width = bit_width(value.type)
        self.is_float = isinstance(self.element, FloatType)
        self.is_bool = self.element is i1

    def like(self, other: Term | float) -> Term:
        return other if isinstance(other, Term) else Term(self.b, self.b.constant(other, self.type))

    def apply(self, kind: Kind, *others: Term | float, type: Type | None = None) -> Term:
        operands = (self.value, *[self.like(other).value for other in others])
        return Term(self.b, self.b.emit(kind, operands, type or self.type))

    def test(self, kind: Kind, *others: Term | float) -> Term:
        return self.apply(kind, *others, type=with_bools(self.type))

    def _arithmetic(self, integer: Kind, real: Kind, *others: Term | float) -> Term:
        result = self.apply(real if self.is_float else integer, *others)
        if self.is_float and isinstance(result.value.owner, Operation):
            result.value.owner.attributes[NO_CONTRACTION] = unit
        return result

    def __add__(self, other: Term | float) -> Term:
        return self._arithmetic(spirv.IAddOp, spirv.FAddOp, other)

    def __sub__(self, other: Term | float) -> Term:
        return self._arithmetic(spirv.ISubOp, spirv.FSubOp, other)

    def __rsub__(self, other: float) -> Term:
        return self.like(other) - self

    def __mul__(self, other: Term | float) -> Term:
        return self._arithmetic(spirv.IMulOp, spirv.FMulOp, other)

    def __truediv__(self, other: Term | float) -> Term:
        return self._arithmetic(spirv.SDivOp, spirv.FDivOp, other)

    def __rtruediv__(self, other: float) -> Term:
        return self.like(other) / self

    def __neg__(self) -> Term:
        return self._arithmetic(spirv.SNegateOp, spirv.FNegateOp)

    def __abs__(self) -> Term:
        return self.apply(spirv.GLFAbsOp if self.is_float else spirv.GLSAbsOp)

    def __and__(self, other: Term | float) -> Term:
        return self.apply(spirv.LogicalAndOp if self.is_bool else spirv.BitwiseAndOp, other)

    def __or__(self, other: Term | float) -> Term:
        return self.apply(spirv.LogicalOrOp if self.is_bool else spirv.BitwiseOrOp, other)

    def __xor__(self, other: Term | float) -> Term:
        return self.apply(spirv.LogicalNotEqualOp if self.is_bool else spirv.BitwiseXorOp, other)

    def __invert__(self) -> Term:
        return self.apply(spirv.LogicalNotOp if self.is_bool else spirv.NotOp)

    def __lt__(self, other: Term | float) -> Term:
        return self.test(spirv.FOrdLessThanOp if self.is_float else spirv.SLessThanOp, other)

    def __gt__(self, other: Term | float) -> Term:
        return self.like(other) < self

    def __ge__(self, other: Term | float) -> Term:
        kind = spirv.FOrdGreaterThanEqualOp if self.is_float else spirv.SGreaterThanEqualOp
        return self.test(kind, other)

    def equals(self, other: Term | float) -> Term:
        return self.test(spirv.FOrdEqualOp if self.is_float else spirv.IEqualOp, other)

    def differs(self, other: Term | float) -> Term:
        return self.test(spirv.FUnordNotEqualOp if self.is_float else spirv.INotEqualOp, other)

    def is_nan(self) -> Term:
        return self.test(spirv.IsNanOp)

    def is_inf(self) -> Term:
        return self.test(spirv.IsInfOp)

    def bits(self) -> Term:
        """Of the float as an `f32`: 32 bits need no capability."""
        return self.to(f32).apply(spirv.BitcastOp, type=with_element(self.type, i32))

    def has_sign(self) -> Term:
        """Unlike `< 0`, true of a negative zero."""
        return self.bits() < 0

    def with_sign_of(self, other: Term) -> Term:
        """Not by masking bits, which lavapipe miscompiles for AVX-512."""
        magnitude = abs(self)
        return other.has_sign().choose(-magnitude, magnitude)

    def choose(self, yes: Term | float, no: Term | float) -> Term:
        """`yes if self else no`, one of which must be a term."""
        model = yes if isinstance(yes, Term) else no
        assert isinstance(model, Term)
        return self.apply(spirv.SelectOp, model.like(yes), model.like(no), type=model.type)

    def to(self, element: Type, *, signed: bool = False) -> Term:
        """The same number with another element type; an integer keeps its low bits."""
        type, is_to_float = with_element(self.type, element), isinstance(element, FloatType)
        if element is self.element:
            return self
        if self.is_bool:
            return self.choose(Term(self.b, self.b.constant(-1 if signed else 1, type)), 0)
        if element is i1:
            return (self.to(i32, signed=signed) & 1).differs(0)
        kind: Kind
        if self.is_float and is_to_float:
            kind = spirv.FConvertOp
        elif self.is_float:
            kind = spirv.ConvertFToSOp if signed else spirv.ConvertFToUOp
        elif is_to_float:
            kind = spirv.ConvertSToFOp if signed else spirv.ConvertUToFOp
        else:
            kind = spirv.SConvertOp if signed else spirv.UConvertOp
        return self.apply(kind, type=type)

    def part(self, position: int) -> Term:
        return Term(self.b, self.b(spirv.CompositeExtractOp(self.value, (position,))))

    def polynomial(self, coefficients: Sequence[float]) -> Term:
        """`coefficients` start with the constant."""
        total = self.like(coefficients[-1])
        for coefficient in reversed(coefficients[:-1]):
            total = total * self + coefficient
        return total


def repeat(
    initial: Sequence[Term], goes_on: Callable[..., Term], step: Callable[..., Sequence[Term]]
) -> list[Term]:
    """A loop over some terms. Each component of a vector stops changing by itself."""
    b, types = initial[0].b, [term.type for term in initial]
    entry, header, body, merge = Block(), Block(types), Block(), Block(types)
    loop = b.insert(spirv.LoopOp(types, body=Region([entry, header, body, merge])))
    state = [Term(b, argument) for argument in header.arguments]
    with b.at(entry):
        b.insert(spirv.BranchOp(header, [term.value for term in initial]))
    with b.at(header):
        active = goes_on(*state)
        is_vector = lanes(active.type) > 1
        condition = active.apply(spirv.AnyOp, type=i1) if is_vector else active
        b.insert(spirv.BranchConditionalOp(condition.value, body, merge, (), header.arguments))
    with b.at(body):
        following = step(*state)
        if is_vector:
            following = [active.choose(new, old) for new, old in zip(following, state)]
        b.insert(spirv.BranchOp(header, [term.value for term in following]))
    with b.at(merge):
        b.insert(spirv.MergeOp(merge.arguments))
    return [Term(b, result) for result in loop.results]


Formula = Callable[..., Term | Sequence[Term]]
"""Takes a term for each operand, and gives one for each result."""


def by_formula(formula: Formula) -> OpConverter:
    def lower(b: Lowering, op: Operation, *operands: Value) -> list[Value]:
        results = formula(*[Term(b, operand) for operand in operands])
        return [term.value for term in ([results] if isinstance(results, Term) else results)]

    return lower


def by_op(kind: Kind) -> OpConverter:
    """For an op that SPIR-V has as it is."""

    def lower(b: Lowering, op: Operation, *operands: Value) -> Operation:
        return kind.create(operands, (b.types[op.results[0].type],), {})

    return lower


def on_integers(formula: Callable[..., Term], *, signed: bool = False) -> Callable[..., Term]:
    """Makes a formula take booleans too, which are no numbers to SPIR-V."""

    def compute(*operands: Term) -> Term:
        if not operands[0].is_bool:
            return formula(*operands)
        return formula(*[operand.to(i32, signed=signed) for operand in operands]).to(i1)

    return compute
