"""`spvdialect.hooks.spirv_control_flow`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.properties import integers
from spvdialect.hooks.spirv.control_flow import (
    loop_continue,
    loop_merge,
    parse_construct,
    parse_weights,
    print_construct,
    print_weights,
    switch_merge,
    verify_exit,
    verify_in_function,
    verify_loop,
    verify_merge,
    verify_merge_hint,
    verify_selection,
)
from spvdialect.ir.attributes import ArrayAttr
from spvdialect.ir.core import Operation

__all__ = [
    "verify_in_function", "parse_weights", "print_weights", "verify_weights", "parse_construct",
    "print_construct", "verify_selection", "verify_loop", "verify_merge", "verify_merge_hint",
    "loop_merge", "loop_continue", "switch_merge", "verify_exit",
]  # fmt: skip


def verify_weights(op: Operation) -> None:
    weights = op.attributes.get("branch_weights")
    if isinstance(weights, ArrayAttr):
        if len(weights.elements) != 2:
            raise Mismatch("must have exactly two branch weights")
        if not any(integers(weights)):
            raise Mismatch("branch weights cannot both be zero")
