"""The `spirv.*` and `gpu.*` attributes, which may stand on the ops and arguments of any dialect."""

from __future__ import annotations

from collections.abc import Collection

from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, DictionaryAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.types import FloatType, IndexType, IntegerType, Type, i32

ON_OPS = frozenset({"spirv.entry_point_abi", "spirv.target_env"})
_BINDING, _DECORATIONS = "spirv.interface_var_abi", "spirv.decorations"
_ON_ARGUMENTS = (_BINDING, "spirv.decoration", _DECORATIONS)
CONTAINER_MODULE = "gpu.container_module"
_KNOWN_SIZES = ("gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size")
KEYS = ON_OPS.union(_ON_ARGUMENTS, _KNOWN_SIZES, [CONTAINER_MODULE])


def _check(key: str, attribute: Attribute, allowed: Collection[str], place: str) -> None:
    if key not in allowed:
        raise Mismatch(f"found unsupported '{key}' attribute on {place}")
    if key == _DECORATIONS:
        if not isinstance(attribute, DictionaryAttr):
            raise Mismatch(f"'{key}' must be a dictionary, but got {attribute}")
    elif not isinstance(attribute, registry.find_definition(f"#{key}")):
        raise Mismatch(f"'{key}' must be a #{key} attribute, but got {attribute}")


def check_on_op(op: Operation) -> None:
    for key, attribute in op.attributes.items():
        if key.startswith("spirv."):
            _check(key, attribute, ON_OPS, "operation")
        elif key in _KNOWN_SIZES and not _is_three_sizes(attribute):
            raise Mismatch(f"'{key}' must be an array<i32> of 3 sizes, but got {attribute}")
        elif key == CONTAINER_MODULE and attribute is unit and op.name != "builtin.module":
            raise Mismatch(f"cannot have '{key}', which is for a 'builtin.module'")


def _is_three_sizes(sizes: Attribute) -> bool:
    return isinstance(sizes, DenseArrayAttr) and sizes.element is i32 and len(sizes.values) == 3


def check_on_value(function: Operation, side: str, type: Type, attributes: DictionaryAttr) -> None:
    """For one entry of a function's `arg_attrs` or `res_attrs`. A graph binds its results too."""
    is_argument = side == "arg_attrs"
    allowed = _ON_ARGUMENTS if is_argument or "dataflow" in function.traits else ()
    for key, attribute in attributes.entries:
        if key.startswith("spirv."):
            _check(key, attribute, allowed, "an argument" if is_argument else "a result")
        is_placed = key == _BINDING and getattr(attribute, "storage_class", None) is not None
        if is_placed and not isinstance(type, IntegerType | FloatType | IndexType):
            raise Mismatch(f"'{key}' cannot specify a storage class for the non-scalar '{type}'")
