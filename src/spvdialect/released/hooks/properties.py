"""`spvdialect.hooks.properties`."""

from spvdialect.hooks.builtin.properties import (
    bool_attr,
    boolean,
    dense_i32_array,
    dense_i64_array,
    dense_integers,
    f32_attr,
    f64_attr,
    function_type_attr,
    held_function_type,
    held_type,
    i32_array,
    i32_attr,
    i64_attr,
    integer,
    integers,
    is_flat,
    real,
    string,
    string_attr,
    symbol,
    symbol_array,
    symbol_attr,
    symbols,
    type_attr,
)

__all__ = [
    "i32_attr", "i64_attr", "integer", "f32_attr", "f64_attr", "real", "bool_attr", "boolean",
    "string_attr", "string", "is_flat", "symbol_attr", "symbol", "type_attr", "held_type",
    "function_type_attr", "held_function_type", "i32_array", "integers", "symbol_array", "symbols",
    "dense_i32_array", "dense_i64_array", "dense_integers",
]  # fmt: skip
