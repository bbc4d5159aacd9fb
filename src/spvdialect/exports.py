"""Lets a package offer the names in its modules without importing them while it loads.

Python locks a module before its package. So where a package imports its own modules, two threads
can each hold what the other needs, and one of them is then handed a module that is half loaded.
"""

from __future__ import annotations

import os.path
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


def released_folder(package: str) -> str:
    """For the end of a package's `__path__`: it holds the modules that have left the package."""
    return os.path.join(os.path.dirname(__file__), "released", *package.split(".")[1:])


def released_names(module: str) -> Callable[[str], object]:
    """The `__getattr__` of a module that released names have left."""

    def find(name: str) -> object:
        # `from package import module` asks here before it imports.
        folders = vars(sys.modules[module]).get("__path__", ())
        is_module = any(os.path.isfile(os.path.join(each, f"{name}.py")) for each in folders)
        if name[:1] != "_" and not is_module:
            released = import_module(module.replace(".", ".released.", 1))
            if name in released.__all__:
                return vars(sys.modules[module]).setdefault(name, getattr(released, name))
        raise AttributeError(f"module '{module}' has no attribute '{name}'")

    return find
