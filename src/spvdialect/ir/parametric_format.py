"""The pieces of a type's or attribute's format. Each reads itself and spells itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from spvdialect.ir.parametric import Parameter

Parameters: TypeAlias = "dict[str, Parameter]"
Values: TypeAlias = dict[str, Any]
"""Both by the parameter's name. A value that is absent or at its default is left out."""


class Piece:
    def starts(self, p: Any, parameters: Parameters) -> bool | None:
        """Whether its text comes next; None if only reading it can tell."""
        raise NotImplementedError

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        raise NotImplementedError

    def spell(self, parameters: Parameters, values: Values) -> str:
        raise NotImplementedError


class Token(Piece):
    """A keyword or punctuation with the spaces around it, or a space alone."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.token = text.strip()

    def starts(self, p: Any, parameters: Parameters) -> bool:
        return bool(p.at(self.token))

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        if self.token:
            p.expect(self.token)

    def spell(self, parameters: Parameters, values: Values) -> str:
        return self.text


class Field(Piece):
    def __init__(self, name: str, *, qualified: bool = False) -> None:
        self.name = name
        self.is_qualified = qualified

    def starts(self, p: Any, parameters: Parameters) -> bool | None:
        return parameters[self.name].starts(p)

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        values[self.name] = parameters[self.name].parse_bare(p)

    def spell(self, parameters: Parameters, values: Values) -> str:
        parameter = parameters[self.name]
        value = values.get(self.name, parameter.default)
        return "" if value is None else parameter.spell_bare(value, self.is_qualified)


class Custom(Field):
    """`names` are the directive's arguments. Those among `refs` have been read already."""

    def __init__(
        self,
        parse: Callable[..., Any],
        spell: Callable[..., str],
        names: Sequence[str],
        refs: Sequence[str] = (),
    ) -> None:
        self._parse, self._spell, self._names, self._refs = parse, spell, names, refs
        self._own = [name for name in names if name not in refs]
        self.name = self._own[0] if self._own else ""

    def starts(self, p: Any, parameters: Parameters) -> None:
        return None

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        found = self._parse(p, *[values.get(n, parameters[n].default) for n in self._refs])
        pairs = zip(self._own, [found] if len(self._own) == 1 else found or ())
        values.update((name, value) for name, value in pairs if value is not None)

    def spell(self, parameters: Parameters, values: Values) -> str:
        return self._spell(*[values.get(n, parameters[n].default) for n in self._names])


class Listed(Piece):
    """`params`: fields with commas between. Those at the end may be left out."""

    def __init__(self, *fields: Field) -> None:
        self.fields = fields

    def starts(self, p: Any, parameters: Parameters) -> bool | None:
        return self.fields[0].starts(p, parameters)

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        for number, field in enumerate(self.fields):
            is_next = p.at(",") if number else field.starts(p, parameters)
            if parameters[field.name].may_be_absent and not is_next:
                return
            if number:
                p.expect(",")
            field.read(p, parameters, values)

    def spell(self, parameters: Parameters, values: Values) -> str:
        fields = [*self.fields]
        while fields and fields[-1].name not in values:
            fields.pop()
        return ", ".join([field.spell(parameters, values) for field in fields])


class Struct(Listed):
    """`name = value`, in any order."""

    def starts(self, p: Any, parameters: Parameters, ahead: int = 0) -> bool:
        return p.peek(ahead + 1) == "=" and any(p.peek(ahead) == f.name for f in self.fields)

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        unread = {field.name: field for field in self.fields}
        is_next = p.peek(1) == "="
        while is_next:
            if p.peek() not in unread:
                raise p.error(f"expected {' or '.join(unread) or 'no more parameters'}")
            field = unread.pop(p.keyword())
            p.expect("=")
            field.read(p, parameters, values)
            is_next = p.peek(2) == "=" and bool(unread) and p.accept(",")

    def spell(self, parameters: Parameters, values: Values) -> str:
        there = (f for f in self.fields if f.name in values or not parameters[f.name].may_be_absent)
        return ", ".join([f"{field.name} = {field.spell(parameters, values)}" for field in there])


class Group(Piece):
    """`pieces` stand where an anchor has a value; if `inverted`, where none has."""

    def __init__(
        self,
        anchors: Sequence[str],
        pieces: Sequence[Piece],
        otherwise: Sequence[Piece] = (),
        *,
        inverted: bool = False,
    ) -> None:
        self._anchors, self._pieces, self._otherwise = anchors, pieces, otherwise
        self._is_inverted = inverted

    def starts(self, p: Any, parameters: Parameters) -> bool | None:
        return first_of(self._pieces).starts(p, parameters)

    def read(self, p: Any, parameters: Parameters, values: Values) -> None:
        pieces, is_there = self._pieces, self.starts(p, parameters)
        if is_there is None:
            first, start = first_of(pieces), p.position
            first.read(p, parameters, values)
            pieces, is_there = pieces[pieces.index(first) + 1 :], p.position > start
        for piece in pieces if is_there else self._otherwise:
            piece.read(p, parameters, values)

    def spell(self, parameters: Parameters, values: Values) -> str:
        is_there = any(name in values for name in self._anchors) != self._is_inverted
        pieces = self._pieces if is_there else self._otherwise
        return "".join([piece.spell(parameters, values) for piece in pieces])


def first_of(pieces: Sequence[Piece]) -> Piece:
    """The first that is more than a space."""
    return next(each for each in pieces if not isinstance(each, Token) or each.token)
