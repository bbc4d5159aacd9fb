"""The rules of Arm's dataflow graphs."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.functions import verify_return
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.types.spirv import ArrayType, TensorArmType


def verify_graph(op: Operation) -> None:
    signature = function_type_of(op)
    if not signature.results:
        raise Mismatch("there should be at least one result")
    for noun, types in (("argument", signature.inputs), ("result", signature.results)):
        for number, type in enumerate(types):
            tensor = type.element if isinstance(type, ArrayType) else type
            if not isinstance(tensor, TensorArmType):
                raise Mismatch(
                    f"type of {noun} #{number} must be a TensorArmType, but got '{type}'"
                )


def verify_graph_outputs(op: Operation) -> None:
    if op.operands or not any("sets_output" in other.traits for other in op.parent or ()):
        verify_return(op)
