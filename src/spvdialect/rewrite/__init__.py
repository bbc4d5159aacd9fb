"""Building and rewriting IR."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.rewrite.blocks import (
        add_block_argument,
        merge_blocks,
        remove_block_arguments,
        split_block,
    )
    from spvdialect.rewrite.builder import Builder
    from spvdialect.rewrite.constructs import If, Loop, Switch
    from spvdialect.rewrite.conversion import Conversion, Converters, Decline, TypeConverter
    from spvdialect.rewrite.expression import Expression
    from spvdialect.rewrite.inlining import inline_call, inline_region, why_not_inline
    from spvdialect.rewrite.operators import Operators
    from spvdialect.rewrite.patterns import Pattern, Rewriter, apply_patterns, pattern
    from spvdialect.rewrite.renaming import rename_symbol, rename_symbols
    from spvdialect.rewrite.results import add_loop_value, add_result, remove_results
    from spvdialect.rewrite.rule_sets import apply_rules, rules
    from spvdialect.rewrite.spirv_builder import SpirvBuilder
else:
    __getattr__, __dir__ = exports_of(
        __name__, "builder", "constructs", "patterns", "renaming", "rule_sets", "spirv_builder",
        "blocks", "inlining", "results", "expression", "conversion",
    )  # fmt: skip

__all__ = [
    "Builder", "SpirvBuilder", "If", "Switch", "Loop",
    "Pattern", "Rewriter", "apply_patterns", "pattern", "apply_rules", "rules",
    "rename_symbol", "rename_symbols", "inline_call", "inline_region", "why_not_inline",
    "split_block", "merge_blocks", "add_block_argument", "remove_block_arguments",
    "add_result", "add_loop_value", "remove_results",
    "Expression", "Operators", "Conversion", "Converters", "Decline", "TypeConverter",
]  # fmt: skip
