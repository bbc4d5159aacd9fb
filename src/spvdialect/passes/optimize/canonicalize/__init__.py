"""`--canonicalize`: folds constants and branches, dissolves what is left, and drops dead code."""

from __future__ import annotations

from spvdialect.collector import collector_paused
from spvdialect.ir.core import Operation
from spvdialect.passes.optimize.canonicalize.dissolve import dissolve
from spvdialect.passes.optimize.canonicalize.folder import Folder
from spvdialect.passes.optimize.canonicalize.function import Function, functions_in
from spvdialect.passes.optimize.canonicalize.propagate import Propagation
from spvdialect.passes.optimize.canonicalize.sweep import sweep
from spvdialect.rewrite.permissions import Permissions


def canonicalize(root: Operation, max_iterations: int = 10, inexact: bool | None = None) -> None:
    """Folds constants and branches, applies the specs' rules, and removes dead code.

    Each round takes linear time, and nearly all is done in the first.
    """
    permissions: dict[Operation | None, Permissions] = {}
    with collector_paused():
        for op in functions_in(root):
            module = op.enclosing("symbol_table")
            if module not in permissions:
                permissions[module] = Permissions(module, inexact)
            for _ in range(max_iterations):
                function = Function(op)
                Propagation(function, Folder(function, permissions[module])).run()
                if function.is_pliable:
                    dissolve(function)
                function.substitute_all()
                sweep(function)
                function.restore_argument_attrs()
                if not function.changed:
                    break
