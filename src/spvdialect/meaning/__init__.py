"""What ops mean, as their specs state it: values, rules, effects and interfaces."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.meaning.effects import (
        Effect,
        effects_of,
        is_convergent,
        is_pure,
        is_removable,
        is_speculatable,
        is_volatile,
    )
    from spvdialect.meaning.interfaces import Interface
    from spvdialect.meaning.values import evaluate
else:
    __getattr__, __dir__ = exports_of(__name__, "effects", "interfaces", "values")

__all__ = [
    "evaluate", "Interface", "Effect", "effects_of",
    "is_convergent", "is_pure", "is_removable", "is_speculatable", "is_volatile",
]  # fmt: skip
