"""Which arguments of a kernel lead it to memory that their types do not describe.

`memref.reinterpret_cast` may reach all of an allocation, as it does from the `memref<f32>` that
`memref.extract_strided_metadata` gives.
"""

from __future__ import annotations

from spvdialect.dialects import func, memref, scf
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import MemRefType
from spvdialect.passes.lower.views.choices import is_memref
from spvdialect.passes.lower.views.view import VIEW_OPS


def is_open_ended(argument: Value) -> bool:
    """Whether its buffer may go on past it. One with dimensions and no layout is all its buffer."""
    type = argument.type
    is_part = isinstance(type, MemRefType) and (type.layout is not None or type.rank == 0)
    return is_part and may_be_reinterpreted(argument)


def may_be_reinterpreted(argument: Value) -> bool:
    views = [argument]
    for view in views:
        for user in view.users:
            if isinstance(user, memref.ReinterpretCastOp):
                return True
            if isinstance(user, VIEW_OPS):
                views.append(user.results[0])
            elif _passes_on(user):
                module = user.enclosing("symbol_table")
                return module is None or any(module.walk(memref.ReinterpretCastOp))
    return False


def _passes_on(op: Operation) -> bool:
    """To a place that is not followed."""
    is_call = isinstance(op, func.CallOp | func.CallIndirectOp)
    is_flow = is_call or "terminator" in op.traits or isinstance(op, scf.WhileOp)
    return is_flow or any(map(is_memref, op.results))
