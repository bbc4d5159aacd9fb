"""The attribute of the complex dialect."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, FloatAttr
from spvdialect.ir.types import ComplexType, FloatType, f64

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser


class NumberAttr(Attribute):
    """`#complex.number<:f32 1.0, 2.0> : complex<f32>`."""

    real: FloatAttr
    imag: FloatAttr

    def _settle(self) -> None:
        if self.real.type is not self.imag.type:
            raise Mismatch("both parts of a complex number must have one type")

    @property
    def type(self) -> ComplexType:
        return ComplexType(self.real.type)

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        p.expect(":")
        if not isinstance(type := p.type(), FloatType):
            raise Mismatch(f"the parts of a complex number are floats, not '{type}'")
        real = _parse_part(p, type)
        p.expect(",")
        imag = _parse_part(p, type)
        p.expect(">")
        if p.accept(":"):  # which says nothing new
            p.type()
        return cls(real, imag)

    def spell(self) -> str:
        parts = ", ".join(map(_spell_part, (self.real, self.imag)))
        return f"#complex.number<:{self.real.type} {parts}> : {self.type}"


def _parse_part(p: Parser, type: FloatType) -> FloatAttr:
    """MLIR reads a double here, whatever the type."""
    double = p.number(f64)
    assert isinstance(double, FloatAttr)
    return FloatAttr.of(double.value, type)


def _spell_part(part: FloatAttr) -> str:
    return part.bare if "." in part.bare else FloatAttr.of(part.value, f64).bare
