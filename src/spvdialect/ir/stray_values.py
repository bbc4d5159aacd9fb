"""Reports a plain Python value that was put among an op's attributes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation


def no_attribute(key: str, value: object) -> str:
    return f"has a Python {type(value).__name__} as its attribute '{key}', which needs an Attribute"


@contextmanager
def reporting_stray_values(root: Operation) -> Iterator[None]:
    """Looks only once work on `root` has tripped over something, so sound IR pays nothing."""
    try:
        yield
    except (AttributeError, TypeError):
        for op in root.walk():
            for key, value in op.attributes.items():
                if not isinstance(value, Attribute):
                    raise op.error(no_attribute(key, value)) from None
        raise
