"""Dataclasses that only the type checker keeps frozen."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """One that is frozen at run time takes four times as long to set its fields."""
    return dataclass(unsafe_hash=True, repr=False)(cls)


def changed(original: T, **fields: Any) -> T:
    """A quicker `dataclasses.replace`. It copies what `original` has cached, too."""
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **fields)
    return copy
