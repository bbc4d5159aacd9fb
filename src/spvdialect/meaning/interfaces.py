"""Views that show ops of any dialect under the part names of an interface."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from spvdialect.errors import MisuseError
from spvdialect.ir.core import Operation

Got = TypeVar("Got")


class Interface:
    """`Call.of(op)` is the op as a call, or None; `Call(op)` insists that it is one."""

    __slots__ = ("op",)

    _name: ClassVar[str]
    _views: ClassVar[_Views]

    def __init_subclass__(cls) -> None:
        if "_views" not in vars(cls):
            cls._views = _Views(cls)

    def __init__(self, op: Operation) -> None:
        view_class = self._views[type(op)]
        if view_class is None:
            raise MisuseError(f"'{op.name}' does not implement the interface '{self._name}'")
        self.op = op
        self.__class__ = view_class

    @classmethod
    def covers(cls, op: Operation | type[Operation]) -> bool:
        return cls._views[op if isinstance(op, type) else type(op)] is not None

    @classmethod
    def of(cls, op: Operation | None) -> Self | None:
        view_class = cls._views[type(op)]
        if view_class is None:
            return None
        view: Any = view_class.__new__(view_class)
        view.op = op
        return view  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._views.interface, (self.op,)

    def __repr__(self) -> str:
        return f"<{self.op.name} as {type(self).__name__}>"


class _Views(dict[type, Any]):
    """For each op class that has an interface, a subclass that goes straight to that op's parts."""

    def __init__(self, interface: type[Interface]) -> None:
        self.interface = interface

    def __missing__(self, kind: type) -> type[Interface] | None:
        interface = self.interface
        accessors = getattr(kind, "_interfaces", {}).get(interface._name)
        if accessors is None:
            return self.setdefault(kind, None)
        members: dict[str, object] = {"__slots__": (), "_views": self}
        for name in dir(interface):
            if isinstance(member := getattr(interface, name), Member):
                members[name] = member.for_part(kind, accessors.get(name))
        return self.setdefault(kind, type(interface.__name__, (interface,), members))  # type: ignore[no-any-return]


class Member(Generic[Got]):
    """Reads and sets the part of the op that stands for it. One that has no part is `absent`."""

    def __init__(self, *, many: bool = False) -> None:
        self._is_many = many

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def for_part(self, kind: type, accessor: str | None) -> property:
        def assign(view: Interface, value: Got) -> None:
            if accessor is None:
                raise MisuseError(f"'{view.op.name}' has no part that is its '{self._name}'")
            setattr(view.op, accessor, value)

        if accessor is None:
            absent = () if self._is_many else None
            return property(lambda _: absent, assign)
        read = attrgetter(f"op.{accessor}")
        if not self._is_many or getattr(getattr(kind, accessor, None), "arity", "") == "variadic":
            return property(read, assign)
        return property(lambda view: _as_many(read(view)), assign)

    if TYPE_CHECKING:

        @overload
        def __get__(self, view: None, owner: type) -> Self: ...
        @overload
        def __get__(self, view: Interface, owner: type) -> Got: ...
        def __get__(self, view: Interface | None, owner: type) -> Any: ...

        def __set__(self, view: Interface, value: Got) -> None: ...


def _as_many(part: object) -> object:
    return part if isinstance(part, (tuple, list)) else () if part is None else (part,)
