"""Passes by name. A pass is a function that changes the op it is given, or raises an Error."""

from spvdialect.passes.manager import PassManager
from spvdialect.passes.registry import register_pass

__all__ = ["PassManager", "register_pass"]
