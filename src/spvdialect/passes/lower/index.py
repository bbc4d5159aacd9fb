"""The index dialect in terms of arith. `index.sizeof` stays: only the target knows it."""

from __future__ import annotations

from spvdialect.dialects import arith, index
from spvdialect.ir.core import Operation
from spvdialect.rewrite.conversion import Conversion, Converters

_CONVERTERS = Converters.from_rules("index-to-arith")


def convert_index_to_arith(root: Operation) -> None:
    conversion = Conversion(_CONVERTERS)
    conversion.run(root)
    for op, reason in conversion.declined:
        raise op.error(reason)


@_CONVERTERS.on(index.ConstantOp, index.BoolConstantOp)
def _constant(b: Conversion, op: Operation) -> Operation:
    return arith.ConstantOp(op.attributes["value"])
