"""The bases of generated types and attributes: a mnemonic, then parameters in angle brackets."""

from __future__ import annotations

from typing import Any, ClassVar, Self, TypeVar

from spvdialect.ir.attributes import Attribute, DenseArrayAttr, StringAttr
from spvdialect.ir.availability import ALWAYS, Availability
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.strings import quote
from spvdialect.ir.types import Type

A = TypeVar("A", bound=Attribute)


class Parameter:
    """`kind` is int, bool, str, Type, Attribute or an enum."""

    def __init__(
        self,
        name: str,
        kind: type,
        *,
        many: bool = False,
        optional: bool = False,
        keyword: bool = False,
    ):
        self.name = name
        self.kind = kind
        self.many = many
        self.optional = optional
        self.is_keyword = keyword

    def parse(self, p: Any) -> object:
        if not self.many:
            return self._parse_one(p)
        if self.kind is int and p.peek()[:1] == "#":
            return self._parse_attribute(p, DenseArrayAttr).values
        return tuple(p.delimited("[", lambda: self._parse_one(p), "]"))

    def _parse_one(self, p: Any) -> object:
        """What is an attribute to MLIR may also be written in full, or by an alias."""
        is_attribute = p.peek()[:1] == "#"
        if issubclass(self.kind, Enum):
            if is_attribute:
                return self._parse_attribute(p, self.kind)
            return p.bracketed_enum(self.kind) if p.at("<") else p.keyword_enum(self.kind)
        if self.kind is str and is_attribute:
            return self._parse_attribute(p, StringAttr).value
        if self.kind is bool and p.peek() in ("0", "1"):
            return bool(p.integer())
        readers = {int: p.integer, bool: p.boolean, str: p.string, Type: p.type}
        return readers.get(self.kind, p.attribute)()

    def _parse_attribute(self, p: Any, kind: type[A]) -> A:
        start, found = p.position, p.attribute()
        if not isinstance(found, kind):
            raise p.error(f"invalid kind of attribute specified for '{self.name}'", start)
        return found

    def spell(self, value: Any, *, keyed: bool) -> str:
        if self.many:
            return f"[{', '.join(self._spell_one(item, keyed) for item in value)}]"
        return self._spell_one(value, keyed)

    def _spell_one(self, value: Any, keyed: bool) -> str:
        if issubclass(self.kind, Enum):
            is_keyword = not keyed or self.is_keyword
            return (
                str(value.name) if is_keyword and value.name.isidentifier() else f"<{value.name}>"
            )
        if self.kind is bool:
            return "true" if value else "false"
        return quote(value) if self.kind is str else str(value)


class _Parametric(Interned):
    _prefix: ClassVar[str]
    _parameters: ClassVar[tuple[Parameter, ...]] = ()
    _keyed: ClassVar[bool] = False

    @classmethod
    def _fields(cls) -> list[tuple[str, Parameter]]:
        return list(zip(cls.__match_args__, cls._parameters))

    @classmethod
    def parse(cls, p: Any) -> Self:
        start, fields = p.position, dict[str, object]()
        unread: dict[str, tuple[str, Parameter]] = {
            parameter.name: (field, parameter) for field, parameter in cls._fields()
        }

        def read_one() -> None:
            name = p.keyword() if cls._keyed else next(iter(unread), "")
            if name not in unread:
                expected = " or ".join(unread) or "'>'"
                raise p.error(f"expected {expected}", p.position - 1)
            if cls._keyed:
                p.expect("=")
            field, parameter = unread.pop(name)
            fields[field] = parameter.parse(p)

        if p.at("<") and (cls._parameters or cls._keyed):
            p.delimited("<", read_one, ">")
        for name, (_, parameter) in unread.items():
            if not parameter.optional:
                raise p.error(f"{cls._prefix} is missing its parameter '{name}'", start)
        return cls._intern((), fields)

    def spell(self) -> str:
        items = [
            f"{parameter.name} = " * self._keyed + parameter.spell(value, keyed=self._keyed)
            for field, parameter in self._fields()
            if (value := getattr(self, field)) is not None
        ]
        return f"{self._prefix}<{', '.join(items)}>" if items or self._keyed else self._prefix


class ParametricType(_Parametric, Type):
    _opcode: ClassVar[int | None] = None
    availability: ClassVar[Availability] = ALWAYS


class ParametricAttr(_Parametric, Attribute):
    pass
