"""Formulas over values, written with Python's operators."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn, TypeAlias

from spvdialect.errors import Mismatch, MisuseError
from spvdialect.ir.attributes import Attribute, number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.misuse import expect
from spvdialect.ir.types import (
    FloatType,
    IntegerType,
    Type,
    element_of,
    f32,
    i1,
    i32,
    i64,
    index,
    with_element,
)
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.operators import Operators, operators_of
from spvdialect.types.builtin_facts import bit_width, with_bools

Operand: TypeAlias = "Expression | Value | float"
_Binary: TypeAlias = Callable[["Expression", Operand], "Expression"]


def _binary(symbol: str, *, is_test: bool = False, is_swapped: bool = False) -> _Binary:
    def operator(self: Expression, other: Operand) -> Expression:
        x, y = self._paired(other, symbol)
        type = with_bools(x.type) if is_test else x.type
        return y._operate(symbol, type, x) if is_swapped else x._operate(symbol, type, y)

    return operator


def _both_ways(symbol: str) -> tuple[_Binary, _Binary]:
    return _binary(symbol), _binary(symbol, is_swapped=True)


def _is_whole(element: Type) -> bool:
    return element is not i1 and not isinstance(element, FloatType)


class Expression:
    """A value, on which each operator inserts an op of one dialect through `builder`.

    Beside it, a number takes its type and a scalar its shape. A signless integer counts as signed.
    """

    __array_ufunc__ = None  # so that a NumPy number on the left leaves the operator to us

    def __init__(self, builder: Builder, value: Value, dialect: str | Operators = "spirv") -> None:
        expect(builder, Builder, "the builder of an expression")
        expect(value, Value, "the value of an expression")
        self._hold(builder, value, operators_of(dialect))

    def _hold(self, builder: Builder, value: Value, operators: Operators) -> Expression:
        self.builder = builder
        self.value = value
        self.operators = operators
        self.type = value.type
        self.element = element = element_of(value.type)
        self.is_unsigned = element.__class__ is IntegerType and element.signed is False
        return self

    @property
    def is_float(self) -> bool:
        return isinstance(self.element, FloatType)

    @property
    def is_bool(self) -> bool:
        return self.element is i1

    @property
    def width(self) -> int:
        """Of a lane; 0 where the type does not tell."""
        return bit_width(self.type)

    @property
    def unsigned(self) -> Expression:
        """The same value. Its integers, and those worked out from it, count as unsigned."""
        view = self.of(self.value)
        view.is_unsigned = True
        return view

    def of(self, new: Operation | Value) -> Expression:
        """Another value, with the same builder and dialect. An op is inserted."""
        value = new if isinstance(new, Value) else self.builder(new)
        return object.__new__(Expression)._hold(self.builder, value, self.operators)

    def constant(self, value: float, type: Type) -> Expression:
        attribute, element = number(value, type), element_of(type)
        if isinstance(element, IntegerType) and not IntegerType(element.width).holds(int(value)):
            raise MisuseError(f"{value} does not fit '{element}'")
        kind, attributes = self.operators.op(self.operators.constant)
        return self._make(kind, (), type, {**attributes, "value": attribute})

    def like(self, other: Operand) -> Expression:
        """A number in this type, or a scalar in this shape."""
        if not isinstance(other, Expression | Value):
            return self.constant(other, self.type)
        other = self._wrapped(other)
        if other.type is self.type:
            return other
        type = with_element(self.type, other.element)
        if other.type is type or other.type is not other.element:
            return other
        if self.operators.splat is None:
            raise MisuseError(f"'{self.operators.dialect}' cannot make a '{type}' of a scalar")
        return self.operators.splat(other, type)._counted_as(other)

    def apply(
        self, kind: type[Operation] | str, *others: Operand, type: Type | None = None
    ) -> Expression:
        """Any op, with this as its first operand and, unless told, with this type."""
        op_class, attributes = self.operators.op(kind)
        operands: tuple[Value, ...] = (self.value,)
        for other in others:
            operands += (self._wrapped(other).value,)
        made = self._make(op_class, operands, type or self.type, attributes)
        return made._counted_as(self) if self.is_unsigned else made

    def choose(self, yes: Operand, no: Operand) -> Expression:
        """`yes if self else no`, lane by lane. One of them must have a type."""
        if isinstance(yes, Expression | Value):
            first, second = self._wrapped(yes)._paired(no, "choose")
        elif isinstance(no, Expression | Value):
            second, first = self._wrapped(no)._paired(yes, "choose")
        else:
            raise MisuseError("cannot choose between two numbers: give one a type, as by `like`")
        condition = self
        if first.type is not first.element or self.type is not self.element:
            first, second = self.like(first), self.like(second)
            condition = first.like(self) if self.operators.spreads_condition else self
        return condition._operate("choose", first.type, first, second)._counted_as(first)

    def to(self, element: Type, *, signed: bool | None = None) -> Expression:
        """The same number with other lanes. An integer keeps its low bits, and true is 1.

        `signed` overrides how the integer counts; with it, true is -1.
        """
        expect(element, Type, "what an expression converts to")
        if element is self.element:
            return self
        if element is not element_of(element):
            raise MisuseError(f"`to` takes the type of the lanes, not '{element}'")
        type = with_element(self.type, element)
        if self.is_bool:
            return self.choose(self.constant(-1 if signed else 1, type), 0)
        if element is i1:
            return self.to(i32, signed=signed) & 1 != 0
        if signed is None:
            is_to_unsigned = isinstance(element, IntegerType) and element.signed is False
            signed = not (self.is_unsigned or (self.is_float and is_to_unsigned))
        source = self.of(self.value)
        source.is_unsigned = not signed
        return self.of(source._converted(element, type).value)._counted_as(self)

    def bitcast(self, type: Type) -> Expression:
        """The same bits as another type."""
        return self if type is self.type else self.of(self._operate("bitcast", type).value)

    __add__, __radd__ = _both_ways("+")
    __sub__, __rsub__ = _both_ways("-")
    __mul__, __rmul__ = _both_ways("*")
    __truediv__, __rtruediv__ = _both_ways("/")
    __floordiv__, __rfloordiv__ = _both_ways("//")
    __mod__, __rmod__ = _both_ways("%")
    __and__, __rand__ = _both_ways("&")
    __or__, __ror__ = _both_ways("|")
    __xor__, __rxor__ = _both_ways("^")
    __lshift__, __rlshift__ = _both_ways("<<")
    __rshift__, __rrshift__ = _both_ways(">>")
    __lt__ = _binary("<", is_test=True)
    __le__ = _binary("<=", is_test=True)
    __gt__ = _binary(">", is_test=True)
    __ge__ = _binary(">=", is_test=True)

    def __eq__(self, other: Operand) -> Expression:  # type: ignore[override]
        return _binary("==", is_test=True)(self, other)

    def __ne__(self, other: Operand) -> Expression:  # type: ignore[override]
        return _binary("!=", is_test=True)(self, other)

    def __neg__(self) -> Expression:
        return self._operate("neg", self.type)

    def __abs__(self) -> Expression:
        return self._operate("abs", self.type)

    def __invert__(self) -> Expression:
        return self._operate("~", self.type)

    def __bool__(self) -> NoReturn:
        raise MisuseError(
            "an expression has no truth value while it is built: use `&`, `|`, `~` and `choose`"
        )

    def __repr__(self) -> str:
        return f"<expression: {self.type}>"

    def _wrapped(self, other: Operand) -> Expression:
        if isinstance(other, Expression):
            return other
        return self.of(other) if isinstance(other, Value) else self.constant(other, self.type)

    def _counted_as(self, model: Expression) -> Expression:
        """Being unsigned passes only from integer to integer, and yields to a type's own sign."""
        passes = model.is_unsigned and _is_whole(model.element) and _is_whole(self.element)
        return self.unsigned if passes and not getattr(self.element, "signed", None) else self

    def _paired(self, other: Operand, symbol: str) -> tuple[Expression, Expression]:
        """Both in one type; unsigned if either is."""
        y = self._wrapped(other)
        if y.type is self.type and y.is_unsigned == self.is_unsigned:
            return self, y
        if y.element is not self.element or not (
            y.type is self.type or self.element in (self.type, y.type)
        ):
            raise MisuseError(f"'{symbol}' needs like types, but has '{self.type}' and '{y.type}'")
        x, y = y.like(self), self.like(y)
        return x._counted_as(y), y._counted_as(x)

    def _converted(self, element: Type, type: Type) -> Expression:
        is_to_float = isinstance(element, FloatType)
        if index in (element, self.element):
            if self.is_float or is_to_float:
                return self._converted(i64, with_element(type, i64))._converted(element, type)
            return self._operate("index_cast", type)
        if isinstance(element, IntegerType) and element.signed and self.is_unsigned:
            return self.to(IntegerType(element.width), signed=False).bitcast(type)
        if self.is_float and not is_to_float:
            whole = self._operate("to_unsigned" if self.is_unsigned else "to_signed", type)
            return whole.unsigned if self.is_unsigned else whole
        if is_to_float and not self.is_float:
            return self._operate("to_float", type)
        if growth := bit_width(element) - self.width:
            return self._operate("widen" if growth > 0 else "narrow", type)
        return self.to(f32).to(element) if is_to_float else self.bitcast(type)

    def _operate(self, symbol: str, type: Type, *others: Expression) -> Expression:
        row = self.operators.rows[symbol]
        whole = (self.is_unsigned and row.unsigned) or row.integer
        meaning = row.float if self.is_float else row.boolean if self.is_bool else whole
        if meaning is None:
            raise MisuseError(f"'{self.operators.dialect}' has no '{symbol}' for '{self.type}'")
        if isinstance(meaning, str):
            return self.apply(meaning, *others, type=type)
        return meaning(self, *others)

    def _make(
        self,
        kind: type[Operation],
        operands: tuple[Value, ...],
        type: Type,
        attributes: dict[str, Attribute],
    ) -> Expression:
        op = kind.create(operands, (type,), attributes)
        try:
            op.verify_self()
        except Mismatch as mismatch:
            op.discard()
            raise MisuseError(f"'{op.name}' op {mismatch}") from None
        return self.of(self.builder.insert(op).results[0])
