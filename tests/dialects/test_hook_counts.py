"""The hosted dialects are specs, with few hooks, and the manual has the counts."""

from pathlib import Path

from spvdialect_codegen import hook_roots
from spvdialect_codegen.resolve import resolve
from support.mlir_verdict.samples import DIALECTS

ROOT = Path(__file__).parents[2]
# Traits that MLIR has too; it counts none of them as an op's verifier.
TRAIT_CHECKS = (".verify_parent", ".verify_implied_terminator", ".verify_symbol")


def test_few_ops_have_a_hook():
    dialects = resolve(ROOT / "opdefs", hook_roots(ROOT / "opdefs", ROOT / "generated"))
    ops = [op for dialect in dialects if dialect.name in DIALECTS for op in dialect.ops]
    syntax = sum(op.syntax_hooks is not None for op in ops)
    verify = sum(
        not all(call.function.endswith(TRAIT_CHECKS) for call in op.verifiers) for op in ops
    )
    assert syntax <= 30
    assert verify <= 60
    counts = f"Of the {len(ops)} ops, {syntax} have a syntax hook and {verify} a verify hook"
    assert counts in " ".join((ROOT / "docs/dialects.md").read_text("utf-8").split())
