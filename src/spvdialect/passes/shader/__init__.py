"""Passes on a SPIR-V module as a shader: its interface, layouts and needs."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.passes.shader.freeze import freeze_spec_constants
    from spvdialect.passes.shader.pick import pick_entry_point
    from spvdialect.passes.shader.remap import remap_bindings
    from spvdialect.passes.shader.strip import strip_debug
    from spvdialect.passes.shader.unused_resources import remove_unused_resources
else:
    __getattr__, __dir__ = exports_of(
        __name__, "strip", "freeze", "unused_resources", "remap", "pick"
    )

__all__ = [
    "freeze_spec_constants",
    "pick_entry_point",
    "remap_bindings",
    "remove_unused_resources",
    "strip_debug",
]
