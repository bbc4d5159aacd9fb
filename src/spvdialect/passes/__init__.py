"""Passes by name. A pass is a function that changes the op it is given, or raises an Error."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.passes.manager import PassManager
    from spvdialect.passes.registry import register_pass
else:
    __getattr__, __dir__ = exports_of(__name__, "manager", "registry")

__all__ = ["PassManager", "register_pass"]
