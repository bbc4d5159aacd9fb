"""The passes that have names. A built-in one is imported when it is first run."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

from spvdialect.errors import Error, MisuseError
from spvdialect.ir.registry import load_entry_points

Pass = Callable[..., None]
"""Takes the op to change, then its options as keyword arguments."""

P = TypeVar("P", bound=Pass)

_BUILT_IN: dict[str, str] = {
    # name: "module:function", below spvdialect.passes
    "canonicalize": "optimize.canonicalize:canonicalize",
    "cse": "optimize.cse:eliminate_common_subexpressions",
    "symbol-dce": "optimize.symbol_dce:eliminate_dead_symbols",
    "optimize": "optimize.pipeline:optimize",
    "inline": "optimize.inline:inline_calls",
    "sroa": "optimize.split:split_variables",
    "mem2reg": "optimize.promote:promote_variables",
    "sccp": "optimize.sccp:propagate_constants",
    "remove-dead-values": "optimize.dead_values:remove_dead_values",
    "remove-dead-stores": "optimize.dead_stores:remove_dead_stores",
    "unroll-loops": "optimize.unroll:unroll_loops",
    "flatten-choices": "optimize.selects:flatten_choices",
    "spirv-localize-globals": "optimize.localize:localize_globals",
    "spirv-defer-outputs": "optimize.outputs:defer_outputs",
    "spirv-split-joins": "optimize.split_joins:split_joins",
    "spirv-forward-copies": "optimize.copies:forward_copies",
    "spirv-widen-loads": "optimize.wide_loads:widen_loads",
    "spirv-simplify-lanes": "optimize.lanes:simplify_lanes",
    "spirv-simplify-inserts": "optimize.inserts:simplify_inserts",
    "spirv-unwrap": "optimize.wrappers:unwrap_constructs",
    "spirv-merge-blocks": "optimize.merge_blocks:merge_blocks",
    "spirv-tidy-debug-info": "optimize.notes:tidy_debug_info",
    "loop-invariant-code-motion": "optimize.hoist:hoist_loop_invariants",
    "spirv-rewrite-inserts": "optimize.rewrite_inserts:rewrite_inserts",
    "lift-cf-to-scf": "lower.control_flow:lift_cf_to_scf",
    "lower-affine": "lower.affine:lower_affine",
    "convert-complex-to-standard": "lower.complex:convert_complex_to_standard",
    "gpu-lower-reductions": "lower.reductions:lower_group_reductions",
    "convert-vector-to-scf": "lower.vectors:lower_vectors",
    "flatten-memref": "lower.views:flatten_memrefs",
    "gpu-kernel-outlining": "lower.outlining:outline_kernels",
    "convert-arith-to-spirv": "to_spirv.arith:convert_arith_to_spirv",
    "convert-func-to-spirv": "to_spirv.func:convert_func_to_spirv",
    "convert-gpu-to-spirv": "to_spirv.gpu:convert_gpu_to_spirv",
    "convert-index-to-spirv": "to_spirv.index:convert_index_to_spirv",
    "convert-ub-to-spirv": "to_spirv.ub:convert_ub_to_spirv",
    "convert-math-to-spirv": "to_spirv.math:convert_math_to_spirv",
    "convert-memref-to-spirv": "to_spirv.memref:convert_memref_to_spirv",
    "convert-scf-to-spirv": "to_spirv.scf:convert_scf_to_spirv",
    "convert-spirv-to-llvm": "to_llvm:convert_spirv_to_llvm",
    "map-memref-spirv-storage-class": "to_spirv.memory_spaces:map_memref_spirv_storage_class",
    "spirv-lower-abi-attrs": "shader.abi:lower_abi_attrs",
    "spirv-update-vce": "shader.vce:update_vce",
    "strip-debug": "shader.strip:strip_debug",
    "strip-debuginfo": "shader.strip:strip_debug",
    "freeze-spec-constants": "shader.freeze:freeze_spec_constants",
    "remove-unused-resources": "shader.unused_resources:remove_unused_resources",
    "remap-bindings": "shader.remap:remap_bindings",
    "pick-entry-point": "shader.pick:pick_entry_point",
    "reconcile-unrealized-casts": "optimize.casts:reconcile_unrealized_casts",
}
_registered: dict[str, Pass] = {}


def register_pass(name: str) -> Callable[[P], P]:
    """A decorator that makes a function available as `--NAME` and in pipelines."""
    if not isinstance(name, str):
        raise MisuseError('a pass needs a name, as in `@register_pass("my-pass")`')

    def register(function: P) -> P:
        _registered[name] = function
        return function

    return register


def pass_names() -> list[str]:
    return sorted({*_BUILT_IN, *_registered})


def is_users(name: str) -> bool:
    return name in _registered


def is_pass(name: str) -> bool:
    return name in _BUILT_IN or name in _registered or (load_entry_points() and name in _registered)


def find_pass(name: str) -> Pass:
    if not is_pass(name):
        raise Error(f"'{name}' does not refer to a registered pass")
    if name in _registered:
        return _registered[name]
    module, _, function = _BUILT_IN[name].partition(":")
    found: Pass = getattr(import_module(f"spvdialect.passes.{module}"), function)
    return found
