"""`spvdialect.hooks.spirv_graph`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.graph import verify_graph_outputs
from spvdialect.ir.core import Operation
from spvdialect.released.hooks.functions import function_type_of
from spvdialect.types.spirv import ArrayType, TensorArmType

__all__ = ["verify_graph", "verify_graph_outputs"]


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
