"""What differs between two modules: the result of `spvdialect.diff`."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.compare.changes import diff
    from spvdialect.compare.model import Change, Difference
else:
    __getattr__, __dir__ = exports_of(__name__, "changes", "model")

__all__ = ["Change", "Difference", "diff"]
