"""Views that show ops of any dialect under the part names of an interface."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from spvdialect.errors import MisuseError
from spvdialect.ir.core import Operation

Got = TypeVar("Got")


class Interface:
    """`Call.of(op)` is the op as a call, or None; `Call(op)` insists that it is one."""

    __slots__ = ("op", "_parts")

    _name: ClassVar[str]

    def __init__(self, op: Operation) -> None:
        implemented: Mapping[str, Mapping[str, str]] = getattr(op, "_interfaces", {})
        if self._name not in implemented:
            raise MisuseError(f"'{op.name}' does not implement the interface '{self._name}'")
        self.op = op
        self._parts = implemented[self._name]
        """The op's accessor for each member."""

    @classmethod
    def covers(cls, op: Operation | type[Operation]) -> bool:
        return cls._name in getattr(op, "_interfaces", ())

    @classmethod
    def of(cls, op: Operation | None) -> Self | None:
        return cls(op) if op is not None and cls._name in getattr(op, "_interfaces", ()) else None

    def __repr__(self) -> str:
        return f"<{self.op.name} as {type(self).__name__}>"


class Member(Generic[Got]):
    """Reads and sets the part of the op that stands for it. One that has no part is `absent`."""

    def __init__(self, *, many: bool = False) -> None:
        self._is_many = many

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    if TYPE_CHECKING:

        @overload
        def __get__(self, view: None, owner: type) -> Self: ...
        @overload
        def __get__(self, view: Interface, owner: type) -> Got: ...

    def __get__(self, view: Interface | None, owner: type) -> Any:
        if view is None:
            return self
        accessor = view._parts.get(self._name)
        part = getattr(view.op, accessor) if accessor else None
        if self._is_many and not isinstance(part, (tuple, list)):
            return () if part is None else (part,)
        return part

    def __set__(self, view: Interface, value: Got) -> None:
        if self._name not in view._parts:
            raise MisuseError(f"'{view.op.name}' has no part that is its '{self._name}'")
        setattr(view.op, view._parts[self._name], value)
