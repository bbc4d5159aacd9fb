"""`spvdialect.hooks.fold_casts`."""

from spvdialect_generated.builtin.folds import (
    fold_bitcast,
    fold_float_to_signed,
    fold_float_to_unsigned,
    fold_fresize,
    fold_signed_to_float,
    fold_sresize,
    fold_unsigned_to_float,
    fold_uresize,
)

__all__ = [
    "fold_sresize", "fold_uresize", "fold_fresize", "fold_signed_to_float",
    "fold_unsigned_to_float", "fold_float_to_signed", "fold_float_to_unsigned", "fold_bitcast",
]  # fmt: skip
