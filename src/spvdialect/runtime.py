"""All that generated code needs of spvdialect."""

from spvdialect.errors import Mismatch
from spvdialect.ir.checks import as_a
from spvdialect.meaning.bits import Bits, shift_left, shift_right
from spvdialect.meaning.effects import ANYWHERE, Effects
from spvdialect.meaning.floats import Float, float_with_bits, nearest
from spvdialect.meaning.folding import Computed, fold_like
from spvdialect.meaning.interfaces import Interface, Member
from spvdialect.meaning.lanes import Lane, Number, lane_count, reinterpret, width_of
from spvdialect.meaning.no_value import item_at, known, undefined, unknown, where_known
from spvdialect.meaning.rules import Match, Site, Tree

__all__ = [
    "Mismatch", "as_a", "item_at", "known", "undefined", "unknown", "where_known",
    "Bits", "Float", "Lane", "Number", "float_with_bits", "nearest", "reinterpret", "width_of",
    "lane_count", "shift_left", "shift_right", "Computed", "fold_like", "Match", "Site", "Tree",
    "ANYWHERE", "Effects", "Interface", "Member",
]  # fmt: skip
