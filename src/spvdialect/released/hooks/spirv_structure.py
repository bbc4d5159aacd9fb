"""`spvdialect.hooks.spirv_structure`."""

from spvdialect.hooks.spirv.structure import (
    address_name,
    parse_entry_point,
    parse_execution_mode,
    parse_global_variable,
    parse_spirv_function,
    parse_spirv_module,
    print_entry_point,
    print_execution_mode,
    print_global_variable,
    print_spirv_function,
    print_spirv_module,
    verify_address_of,
    verify_execution_mode,
    verify_global,
    verify_global_variable,
    verify_module_level,
    verify_reference_of,
    verify_spirv_function,
    verify_spirv_module,
)

__all__ = [
    "verify_module_level", "parse_spirv_module", "print_spirv_module", "verify_spirv_module",
    "parse_spirv_function", "print_spirv_function", "verify_spirv_function", "parse_entry_point",
    "print_entry_point", "parse_execution_mode", "print_execution_mode", "verify_execution_mode",
    "parse_global_variable", "print_global_variable", "verify_global_variable", "address_name",
    "verify_address_of", "verify_reference_of", "verify_global",
]  # fmt: skip
