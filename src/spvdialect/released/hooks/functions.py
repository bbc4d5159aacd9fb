"""`spvdialect.hooks.functions`."""

from spvdialect.hooks.builtin.functions import (
    parse_function,
    print_function,
    verify_call,
    verify_function,
    verify_return,
)
from spvdialect.ir.functions import SIGNATURE_KEYS, attributes_at, function_type_of
from spvdialect.text.bodies import (
    parse_function_body,
    parse_signature,
    print_function_body,
    print_signature,
)

__all__ = [
    "SIGNATURE_KEYS", "function_type_of", "attributes_at", "parse_signature", "parse_function_body",
    "print_signature", "print_function_body", "parse_function", "print_function", "verify_function",
    "verify_return", "verify_call",
]  # fmt: skip
