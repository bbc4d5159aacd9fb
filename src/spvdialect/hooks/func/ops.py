"""What the conditions on functions ask about."""

from __future__ import annotations

from spvdialect.ir.attributes import Attribute, DictionaryAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.types import Type


def has_plain_name(attributes: Attribute) -> bool:
    """Whether a dictionary has a key that names no dialect."""
    return isinstance(attributes, DictionaryAttr) and any(
        "." not in key for key in attributes.mapping
    )


def signature_of(function: Operation) -> Type:
    return function_type_of(function)
