"""`spvdialect.hooks.fold_composites`."""

from spvdialect.hooks.spirv.composite_folds import (
    fold_construct,
    fold_extract,
    fold_insert,
    fold_insert_dynamic,
    fold_shuffle,
)
from spvdialect_generated.builtin.folds import fold_copy, fold_extract_dynamic

__all__ = [
    "fold_copy", "fold_extract", "fold_insert", "fold_construct", "fold_extract_dynamic",
    "fold_insert_dynamic", "fold_shuffle",
]  # fmt: skip
