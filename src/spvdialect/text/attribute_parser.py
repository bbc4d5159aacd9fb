"""Reads attributes and locations."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseAttr,
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    false,
    scalar_from_bits,
    true,
    type_of,
    unit,
)
from spvdialect.ir.constraints import Constraint
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.location import Location
from spvdialect.ir.strings import is_bare
from spvdialect.ir.types import (
    ContainerType,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    Type,
    f64,
    i64,
    index,
    none,
)
from spvdialect.limits import MAX_DIGITS
from spvdialect.text.cursor import DIGITS, E
from spvdialect.text.lexer import Source
from spvdialect.text.type_parser import TypeParser

_ON_DEMAND = {
    "affine_map": ("affine", "parse_map"),
    "affine_set": ("affine", "parse_set"),
    "strided": ("affine", "parse_strided"),
    "sparse": ("elements", "parse_sparse"),
    "dense_resource": ("elements", "parse_resource"),
    "loc": ("locations", "parse_location"),
}
"""By keyword, the module and function that read the rest."""

_INDEX = IntegerType(64, True)
_NUMBERS = (IntegerType, FloatType, IndexType)
_KEYWORDS = frozenset(("dense", "array", "distinct", "-", *_ON_DEMAND))


class AttributeParser(TypeParser):
    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source, allow_unregistered)
        self._attributes: dict[str, Attribute] = {"true": true, "false": false, "unit": unit}
        self._numbers: dict[tuple[str, str | Type], Attribute] = {}
        """By their token, and their type or its token."""
        self._distinct: dict[int, Attribute] = {}
        self._implied_type: ShapedType | None = None
        self.blobs: dict[str, tuple[bytes, int]] = {}
        """The bytes and alignment of each resource."""

    def _aliased(self, name: str) -> Type | Attribute | None:
        return None if "." in name else self._attributes.get(name) or self._types.get(name)

    def typed_attribute(self) -> Attribute:
        """Where no syntax has a use for a colon, a string or opaque attribute can have a type."""
        start, found = self.position, self.attribute()
        if self.tokens[self.position] != ":" or self.tokens[start] in self._attributes:
            return found
        if not isinstance(found, StringAttr | OpaqueAttr):
            return found
        self.position += 1
        if (type := self.type()) is none:
            return found
        if isinstance(found, OpaqueAttr):
            return found.replace(type=type)
        from spvdialect.ir.rare_attributes import TypedStringAttr

        return TypedStringAttr(found.value, type)

    def attribute(self) -> Attribute:
        tokens, start = self.tokens, self.position
        token = tokens[start]
        first = token[:1]
        if first in DIGITS and tokens[start + 1] == ":":
            key = (token, tokens[start + 2])
            if found := self._numbers.get(key):
                self.position = start + 3
                return found
            found = self.number()
            if self.position == start + 3:
                self._numbers[key] = found
            return found
        if found := self._attributes.get(token):
            self.position += 1
            return found
        try:
            if first == '"':
                return StringAttr(self._unquote(token))
            if first == "@":
                return self.symbol_reference()
            return self.nested(self._compound)
        except Mismatch as mismatch:
            raise self.error(str(mismatch), start) from None

    def _compound(self) -> Attribute:
        token = self.tokens[self.position]
        first = token[:1]
        if first == "[":
            return ArrayAttr(tuple(self.delimited("[", self.typed_attribute, "]")))
        if first in DIGITS or first == "-":
            return self.number()
        if first == "{":
            return DictionaryAttr.of(self.dictionary())
        if first == "#":
            return self._dialect_attribute(token)
        if self.accept("dense"):
            return self._dense()
        if self.accept("array"):
            return self._dense_array()
        if self.at_type():
            return TypeAttr(self.type())
        if self.accept("distinct"):
            return self._distinct_attribute()
        if token in _ON_DEMAND:
            self.position += 1
            module, function = _ON_DEMAND[token]
            found: Attribute = getattr(import_module(f"{__package__}.{module}"), function)(self)
            return found
        raise self.expected("attribute value")

    def at_attribute(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return (
            token in self._attributes
            or (token in _KEYWORDS and token != "loc")
            or token[:1] in DIGITS
            or token[:1] in ("[", "@", '"', "{", "#")
            or self.at_type(ahead)
        )

    def property(self, kind: Constraint) -> Attribute:
        """An attribute that must be of a kind."""
        start, found = self.position, self.attribute()
        if not kind[found]:
            raise self.error(f"invalid kind of attribute specified: expected {kind.summary}", start)
        return found

    def at_short(self, kind: Any, ahead: int = 0) -> bool:
        """Whether a type or attribute of a class with a format comes, with or without its name."""
        self.position += ahead
        found = self.peek()[:1] in ("#", "!") or kind._starts(self)
        self.position -= ahead
        return bool(found)

    def short(self, kind: Any) -> Any:
        if self.peek()[:1] == "!" or (issubclass(kind, Type) and self.at_type()):
            return self.type()
        if self.peek()[:1] == "#":
            return self.attribute()
        start = self.position
        try:
            return self.nested(lambda: kind.parse(self))
        except Mismatch as mismatch:
            raise self.error(str(mismatch), start) from None

    def at_number(self, ahead: int = 0) -> bool:
        return self.peek(ahead)[:1] in DIGITS or self.peek(ahead) == "-"

    def symbol_reference(self) -> SymbolRefAttr:
        name, nested = self.symbol_name(), []
        while self.tokens[self.position] == ":" == self.tokens[self.position + 1]:
            self.position += 2
            nested.append(self.symbol_name())
        return SymbolRefAttr(name, tuple(nested)) if nested else SymbolRefAttr(name)

    def dictionary(self) -> dict[str, Attribute]:
        entries: dict[str, Attribute] = {}

        def entry() -> None:
            start, name = self.position, self.tokens[self.position]
            if is_bare(name):
                self.position += 1
            elif name[:1] == '"':
                name = self._unquote(name)
            else:
                raise self.expected("attribute name")
            if name in entries:
                raise self.error(f"duplicate key '{name}' in dictionary attribute", start)
            if not name:
                raise self.error("expected valid attribute name", start)
            entries[name] = self.typed_attribute() if self.accept("=") else unit

        self.delimited("{", entry, "}")
        return entries

    def _dialect_attribute(self, name: str) -> Attribute:
        self.position += 1
        if "." in name:
            definition = registry.find_definition(name)
        elif self.at("<"):
            definition = registry.find_definition(f"{name}.{self.peek(1)}")
        else:
            raise Mismatch(f"undefined symbol alias id '{name[1:]}'")
        if not definition:
            return OpaqueAttr(self.opaque(name, "attribute"))
        parse: Callable[[AttributeParser], Attribute] = definition.parse
        if self._may_be_opaque(name):
            return self._if_known(parse) or OpaqueAttr(self.opaque(name, "attribute"))
        if "." not in name:
            if self.peek(2) in ("<", ">") or getattr(definition, "_format", None):
                return self.wrapped(parse)
            self.position += 1  # `#gpu<dim x>` is `#gpu.dim<x>`
            self.tokens[self.position], self.is_repeatable = "<", False
        return parse(self)

    def _distinct_attribute(self) -> Attribute:
        from spvdialect.ir.rare_attributes import DistinctAttr

        self.expect("[")
        number = self.integer()
        self.expect("]")
        self.expect("<")
        value = unit if self.at(">") else self.typed_attribute()
        self.expect(">")
        if (earlier := self._distinct.setdefault(number, value)) is not value:
            raise Mismatch(f"referenced attribute does not match previous definition: {earlier}")
        return DistinctAttr(number, value)

    def number(self, type: Type | None = None) -> Attribute:
        """A number. Its type follows a colon, unless the syntax fixes it."""
        if type is None:
            literal = self._literal()
            is_float = "." in self.tokens[self.position - 1]
            type = self.type() if self.accept(":") else f64 if is_float else i64
            return scalar_from_bits(self.bits(literal, type), type)
        key = self.tokens[self.position], type
        if found := self._numbers.get(key):
            self.position += 1
            return found
        if found := self._alias_for(lambda each: type_of(each) is type):
            return found
        found = scalar_from_bits(self.bits(self._literal(), type), type)
        if key[0] != "-":
            self._numbers[key] = found
        return found

    def _alias_for(self, fits: Callable[[Attribute], bool]) -> Attribute | None:
        """Where a syntax has an attribute in a short form, an alias may stand in its place."""
        token = self.tokens[self.position]
        found = self._attributes.get(token) if token[:1] == "#" else None
        if found is not None and not fits(found):
            raise self.error(f"invalid kind of attribute specified: {found}")
        self.position += found is not None
        return found

    def bracketed_enum(self, kind: type[E]) -> E:
        aliased = self._alias_for(lambda each: isinstance(each, kind))
        return aliased if isinstance(aliased, kind) else super().bracketed_enum(kind)

    def _literal(self) -> int:
        """Skips a number or boolean, whose type is yet to come, and returns its position."""
        start = self.position
        self.position += self.tokens[start] == "-"
        token = self.tokens[self.position]
        if token[:1] not in DIGITS and token not in ("true", "false"):
            raise self.expected("constant integer or floating point value")
        if len(token) > MAX_DIGITS:
            raise self.error(f"number exceeds the limit of {MAX_DIGITS} digits")
        self.position += 1
        return start

    def bits(self, literal: int, type: Type) -> int:
        """Of the number that starts at the position `literal`."""
        negative = self.tokens[literal] == "-"
        token = self.tokens[literal + negative]
        if token in ("true", "false"):
            if negative or not (isinstance(type, IntegerType) and type.width == 1):
                raise self.error("expected i1 type for 'true' or 'false' values", literal)
            return int(token == "true")
        if "." in token:
            if not isinstance(type, FloatType):
                raise self.error("floating point value not valid for specified type", literal)
            return FORMATS[type.name].to_bits(-float(token) if negative else float(token))
        if token[0] not in DIGITS:
            raise self.error(f"expected a number for '{type}'", literal)
        value = self.integer_from(token)
        if isinstance(type, FloatType):
            if not token.startswith("0x"):
                message = "unexpected decimal integer literal for a floating point value"
                raise self.error(message, literal)
            if negative:
                message = "hexadecimal float literal should not have a leading minus"
                raise self.error(message, literal)
            if value >> type.width:
                raise self.error("hexadecimal float constant out of range for type", literal)
            return value
        integers = _INDEX if type is index else type
        if not isinstance(integers, IntegerType):
            raise self.error("integer literal not valid for specified type", literal)
        value = -value if negative else value
        if not integers.holds(value) or (negative and not value):
            raise self.error("integer constant out of range for attribute", literal)
        return value

    def _dense(self) -> Attribute:
        self.expect("<")
        places: list[int] = []
        shape = () if self.at(">") else self.elements_literal(places)
        self.expect(">")
        type = self.elements_type()
        if shape and shape != type.shape:
            raise Mismatch(
                f"inferred shape of elements literal ({[*shape]}) "
                f"does not match type ({[*type.shape]})"
            )
        element, is_packed = type.element, places and self.tokens[places[0]][0] == '"'
        if isinstance(element, _NUMBERS) and not is_packed:
            return DenseAttr(tuple([self.bits(place, element) for place in places]), type)
        from spvdialect.text.elements import dense_of

        return dense_of(self, places, shape, type)

    def elements_of(self, type: ShapedType) -> Attribute:
        """Elements whose type the syntax around them tells."""
        if self.peek() in ("dense", "sparse", "dense_resource"):
            self._implied_type = type
        return self.attribute()

    def type_after_elements(self) -> Type:
        type, self._implied_type = self._implied_type, None
        if type is None:
            self.expect(":")
        return type or self.type()

    def elements_type(self) -> ShapedType:
        type = self.type_after_elements()
        if not isinstance(type, ContainerType):
            raise Mismatch("elements literal must be a shaped type")
        if not (isinstance(type, ShapedType) and type.is_static):
            raise Mismatch("elements literal type must have static shape")
        return type

    def elements_literal(self, places: list[int]) -> tuple[int, ...]:
        """Skips nested lists, adding each element's position to `places`. Gives their shape."""
        first = self.tokens[self.position][:1]
        if first == "[":
            shapes = self.nested(
                lambda: self.delimited("[", lambda: self.elements_literal(places), "]")
            )
            if len(set(shapes)) > 1:
                raise Mismatch(
                    "tensor literal is invalid; ranks are not consistent between elements"
                )
            return (len(shapes), *(shapes[0] if shapes else ()))
        places.append(self.position)
        if first == '"':
            self.string()
        elif first != "(":
            self._literal()
        elif len(self.delimited("(", self._literal, ")")) != 2:
            raise self.error("expected two parts in a complex number", places[-1])
        return ()

    def _dense_array(self) -> DenseArrayAttr:
        self.expect("<")
        element = self.type()
        if not isinstance(element, IntegerType | FloatType):
            raise Mismatch(f"expected integer or float type, got: '{element}'")
        if element.width % 8 and element.width != 1:
            raise Mismatch("element type bitwidth must be a multiple of 8")
        literals = self.separated(self._literal) if self.accept(":") else []
        if element.width == 1 and any(self.tokens[n] not in ("true", "false") for n in literals):
            raise Mismatch("expected 'true' or 'false' values for i1 type")
        found = self.dense_array(element, literals)
        self.expect(">")
        return found

    def dense_array(self, element: Type, literals: list[int] | None = None) -> DenseArrayAttr:
        """By default `[1, 2]`, the form for where the syntax fixes the element type."""
        if literals is None:
            aliased = self._alias_for(
                lambda each: isinstance(each, DenseArrayAttr) and each.element is element
            )
            if isinstance(aliased, DenseArrayAttr):
                return aliased
            literals = self.delimited("[", self._literal, "]")
        scalars = [scalar_from_bits(self.bits(n, element), element) for n in literals]
        values = [s.value if isinstance(s, IntegerAttr) else s.bits for s in scalars]
        return DenseArrayAttr(tuple(values), element)

    def location(self) -> Location | str:
        """`loc(...)`, or the name of an alias that it consists of, which may be defined later."""
        tokens, start = self.tokens, self.position
        match tokens[start + 1 : start + 8]:
            case ["(", alias, ")", *_] if alias[0] == "#" and "." not in alias:
                self.position += 4
                return alias
            case ["(", file, ":", line, ":", column, ")"] if (
                file[0] == '"' and _is_small(line) and _is_small(column)
            ):
                self.position += 2
                found = Location(self.string(), int(line), int(column))
                self.position = start + 8
                return found
        from spvdialect.text.locations import parse_location

        self.position += 1
        return parse_location(self).location


def _is_small(token: str) -> bool:
    return token.isascii() and token.isdigit() and len(token) < 10
