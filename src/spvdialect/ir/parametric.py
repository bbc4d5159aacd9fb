"""The bases of generated types and attributes: a mnemonic, then parameters in angle brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

from spvdialect.ir.attributes import Attribute
from spvdialect.ir.availability import ALWAYS, Availability
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.strings import quote
from spvdialect.ir.types import Type

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser


class Parameter:
    """`kind` is int, bool, str, Type, Attribute or an enum."""

    def __init__(self, name: str, kind: type, *, many: bool = False, optional: bool = False):
        self.name = name
        self.kind = kind
        self.many = many
        self.optional = optional

    def parse(self, p: Parser) -> object:
        if self.many:
            return tuple(p.delimited("[", lambda: self._parse_one(p), "]"))
        return self._parse_one(p)

    def _parse_one(self, p: Parser) -> object:
        if issubclass(self.kind, Enum):
            return p.bracketed_enum(self.kind) if p.at("<") else p.keyword_enum(self.kind)
        readers = {int: p.integer, bool: p.boolean, str: p.string, Type: p.type}
        return readers.get(self.kind, p.attribute)()

    def spell(self, value: Any, *, keyed: bool) -> str:
        if self.many:
            return f"[{', '.join(self._spell_one(item, keyed) for item in value)}]"
        return self._spell_one(value, keyed)

    def _spell_one(self, value: Any, keyed: bool) -> str:
        if issubclass(self.kind, Enum):
            plain = not keyed and value.name.isidentifier()
            return str(value.name) if plain else f"<{value.name}>"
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
    def parse(cls, p: Parser) -> Self:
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
