"""`convert-index-to-spirv`, by way of arith."""

from __future__ import annotations

from spvdialect.dialects import index
from spvdialect.ir.core import Operation, Value
from spvdialect.passes.lower.index import convert_index_to_arith
from spvdialect.passes.to_spirv import arith
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters

CONVERTERS = Converters()


def convert_index_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers the index dialect to SPIR-V, and arith with it."""
    convert_index_to_arith(root)
    Lowering(CONVERTERS | arith.CONVERTERS, use_64bit_index=use_64bit_index).run(root)


@CONVERTERS.on(index.SizeOfOp)
def _size_of(b: Lowering, op: Operation) -> Value:
    return b.constant(b.index.width, b.index)
