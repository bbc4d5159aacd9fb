"""What a shader needs from its client: the result of `spvdialect.info`."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.analysis.layout import Layout, Member
    from spvdialect.reflection.model import (
        Binding,
        EntryPoint,
        FunctionCount,
        InstructionCounts,
        Mode,
        OpcodeCount,
        ShaderInfo,
        SpecConstant,
        Variable,
    )
    from spvdialect.reflection.summary import info
else:
    __getattr__, __dir__ = exports_of(__name__, "model", "summary")

__all__ = [
    "Binding",
    "EntryPoint",
    "FunctionCount",
    "InstructionCounts",
    "Layout",
    "Member",
    "Mode",
    "OpcodeCount",
    "ShaderInfo",
    "SpecConstant",
    "Variable",
    "info",
]
