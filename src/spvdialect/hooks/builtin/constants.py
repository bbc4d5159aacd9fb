"""What expressions can ask of constant operands."""

from __future__ import annotations

from spvdialect.ir.core import Value
from spvdialect.ir.types import FloatType, IntegerType, element_of
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.lanes import constant_bits


def constant(value: Value) -> int | None:
    """The signed number in every lane of an integer constant."""
    bits, element = constant_bits(value), element_of(value.type)
    if bits is None or len(set(bits)) > 1 or isinstance(element, FloatType):
        return None
    return Bits(bits[0], element.width if isinstance(element, IntegerType) else 64).signed
