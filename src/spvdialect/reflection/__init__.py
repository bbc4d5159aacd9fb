"""What a shader needs from its client: the result of `spvdialect.info`."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.analysis.layout import Layout, Member
    from spvdialect.reflection.interface import info
    from spvdialect.reflection.model import Binding, EntryPoint, ShaderInfo, SpecConstant, Variable
else:
    __getattr__, __dir__ = exports_of(__name__, "interface", "model")

__all__ = [
    "Binding",
    "EntryPoint",
    "Layout",
    "Member",
    "ShaderInfo",
    "SpecConstant",
    "Variable",
    "info",
]
