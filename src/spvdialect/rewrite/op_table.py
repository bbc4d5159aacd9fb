"""A function for each class of op."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from spvdialect.ir.core import Operation

_Entry = TypeVar("_Entry")
_Function = TypeVar("_Function", bound=Callable[..., Any])


class OpTable(dict[type[Operation], _Entry]):
    def on(self, *kinds: type[Operation]) -> Callable[[_Function], _Function]:
        """A decorator that makes a function the entry for some classes."""

        def register(function: Any) -> Any:
            self.update(dict.fromkeys(kinds, function))
            return function

        return register
