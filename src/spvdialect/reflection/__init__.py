"""What a shader needs from its client: the result of `spvdialect.info`."""

from spvdialect.reflection.interface import info
from spvdialect.reflection.model import (
    Binding,
    EntryPoint,
    Layout,
    Member,
    ShaderInfo,
    SpecConstant,
    Variable,
)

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
