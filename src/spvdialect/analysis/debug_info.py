"""The extended instructions that describe a program to a debugger, and change nothing in it."""

from __future__ import annotations

from typing import TypeAlias, TypeGuard

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation

Extended: TypeAlias = spirv.ExtInstOp | spirv.GlobalExtInstOp

_SETS = ("NonSemantic.Shader.DebugInfo.", "OpenCL.DebugInfo.", "DebugInfo", "SPIRV.debug")

# The sets number their instructions alike.
INFO_NONE = 0
GLOBAL_VARIABLE = 18
SOURCE = 35
SCOPE, NO_SCOPE = 23, 24
DECLARE, VALUE = 28, 29
LINE, NO_LINE = 103, 104
FUNCTION_DEFINITION = 101
SOURCE_CONTINUED = 102
ENTRY_POINT = 107
DETAILS = frozenset({INFO_NONE, *range(2, 18), *range(19, 23), 25, 26, 27, 30, 31, 108})
"""Types, scopes, locals and expressions, which say nothing unless something refers to them."""


def is_debug_info(op: Operation) -> TypeGuard[Extended]:
    return isinstance(op, Extended) and op.set.startswith(_SETS)


def is_note(op: Operation) -> bool:
    """Debug information in a function that nothing refers to. It keeps nothing alive."""
    return type(op) is spirv.ExtInstOp and is_debug_info(op) and not op.results[0].is_used
