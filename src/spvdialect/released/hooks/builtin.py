"""`spvdialect.hooks.builtin`."""

from spvdialect.hooks.builtin.ops import element_type, parse_module, print_module, same_shape
from spvdialect.text.bodies import parse_body, parse_optional_name, print_optional_name
from spvdialect.types.builtin_facts import attribute_type, with_bools

__all__ = [
    "same_shape", "with_bools", "element_type", "attribute_type", "parse_optional_name",
    "print_optional_name", "parse_body", "parse_module", "print_module",
]  # fmt: skip
