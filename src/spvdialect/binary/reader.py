"""Reads the operands of one instruction. Generated decoders call these methods."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from operator import length_hint
from typing import TypeVar

from spvdialect.binary.words import unpack_number, unpack_string
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr, StringAttr, unit
from spvdialect.ir.core import Block, Edge, Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import Type, i32, none, si32

E = TypeVar("E", bound=Enum)

TOO_FEW = "has too few operands"
TOO_MANY = "has too many operands"

SIGNED_IDS = "signed_ids"
"""Lists the enum attributes of an op whose constants have a signed type in the binary."""


class NeedsOperands(Exception):
    """An id that the op keeps as an enum attribute is no plain constant."""


class Reader:
    """`words` is what is left of the instruction; reading past its end raises StopIteration."""

    words: Iterator[int]
    value_of: Mapping[int, Value]
    targets: Iterator[Edge]
    is_repeatable = True
    """Whether the words of the instruction being read tell all about its op."""

    def static_of(self, id: int) -> Attribute:
        """The attribute that stands for a constant, string, type or symbol of the module."""
        raise NotImplementedError

    def number_of(self, id: int) -> IntegerAttr | None:
        """The value of a plain integer constant."""
        raise NotImplementedError

    def has_more(self) -> bool:
        return length_hint(self.words) > 0

    def value(self) -> Value:
        return self.value_of[next(self.words)]

    def optional_value(self) -> list[Value]:
        return [self.value()] if self.has_more() else []

    def values(self) -> list[Value]:
        value_of = self.value_of
        return [value_of[id] for id in self.words]

    def edge(self) -> Edge:
        next(self.words)
        return next(self.targets)

    def edges(self) -> list[Edge]:
        return [next(self.targets) for _ in self.words]

    def number(self, type: Type) -> int:
        return unpack_number(self.words, type)

    def literal(self) -> IntegerAttr:
        return IntegerAttr(next(self.words), i32)

    def literals(self) -> ArrayAttr:
        return ArrayAttr(tuple([IntegerAttr(word, i32) for word in self.words]))

    def string(self) -> StringAttr:
        return StringAttr(unpack_string(self.words))

    def static(self) -> Attribute:
        return self.static_of(next(self.words))

    def statics(self) -> ArrayAttr:
        return ArrayAttr(tuple([self.static_of(id) for id in self.words]))

    def enum(self, kind: type[E]) -> E:
        return kind(next(self.words))

    def constant(self, kind: type[Enum], attributes: dict[str, Attribute], key: str) -> None:
        """An enum that is given as the id of a constant."""
        number = self.number_of(next(self.words))
        if number is None or number.type not in (i32, si32):
            raise NeedsOperands
        try:
            attributes[key] = kind(number.bits)
        except Mismatch:
            raise NeedsOperands from None
        if number.type is si32:
            signed = attributes.get(SIGNED_IDS)
            earlier = signed.elements if isinstance(signed, ArrayAttr) else ()
            attributes[SIGNED_IDS] = ArrayAttr((*earlier, StringAttr(key)))

    def parameterized(
        self,
        kind: type[Enum],
        attributes: dict[str, Attribute],
        key: str,
        literal_key: str | None,
        ids: list[Value],
    ) -> None:
        """An enum, then the literal and the ids that its value calls for."""
        enum = attributes[key] = self.enum(kind)
        for parameter in enum.parameters:
            if parameter == "id":
                ids.append(self.value())
            elif literal_key is None or literal_key in attributes:
                raise Mismatch(f"has more literals after {kind.__name__} than its op can hold")
            else:
                attributes[literal_key] = self.literal()

    @staticmethod
    def unless_void(result_types: Sequence[Type]) -> Sequence[Type]:
        return () if none in result_types else result_types


class _IdFinder(Reader):
    """Runs an op's decoder only to learn which of the words are ids."""

    def __init__(self, words: list[int]) -> None:
        self.words = iter(words)
        self.kinds = ["l"] * len(words)

    def _id(self) -> None:
        next(self.words)
        self.kinds[-1 - length_hint(self.words)] = "i"

    def value(self) -> Value:
        self._id()
        return Value(none, Block())

    def values(self) -> list[Value]:
        return [self.value() for _ in range(length_hint(self.words))]

    def static(self) -> Attribute:
        self._id()
        return unit

    def statics(self) -> ArrayAttr:
        return ArrayAttr((unit,) * len(self.values()))

    def constant(self, kind: type[Enum], attributes: dict[str, Attribute], key: str) -> None:
        self._id()


def word_kinds(kind: type[Operation], words: list[int], result_types: Sequence[Type]) -> list[str]:
    """For each word of an instruction, `i` for an id and `l` for a literal."""
    finder = _IdFinder(words)
    try:
        with suppress(NeedsOperands):  # the op may need an operand that the instruction leaves out
            kind.decode(finder, result_types)
    except StopIteration:
        raise Mismatch(TOO_FEW) from None
    if finder.has_more():
        raise Mismatch(TOO_MANY)
    return finder.kinds
