"""`spvdialect.hooks.spirv_types`."""

from spvdialect.types.spirv_facts import (
    any_sign,
    as_pointer,
    bool_like,
    component_count,
    component_of,
    first_member,
    is_composite,
    is_cooperative_matrix,
    is_spirv_type,
    is_vector,
    pair_struct,
    part_count,
    part_type,
    pointee,
    pointer_to,
    same_length,
    same_pointee,
    storage_class_of,
    stored_in,
    untyped,
    vector_type,
    with_component,
)
from spvdialect_generated.spirv.functions import as_long_as, is_not_bool, pair_of, selects

__all__ = [
    "is_spirv_type", "is_not_bool", "is_vector", "is_cooperative_matrix", "is_composite",
    "part_count", "part_type", "component_of", "with_component", "bool_like", "any_sign",
    "vector_type", "component_count", "same_length", "as_long_as", "selects", "pair_struct",
    "pair_of", "first_member", "as_pointer", "pointee", "stored_in", "same_pointee",
    "storage_class_of", "pointer_to", "untyped",
]  # fmt: skip
