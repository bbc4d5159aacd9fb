"""What generated rules are made of, and how those for an op are found."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from spvdialect.errors import Mismatch, MisuseError
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import FloatType, IntegerType, Type, element_of, i32, i64, index
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.floats import Float
from spvdialect.meaning.lanes import (
    Lane,
    Number,
    bits_in,
    constant_in,
    constant_of,
    fitted,
    has_lanes,
    lane_with_bits,
)
from spvdialect.meaning.no_value import Unknown
from spvdialect.meaning.values import lane_type

CANONICALIZE = "canonicalize"
"""The set that a file's `rules` belong to."""


class Match(NamedTuple):
    """A rule whose left side fits. `rule(site, *bound)` tests its condition and gives its right."""

    rule: Callable[..., Value | None]
    bound: tuple[object, ...]
    inner: tuple[Operation, ...] = ()
    """The ops of the left side other than the root."""
    is_exact: bool = True


Tree: TypeAlias = Callable[[Any, "Site"], Iterator[Match]]
"""The decision tree of one op: it yields the rules that fit, those that make no op first."""


def check_rule_set(name: str) -> None:
    if name not in registry.rule_set_names():
        registry.load_entry_points()
    if name not in (names := registry.rule_set_names()):
        raise MisuseError(
            f"no set of rules is called '{name}'; there are {', '.join(sorted(names))}"
        )


def matches(site: Site, rule_set: str) -> Iterator[Match]:
    for tree in registry.find_rules(rule_set, site.op.name):
        yield from tree(site.op, site)


class Site:
    """An op as rules see it. What they make waits here, in no block, until it is accepted.

    A conversion gives the `operands` and the result's `type` that it has converted.
    """

    index_type: Type = i64

    def __init__(
        self, op: Operation, operands: Sequence[Value] | None = None, type: Type | None = None
    ) -> None:
        self.op = op
        self.operands: Sequence[Value] = op.operands if operands is None else operands
        self.type = type or op.results[0].type
        self.made: list[Operation] = []
        self.constants: dict[Value, Attribute] = {}
        """Stand-ins, for which whoever accepts the rule finds constant ops."""

    # What the left side asks.

    def lane(self, value: Value) -> Lane | None:
        """The number in every lane of a constant."""
        constant = constant_in(value)
        return None if constant is None else _only_lane(constant, value.type, self.index_type)

    def bits(self, value: Value) -> Bits | None:
        lane = self.lane(value)
        return lane if isinstance(lane, Bits) else None

    def float(self, value: Value) -> Float | None:
        lane = self.lane(value)
        return lane if isinstance(lane, Float) else None

    def equals(self, value: Value, number: Number) -> bool:
        """Whether every lane is that number, to the bit."""
        constant = constant_in(value)
        # With its spelling, since 0.0 and -0.0 are one key.
        return bool(constant and _is(constant, value.type, self.index_type, number, repr(number)))

    # What the right side asks.

    def make(self, op: Operation) -> Value:
        self.made.append(op)
        op.verify_self()
        return op.results[0]

    def constant(self, number: Number, type: Type | None = None) -> Value:
        """Without a type, a scalar of the lane's own."""
        type = type or _own_type(number)
        if not has_lanes(type):
            raise Unknown
        lane = fitted(number, lane_type(type, self.index_type))
        if element_of(type) is index and not fits_any_index(lane):
            raise Unknown
        return self.stand_in(lane, type)

    def stand_in(self, lane: Lane, type: Type) -> Value:
        value = Value(type, self.op)
        self.constants[value] = constant_of([lane.bits.unsigned], type)
        return value

    def attempt(self, match: Match) -> Value | None:
        """What may replace the op's result, if the rule applies."""
        self.abandon()
        try:
            value = match.rule(self, *match.bound)
        except (ArithmeticError, Mismatch):
            value = None
        if value is None or value.type is not self.type:
            self.abandon()
            return None
        return value

    def abandon(self) -> None:
        while self.made:
            self.made.pop().discard()
        self.constants.clear()


def _only_lane(constant: Attribute, type: Type, index_type: Type) -> Lane | None:
    bits = bits_in(constant, type)
    if bits is None or any(each != bits[0] for each in bits):
        return None
    lane = lane_with_bits(bits[0], lane_type(type, index_type))
    return None if element_of(type) is index and not fits_any_index(lane) else lane


@memoized
def _is(constant: Attribute, type: Type, index_type: Type, number: Number, _: str) -> bool:
    lane = _only_lane(constant, type, index_type)
    exact = None if lane is None else literal_lane(number, lane_type(type, index_type))
    return lane is not None and exact is not None and lane.bits == exact.bits


def literal_lane(number: Number, type: Type) -> Lane | None:
    """A number of a rule's left side as a lane, unless the type cannot hold it."""
    if isinstance(type, IntegerType):
        is_held = isinstance(number, int) and IntegerType(type.width).holds(number)
        return fitted(number, type) if is_held else None
    return fitted(number, type) if isinstance(type, FloatType) else None


def _own_type(number: Number) -> Type:
    if isinstance(number, Float):
        return number.type
    return IntegerType(number.width) if isinstance(number, Bits) else i32


def fits_any_index(lane: Lane) -> bool:
    """The lowering decides how wide an index is, so rules see only what 32 bits hold too."""
    return -(2**31) <= lane.bits.signed < 2**31
