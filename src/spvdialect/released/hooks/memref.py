"""`spvdialect.hooks.memref`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.memref.memory import own_name
from spvdialect.ir.core import Operation
from spvdialect.ir.types import DYNAMIC, FloatType, MemRefType, Type

__all__ = [
    "own_name", "verify_allocation", "verify_indices", "verify_atomic_kind",
    "verify_has_dimensions",
]  # fmt: skip


def _shape(type: Type) -> tuple[int, ...]:
    return tuple(type.shape) if isinstance(type, MemRefType) else ()


def verify_allocation(op: Operation) -> None:
    sizes, symbols = op.segments
    if sizes != _shape(op.results[0].type).count(DYNAMIC):
        raise Mismatch("dimension operand count does not equal memref dynamic dimension count")
    if symbols:
        raise Mismatch(
            f"symbol operand count does not equal memref symbol count: expected 0, got {symbols}"
        )


def verify_indices(op: Operation) -> None:
    """The memref comes first or after a value, and all that follows it is an index."""
    at = int(len(op.operands) > 1 and isinstance(op.operands[1].type, MemRefType))
    rank, count = len(_shape(op.operands[at].type)), len(op.operands) - at - 1
    if rank != count:
        raise Mismatch(
            f"incorrect number of indices for {own_name(op)}, expected {rank} but got {count}"
        )


def verify_atomic_kind(op: Operation) -> None:
    kind, is_float = op.attributes["kind"].bare, isinstance(op.operands[0].type, FloatType)
    if kind != "assign" and kind.endswith("f") != is_float:
        wanted = "an integer" if is_float else "a floating-point"
        raise Mismatch(f"with kind '{kind}' expects {wanted} type")


def verify_has_dimensions(op: Operation) -> None:
    if not _shape(op.operands[0].type):
        raise Mismatch(f"operand #0 must have a dimension, but got '{op.operands[0].type}'")
