"""What a `spirv.module` must declare: its version, capabilities, extensions and interfaces.

`needs_of(module)` finds what it needs, a `Choice` meets that from what a target offers, and
`interface_of` says what an entry point lists in the version that was chosen.
"""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.analysis.requirements.choice import Choice, with_implied
    from spvdialect.analysis.requirements.interface import interface_of, is_listed
    from spvdialect.analysis.requirements.need import Force, Need, Version
    from spvdialect.analysis.requirements.ops import OpNeeds, needs_of
else:
    __getattr__, __dir__ = exports_of(__name__, "need", "choice", "interface", "ops")

__all__ = [
    "Choice",
    "Force",
    "Need",
    "OpNeeds",
    "Version",
    "interface_of",
    "is_listed",
    "needs_of",
    "with_implied",
]
