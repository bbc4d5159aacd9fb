"""Building and rewriting IR."""

from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.constructs import If, Loop, Switch
from spvdialect.rewrite.patterns import Pattern, Rewriter, apply_patterns, pattern
from spvdialect.rewrite.rule_sets import apply_rules, rules
from spvdialect.rewrite.spirv_builder import SpirvBuilder

__all__ = [
    "Builder", "SpirvBuilder", "If", "Switch", "Loop",
    "Pattern", "Rewriter", "apply_patterns", "pattern", "apply_rules", "rules",
]  # fmt: skip
