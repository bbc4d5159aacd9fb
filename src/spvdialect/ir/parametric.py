"""The bases of generated types and attributes: a mnemonic, then parameters in angle brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from spvdialect.ir.attributes import Attribute, DenseArrayAttr, StringAttr
from spvdialect.ir.availability import ALWAYS, Availability
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.strings import quote
from spvdialect.ir.types import Type

if TYPE_CHECKING:
    from spvdialect.ir.parametric_format import Piece

A = TypeVar("A", bound=Attribute)


class Parameter:
    """`kind` is int, bool, str, an enum, or a class of types or attributes."""

    def __init__(
        self,
        name: str,
        kind: type,
        *,
        many: bool = False,
        optional: bool = False,
        keyword: bool = False,
        default: object = None,
    ):
        self.name = name
        self.kind = kind
        self.many = many
        self.optional = optional
        self.is_keyword = keyword
        self.may_be_absent = optional or default is not None
        self.default = () if many and not self.may_be_absent else default

    def starts(self, p: Any) -> bool:
        """In a format, whether a value comes next."""
        kind, first = self.kind, p.peek()[:1]
        if issubclass(kind, Enum):
            return first in ('"', "#") or bool(p.at_case(kind, int(first == "<")))
        if issubclass(kind, _Parametric) and kind._format:
            return bool(p.at_short(kind))
        if issubclass(kind, Type | Attribute):
            return bool(p.at_type() if issubclass(kind, Type) else p.at_attribute())
        if kind is bool:
            return p.peek() in ("true", "false")
        return first == '"' if kind is str else bool(p.at_number())

    def parse_bare(self, p: Any) -> object:
        """In a format, a list has no brackets of its own."""
        if not self.many:
            return self._parse_one(p)
        items = [self._parse_one(p)] if self.starts(p) else []
        while items and p.peek(2) != "=" and p.accept(","):
            if not self.starts(p):
                p.position -= 1
                break
            items.append(self._parse_one(p))
        return tuple(items)

    def spell_bare(self, value: Any, is_qualified: bool) -> str:
        def spell(item: Any) -> str:
            if is_qualified and isinstance(item, Interned):
                return str(item)
            if isinstance(item, _Parametric) and type(item) is self.kind:
                return item._short
            return self._spell_one(item, keyed=False)

        return ", ".join(map(spell, value if self.many else [value]))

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
        if self.kind in (int, bool, str):
            return {int: p.integer, bool: p.boolean, str: p.string}[self.kind]()
        start = p.position
        if issubclass(self.kind, _Parametric) and self.kind._format:
            found = p.short(self.kind)
        else:
            found = p.type() if issubclass(self.kind, Type) else p.attribute()
        if not isinstance(found, self.kind):
            raise p.error(f"expected a {self.kind.__name__} for '{self.name}'", start)
        return found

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
            is_one = value.name.isidentifier() or value.bare != value.name
            return str(value.bare) if is_keyword and is_one else f"<{value.bare}>"
        if self.kind is bool:
            return "true" if value else "false"
        return quote(value) if self.kind is str else str(value)


class _Parametric(Interned):
    _prefix: ClassVar[str]
    _parameters: ClassVar[tuple[Parameter, ...]] = ()
    _keyed: ClassVar[bool] = False
    _format: ClassVar[tuple[Piece, ...]] = ()

    @classmethod
    def _fields(cls) -> list[tuple[str, Parameter]]:
        return list(zip(cls.__match_args__, cls._parameters))

    @classmethod
    def parse(cls, p: Any) -> Self:
        if cls._format:
            return cls._parse_format(p)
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
            if not parameter.may_be_absent:
                raise p.error(f"{cls._prefix} is missing its parameter '{name}'", start)
        return cls._intern((), fields)

    @classmethod
    def _starts(cls, p: Any) -> bool:
        from spvdialect.ir.parametric_format import first_of

        return bool(first_of(cls._format).starts(p, {each.name: each for each in cls._parameters}))

    @classmethod
    def _parse_format(cls, p: Any) -> Self:
        start, values = p.position, dict[str, object]()
        parameters = {each.name: each for each in cls._parameters}
        for piece in cls._format:
            piece.read(p, parameters, values)
        fields = {}
        for field, parameter in cls._fields():
            if parameter.name not in values and not (parameter.may_be_absent or parameter.many):
                raise p.error(f"{cls._prefix} is missing its parameter '{parameter.name}'", start)
            fields[field] = values.get(parameter.name, parameter.default)
        return cls._intern((), fields)

    def _spell_format(self) -> str:
        values = {
            parameter.name: value
            for field, parameter in self._fields()
            if (value := getattr(self, field)) != parameter.default
        }
        parameters = {each.name: each for each in self._parameters}
        return "".join([piece.spell(parameters, values) for piece in self._format])

    @property
    def _short(self) -> str:
        """Without its name, for where the syntax around it tells its class."""
        return (self._spell_format() if self._format else "") or str(self)

    def spell(self) -> str:
        if self._format:
            body = self._spell_format()
            if not body or (body[0] == "<" and body[-1] == ">"):
                return f"{self._prefix}{body}"
            return f"{self._prefix.replace('.', '<', 1)}{body}>"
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
