"""Lets a package offer the names in its modules without importing them while it loads.

Python locks a module before its package. So where a package imports its own modules, two threads
can each hold what the other needs, and one of them is then handed a module that is half loaded.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module


def exports_of(
    package: str, *modules: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`, for the names in its `__all__`."""
    scope = vars(sys.modules[package])

    def find(name: str) -> object:
        for module in modules if name in scope["__all__"] else ():
            members = vars(import_module(f"{package}.{module}"))
            if name in members:
                return scope.setdefault(name, members[name])
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return find, lambda: sorted({*scope, *scope["__all__"]})
