"""Writes the LLVM IR of a gang: invocations that run side by side, one to each SIMD lane."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from spvdialect.errors import Mismatch
from spvdialect.export.llvm_ir import spell_type
from spvdialect.ir.types import Type, f16
from spvdialect.types.llvm import ptr

_MAX_INSTRUCTIONS = 400_000
_MANGLED = {"float": "f32", "double": "f64"}


class Scalar(NamedTuple):
    """One number of each invocation. It is an LLVM vector if it `varies`, and has no `steps`."""

    type: str
    text: str
    varies: bool = False
    steps: tuple[int, ...] = ()
    """By how much each lane exceeds the first, where that is known. `text` is then the first."""
    multiple: int = 1
    """A power of two that is known to divide the first lane."""
    lines: tuple[int, ...] = ()
    """Besides its step, each lane has so many times the `pitch`, which does not vary."""
    pitch: str = "0"

    @property
    def is_vector(self) -> bool:
        return self.varies and not self.steps

    @property
    def first(self) -> Scalar:
        """The first lane of what is no vector."""
        return Scalar(self.type, self.text, multiple=self.multiple)

    @property
    def known(self) -> int | None:
        if self.steps:
            return None
        if self.text == "zeroinitializer":
            return 0
        return int(self.text) if self.text.lstrip("-").isdigit() else None


ALL_LANES = Scalar("i1", "true")

Gap: TypeAlias = "list[str | Gap]"


def held_type(type: Type) -> str:
    """The LLVM type of a `Scalar`; `halves` tells why an `f16` is an integer."""
    return "i16" if type is f16 else "i64" if type is ptr else spell_type(type)


def mangle(type: str) -> str:
    return _MANGLED.get(type, type)


def bits_in(type: str) -> int:
    return int(mangle(type)[1:])


def word(number: int) -> Scalar:
    return Scalar("i32", str(number))


def zero(type: str) -> Scalar:
    return Scalar(type, "zeroinitializer")


def _constants(numbers: tuple[int, ...]) -> Scalar:
    return Scalar("i32", f"<{', '.join([f'i32 {number}' for number in numbers])}>", True)


class Code:
    """`mask` tells which lanes take part in what is being written; at least one does.

    With one lane nothing varies, and no vector is written: LLVM aborts on `<1 x i1>` for AVX-512.
    """

    def __init__(self, lanes: int, line_length: int, converts_halves: bool) -> None:
        self.lanes, self.converts_halves = lanes, converts_halves
        self.line_length = line_length
        """So many lanes at a time are neighbours in the grid."""
        self.is_wide = lanes > 1
        self.mask = ALL_LANES
        self.allocas: list[str] = []
        self.prologue: list[str] = []
        self.body: Gap = []
        self.helpers: dict[str, str] = {}
        self.patterns: dict[object, int] = {}
        """The steps that helpers are written for, numbered."""
        self.loops = self.loop_depth = 0
        self.deepest_loop = 0
        self.library_calls = 0
        """How many it makes to the C library, for all lanes together."""
        self.helper_calls: list[int] = []
        """The loop depth of each. Call number N has the attributes `#N`."""
        self._count = 0

    def name(self) -> str:
        self._count += 1
        if self._count > _MAX_INSTRUCTIONS:
            raise Mismatch(f"exceeds the limit of {_MAX_INSTRUCTIONS} instructions, calls inlined")
        return f"%t{self._count}"

    def do(self, instruction: str) -> None:
        self.body.append(instruction)

    def value(self, instruction: str) -> str:
        name = self.name()
        self.body.append(f"{name} = {instruction}")
        return name

    def start(self, label: str) -> None:
        self.body.append(f"{label[1:]}:")

    def gap(self) -> Gap:
        """A place for instructions that are known only later."""
        gap: Gap = []
        self.body.append(gap)
        return gap

    @contextmanager
    def filling(self, gap: Gap) -> Iterator[None]:
        body, self.body = self.body, gap
        yield
        self.body = body

    def lines(self) -> list[str]:
        parts = ([each] if isinstance(each, str) else each for each in self.body)
        return [*self.prologue, *[str(line) for part in parts for line in part]]

    def spell(self, type: str, varies: bool = True) -> str:
        return f"<{self.lanes} x {type}>" if varies and self.is_wide else type

    def spread(self, scalar: Scalar, varies: bool = True) -> str:
        """Its text as a vector, if `varies`."""
        type, text = scalar.type, scalar.text
        if scalar.steps:
            total = _constants(scalar.steps)
            if scalar.first.known != 0:
                total = self.apply("add", scalar.first, total)
            if scalar.lines:
                skipped = self.apply("mul", Scalar(type, scalar.pitch), _constants(scalar.lines))
                total = self.apply("add", total, skipped)
            return total.text
        if scalar.varies or not (varies and self.is_wide) or text == "zeroinitializer":
            return text
        if text[0] != "%":
            return f"splat ({type} {text})"
        wide = self.spell(type)
        first = self.value(f"insertelement {wide} poison, {type} {text}, i32 0")
        picks = f"{self.spell('i32')} zeroinitializer"
        return self.value(f"shufflevector {wide} {first}, {wide} poison, {picks}")

    def without_pitch(self, x: Scalar) -> Scalar:
        return Scalar(x.type, self.spread(x), True) if x.lines else x

    def typed(self, scalar: Scalar, varies: bool = True) -> str:
        return f"{self.spell(scalar.type, varies)} {self.spread(scalar, varies)}"

    def lane_numbers(self, step: int = 1) -> Scalar:
        if not self.is_wide:
            return word(0)
        return Scalar("i32", "0", True, tuple(range(0, self.lanes * step, step)))

    def apply(self, opcode: str, *operands: Scalar, type: str = "") -> Scalar:
        """An instruction whose operands share one type."""
        first, varies = operands[0], any(each.varies for each in operands)
        texts = [self.typed(first, varies), *[self.spread(each, varies) for each in operands[1:]]]
        return Scalar(type or first.type, self.value(f"{opcode} {', '.join(texts)}"), varies)

    def intrinsic(self, name: str, *operands: Scalar, has_flag: bool = False) -> Scalar:
        type, varies = operands[0].type, any(each.varies for each in operands)
        spelled = self.spell(type, varies)
        callee = f"{spelled} @llvm.{name}.{f'v{self.lanes}' * varies}{mangle(type)}"
        parameters = [spelled] * len(operands) + ["i1"] * has_flag
        self.helpers[callee] = f"declare {callee}({', '.join(parameters)})"
        arguments = [self.typed(each, varies) for each in operands] + ["i1 false"] * has_flag
        return Scalar(type, self.value(f"call {callee}({', '.join(arguments)})"), varies)

    def ticks(self) -> Scalar:
        callee = "i64 @llvm.readcyclecounter()"
        self.helpers[callee] = f"declare {callee}"
        return Scalar("i64", self.value(f"call {callee}"))

    def call(self, type: str, helper: str, arguments: list[str], varies: bool) -> Scalar:
        call = f"call {self.spell(type, varies)} {helper}({', '.join(arguments)})"
        self.helper_calls.append(self.loop_depth)
        return Scalar(type, self.value(f"{call} #{len(self.helper_calls) - 1}"), varies)

    def compare(self, predicate: str, lhs: Scalar, rhs: Scalar) -> Scalar:
        kind = "icmp" if lhs.type[0] == "i" else "fcmp"
        return self.apply(f"{kind} {predicate}", lhs, rhs, type="i1")

    def negate(self, condition: Scalar) -> Scalar:
        return self.apply("xor", condition, Scalar("i1", "true"))

    def both(self, x: Scalar, y: Scalar) -> Scalar:
        return y if x == ALL_LANES else x if y == ALL_LANES else self.apply("and", x, y)

    def cast(self, opcode: str, operand: Scalar, type: str) -> Scalar:
        if operand.type == type:
            return operand
        source, target = self.typed(operand, operand.varies), self.spell(type, operand.varies)
        return Scalar(type, self.value(f"{opcode} {source} to {target}"), operand.varies)

    def select(self, condition: Scalar, yes: Scalar, no: Scalar) -> Scalar:
        varies = condition.varies or yes.varies or no.varies
        texts = (
            self.typed(condition, condition.varies),
            self.typed(yes, varies),
            self.typed(no, varies),
        )
        return Scalar(yes.type, self.value(f"select {', '.join(texts)}"), varies)

    def any(self, mask: Scalar) -> str:
        if not mask.varies:
            return mask.text
        bits = self.value(f"bitcast {self.typed(mask)} to i{self.lanes}")
        return self.value(f"icmp ne i{self.lanes} {bits}, 0")

    @contextmanager
    def only_for(self, mask: Scalar) -> Iterator[None]:
        """Skips what is written meanwhile if no lane takes part. A mask that does not vary
        stands for the present lanes, or for none."""
        if mask == ALL_LANES:
            yield
            return
        inside, after, outer = self.name(), self.name(), self.mask
        self.do(f"br i1 {self.any(mask)}, label {inside}, label {after}")
        self.start(inside)
        self.mask = mask if mask.varies else outer
        yield
        self.mask = outer
        self.do(f"br label {after}")
        self.start(after)

    @contextmanager
    def inside_loop(self) -> Iterator[None]:
        self.loops, self.loop_depth = self.loops + 1, self.loop_depth + 1
        self.deepest_loop = max(self.deepest_loop, self.loop_depth)
        yield
        self.loop_depth -= 1

    def slot(self, type: str, like: Scalar | None = None) -> Scalar:
        """A place that LLVM turns into a register: for any scalar, or for one that varies `like`
        another."""
        name = self.name()
        slot = Scalar(type, name, like.varies, like.steps) if like else self.per_lane(type, name)
        self.allocas.append(f"{name} = alloca {self.spell(type, slot.is_vector)}")
        self.prologue.append(f"store {self.typed(zero(type), slot.is_vector)}, ptr {name}")
        return slot

    def per_lane(self, type: str, text: str) -> Scalar:
        return Scalar(type, text, self.is_wide)

    def read(self, slot: Scalar) -> Scalar:
        type = self.spell(slot.type, slot.is_vector)
        return slot._replace(text=self.value(f"load {type}, ptr {slot.text}, align 1"))

    def write(self, slot: Scalar, value: Scalar, mask: Scalar = ALL_LANES) -> None:
        if slot.steps:
            slot, value = slot.first, value.first
        if mask != ALL_LANES:
            value = self.select(mask, value, self.read(slot))
        self.do(f"store {self.typed(value, slot.varies)}, ptr {slot.text}, align 1")
