"""What each op on narrow numbers becomes, once its values have 32 bits."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence

from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, MemRefType, Type, element_of, f16, f32, i32
from spvdialect.passes.lower.narrow.numbers import (
    fitted,
    from_bits,
    holder_of,
    rounded_to_odd,
    to_bits,
    zero_extended,
)
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width


def _named(dialect: str, names: str) -> set[str]:
    return {f"{dialect}.{name}" for name in names.split()}


_UNCHANGED = {
    *_named("arith", "constant select cmpi cmpf andi ori xori shrsi divsi remsi floordivsi"),
    *_named("arith", "ceildivsi minsi maxsi minui maxui negf remf"),
    *_named("arith", "minimumf maximumf minnumf maxnumf"),
    *_named("math", "absf copysign clampf ceil floor trunc round roundeven isnan isinf isfinite"),
    *_named("vector", "broadcast extract insert from_elements to_elements shuffle shape_cast"),
    *_named("gpu", "shuffle rotate subgroup_broadcast"),
    *("gpu.return", "ub.poison"),
}
"""Given narrow numbers in 32 bits, these give the narrow result in 32 bits."""

_UNSIGNED = {*_named("arith", "divui remui ceildivui shrui"), "math.ctpop"}
_ELEMENTWISE = {"vector.fma", "gpu.subgroup_reduce"}
_PICKING_ATOMICS = {"assign", "andi", "ori", "xori", "mins", "maxs", "minu", "maxu"}


class Site:
    """An op whose values have been widened, with the numbers that it was written for."""

    def __init__(self, op: Operation, narrow: Container[Type]) -> None:
        self.op = op
        self.narrow = narrow
        self.inputs = [element_of(value.type) for value in op.operands]
        self.outputs = [element_of(value.type) for value in op.results]

    def rewrite(self) -> None:
        op = self.op
        if op.name == "scf.for":
            return self._count_unsigned() if "unsignedCmp" in op.attributes else None
        if op.name.startswith(("scf.", "func.")) or op.name in _UNCHANGED:
            return None
        if op.name in ("memref.load", "memref.store"):
            return self._convert_at_buffer()
        if op.name == "memref.atomic_rmw" and op.attributes["kind"].bare in _PICKING_ATOMICS:
            return None
        formula = _FORMULAS.get(op.name)
        if formula is None and (op.name in _ELEMENTWISE or op.name.startswith(("arith.", "math."))):
            formula = Site.computed
        if formula is None:
            culprit = next(each for each in (*self.inputs, *self.outputs) if each in self.narrow)
            raise op.error(f"uses '{culprit}', which the target lacks, and cannot do without it")
        b = Builder.before_op(op)
        results = formula(self, *[Expression(b, value, "arith") for value in op.operands])
        for old, new in zip(op.results, results, strict=True):
            old.replace_all_uses_with(new.value)
        return op.erase()

    def fit(self, x: Expression, number: Type) -> Expression:
        return fitted(x, number) if number in self.narrow else x

    def unsigned(self, x: Expression, number: Type) -> Expression:
        return (zero_extended(x, number) if number in self.narrow else x).unsigned

    def computed(self, *operands: Expression) -> list[Expression]:
        """The op itself in 32 bits, which rounds twice without harm: they are over twice enough."""
        if self.op.name in _UNSIGNED:
            operands = tuple(map(self.unsigned, operands, self.inputs))
        copy = self.op.clone()
        copy.set_operands([each.value for each in operands])
        if "overflowFlags" in copy.attributes:
            copy.attributes["overflowFlags"] = copy.signature.defaults["overflowFlags"]
        operands[0].builder.insert(copy)
        return list(map(self.fit, map(operands[0].of, copy.results), self.outputs))

    def _convert_at_buffer(self) -> None:
        """A target may store numbers that it cannot compute with."""
        op, is_load = self.op, bool(self.op.results)
        buffer = op.operands[0 if is_load else 1].type
        assert isinstance(buffer, MemRefType)
        if (number := element_of(buffer.element)) not in self.narrow:
            return
        if is_load:
            copy = op.clone()
            copy.result.type = buffer.element
            stored = Expression(b := Builder.before_op(op), b(copy), "arith")
            op.result.replace_all_uses_with(stored.to(holder_of(number)).value)
            op.erase()
        else:
            stored = Expression(Builder.before_op(op), op.operands[0], "arith").to(number)
            op.set_operands([stored.value, *op.operands[1:]])

    def _count_unsigned(self) -> None:
        loop, number = self.op, self.inputs[0]
        if number in self.narrow:
            b, body = Builder.before_op(loop), loop.regions[0].entry
            range_ = [zero_extended(Expression(b, v, "arith"), number) for v in loop.operands[:3]]
            loop.set_operands([*(each.value for each in range_), *loop.operands[3:]])
            body.arguments[0], old = Value(i32, body), body.arguments[0]
            count = Expression(Builder(body, body.first, loop), body.arguments[0], "arith")
            old.replace_all_uses_with(fitted(count, number).value)


_Formula = Callable[..., Sequence[Expression]]


def _cast(*, signed: bool) -> _Formula:
    def formula(site: Site, x: Expression) -> list[Expression]:
        (source,), (result,) = site.inputs, site.outputs
        if not signed and not x.is_float:
            x = site.unsigned(x, source)
        if result in site.narrow and isinstance(result, FloatType):
            # An integer that an `f32` cannot hold overflows an `f16` either way.
            is_safe = not x.is_float and (result is f16 or bit_width(source) <= 16)
            single = x.to(f32, signed=signed) if is_safe else rounded_to_odd(x, signed=signed)
            return [fitted(single, result)]
        return [site.fit(x.to(element_of(site.op.result.type), signed=signed), result)]

    return formula


def _bitcast(site: Site, x: Expression) -> list[Expression]:
    (source,), (result,) = site.inputs, site.outputs
    if source is result:
        return [x]
    bits = to_bits(x.to(f32), source) if x.is_float else x.to(i32)
    new = from_bits(bits, result) if isinstance(result, FloatType) else bits
    return [new.to(element_of(site.op.result.type))]


def _halves(site: Site, x: Expression, y: Expression) -> list[Expression]:
    number = site.inputs[0]
    if site.op.name == "arith.mului_extended":
        x, y = zero_extended(x, number), zero_extended(y, number)
    product = x * y
    return [fitted(product, number), fitted(product >> bit_width(number), number)]


def _sum_and_carry(site: Site, x: Expression, y: Expression) -> list[Expression]:
    total = fitted(x + y, site.inputs[0])
    return [total, total.unsigned < x]


def _leading_zeros(site: Site, x: Expression) -> list[Expression]:
    number = site.inputs[0]
    return [zero_extended(x, number).apply("math.ctlz") - (32 - bit_width(number))]


def _trailing_zeros(site: Site, x: Expression) -> list[Expression]:
    return [(x | 1 << bit_width(site.inputs[0])).apply("math.cttz")]


def _is_normal(site: Site, x: Expression) -> list[Expression]:
    (is_normal,) = site.computed(x)
    return [is_normal & (abs(x) >= 2.0**-14) if site.inputs[0] is f16 else is_normal]


_FORMULAS: dict[str, _Formula] = {
    **dict.fromkeys(
        _named("arith", "extsi trunci index_cast sitofp fptosi extf truncf"), _cast(signed=True)
    ),
    **dict.fromkeys(_named("arith", "extui index_castui uitofp fptoui"), _cast(signed=False)),
    "arith.bitcast": _bitcast,
    "arith.mulsi_extended": _halves,
    "arith.mului_extended": _halves,
    "arith.addui_extended": _sum_and_carry,
    "math.ctlz": _leading_zeros,
    "math.cttz": _trailing_zeros,
    "math.isnormal": _is_normal,
}
