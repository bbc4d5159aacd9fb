"""Builtin attributes that no shader has."""

from __future__ import annotations

import os

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, StringAttr, unit
from spvdialect.ir.strings import quote
from spvdialect.ir.types import Type


class TypedStringAttr(StringAttr):
    """`"text" : i32`."""

    type: Type

    @property
    def bare(self) -> str:
        return quote(self.value)

    def spell(self) -> str:
        return f"{self.bare} : {self.type}"


class DistinctAttr(Attribute):
    """`distinct[0]<value>`: its number tells it from others that have the same value."""

    number: int
    value: Attribute = unit

    def _settle(self) -> None:
        if not 0 <= self.number < 1 << 64:
            raise Mismatch("expected an unsigned 64-bit integer")

    @staticmethod
    def new(value: Attribute = unit) -> DistinctAttr:
        """One that equals no other."""
        return DistinctAttr(int.from_bytes(os.urandom(8)), value)

    def spell(self) -> str:
        return f"distinct[{self.number}]<{'' if self.value is unit else self.value}>"
