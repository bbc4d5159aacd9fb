"""Writes the operands of one instruction. Generated encoders call these methods."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from spvdialect.binary.reader import SIGNED_IDS
from spvdialect.binary.words import WORD, pack_number, pack_string, to_word, unsigned_word
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr, StringAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import IntegerType, Type, i32, si32


def _literal_words(attribute: Attribute) -> list[int]:
    if isinstance(attribute, IntegerAttr):
        value, type = attribute.value, attribute.type
        if 0 <= value <= WORD:
            return [value]
        if value < 0 and isinstance(type, IntegerType) and type.width <= 32:
            return [to_word(value) if type.signed else attribute.bits]
        return [unsigned_word(value)]
    if isinstance(attribute, Enum):
        return [unsigned_word(attribute.value)]
    if isinstance(attribute, StringAttr):
        return pack_string(attribute.value)
    raise Mismatch(f"cannot write {attribute} as a literal")


@memoized
def _array_words(array: ArrayAttr) -> list[int]:
    return [word for part in array.elements for word in _literal_words(part)]


class Writer:
    """Where a method takes an attribute, None is an optional one that is absent."""

    ids: Mapping[Value, int]
    targets: Iterator[int]

    def static(self, attribute: Attribute) -> int:
        """The id of the constant, string, type or symbol that an attribute stands for."""
        raise NotImplementedError

    def label(self) -> int:
        return next(self.targets)

    def labels(self) -> list[int]:
        return list(self.targets)

    def number(self, bits: int, type: Type) -> list[int]:
        return pack_number(bits, type)

    def literals(self, attribute: Attribute | None) -> list[int]:
        if isinstance(attribute, ArrayAttr):
            return [*_array_words(attribute)]
        return [] if attribute is None else _literal_words(attribute)

    def static_id(self, attribute: Attribute | None) -> list[int]:
        return [] if attribute is None else [self.static(attribute)]

    def statics(self, attribute: Attribute | None) -> list[int]:
        return list(map(self.static, attribute)) if isinstance(attribute, ArrayAttr) else []

    def constant(self, op: Operation, key: str) -> list[int]:
        """An enum, as the id of a constant."""
        enum, signed = op.attributes.get(key), op.attributes.get(SIGNED_IDS)
        if not isinstance(enum, Enum):
            return []
        is_signed = isinstance(signed, ArrayAttr) and StringAttr(key) in signed.elements
        return [self.static(IntegerAttr(unsigned_word(enum.value), si32 if is_signed else i32))]

    def parameterized(
        self, op: Operation, key: str, literal_key: str | None, ids: Iterator[Value]
    ) -> list[int]:
        """An enum, then the literal and the ids that its value calls for."""
        enum = op.attributes.get(key)
        if not isinstance(enum, Enum):
            return []
        words = [unsigned_word(enum.value)]
        for parameter in enum.parameters:
            if parameter == "id":
                words.append(self.ids[next(ids)])
            else:
                words += self.literals(op.attributes[literal_key or key])
        return words
