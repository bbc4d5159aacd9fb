"""What the conditions on functions ask about."""

from __future__ import annotations

from spvdialect.ir.attributes import Attribute, DictionaryAttr


def has_plain_name(attributes: Attribute) -> bool:
    """Whether a dictionary has a key that names no dialect."""
    return isinstance(attributes, DictionaryAttr) and any(
        "." not in key for key in attributes.mapping
    )
