"""Reads attributes and locations."""

from __future__ import annotations

from collections.abc import Callable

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
    unit,
)
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.location import UNKNOWN, Location
from spvdialect.ir.signature import Constraint
from spvdialect.ir.strings import is_bare
from spvdialect.ir.types import FloatType, IndexType, IntegerType, ShapedType, Type, f64, i64
from spvdialect.limits import MAX_DIGITS
from spvdialect.text.cursor import DIGITS
from spvdialect.text.hexadecimal import unpack_elements
from spvdialect.text.lexer import Source
from spvdialect.text.type_parser import TypeParser


class AttributeParser(TypeParser):
    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source, allow_unregistered)
        self._attributes: dict[str, Attribute] = {"true": true, "false": false, "unit": unit}
        self._numbers: dict[tuple[str, str], Attribute] = {}

    def attribute(self) -> Attribute:
        tokens, start = self.tokens, self.position
        token = tokens[start]
        if token[:1] in DIGITS and tokens[start + 1] == ":":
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
            return self.nested(self._compound)
        except Mismatch as mismatch:
            raise self.error(str(mismatch), start) from None

    def _compound(self) -> Attribute:
        token = self.tokens[self.position]
        first = token[:1]
        if first == "[":
            return ArrayAttr(tuple(self.delimited("[", self.attribute, "]")))
        if first == "@":
            return self.symbol_reference()
        if first == '"':
            return StringAttr(self.string())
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
        raise self.expected("attribute value")

    def at_attribute(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return (
            token in self._attributes
            or token in ("dense", "array", "-")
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

    def at_number(self, ahead: int = 0) -> bool:
        return self.peek(ahead)[:1] in DIGITS or self.peek(ahead) == "-"

    def symbol_reference(self) -> SymbolRefAttr:
        name, nested = self.symbol_name(), []
        while self.at(":") and self.peek(1) == ":":
            self.position += 2
            nested.append(self.symbol_name())
        return SymbolRefAttr(name, tuple(nested))

    def dictionary(self) -> dict[str, Attribute]:
        entries: dict[str, Attribute] = {}

        def entry() -> None:
            if not (is_bare(self.peek()) or self.peek()[:1] == '"'):
                raise self.expected("attribute name")
            start, name = self.position, self.keyword_or_string()
            if name in entries:
                raise self.error(f"duplicate key '{name}' in dictionary attribute", start)
            if not name:
                raise self.error("expected valid attribute name", start)
            entries[name] = self.attribute() if self.accept("=") else unit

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
        if "." not in name:
            if self.peek(2) in ("<", ">"):
                return self.wrapped(parse)
            self.position += 1  # `#gpu<dim x>` is `#gpu.dim<x>`
            self.tokens[self.position], self.is_repeatable = "<", False
        return parse(self)

    def number(self, type: Type | None = None) -> Attribute:
        """A number. Its type follows a colon, unless the syntax fixes it."""
        literal = self._literal()
        if type is None:
            is_float = "." in self.tokens[self.position - 1]
            type = self.type() if self.accept(":") else f64 if is_float else i64
        return scalar_from_bits(self._bits(literal, type), type)

    def _literal(self) -> int:
        """Skips a number or boolean, whose type is yet to come, and returns its position."""
        start = self.position
        self.accept("-")
        token = self.tokens[self.position]
        if token[:1] not in DIGITS and token not in ("true", "false"):
            raise self.expected("constant integer or floating point value")
        if len(token) > MAX_DIGITS:
            raise self.error(f"number exceeds the limit of {MAX_DIGITS} digits")
        self.position += 1
        return start

    def _bits(self, literal: int, type: Type) -> int:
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
        if not isinstance(type, IntegerType | IndexType):
            raise self.error("integer literal not valid for specified type", literal)
        value = -value if negative else value
        if not (type if isinstance(type, IntegerType) else i64).holds(value):
            raise self.error("integer constant out of range for attribute", literal)
        return value

    def _dense(self) -> DenseAttr:
        self.expect("<")
        literals: list[int] = []
        packed = self.string() if self.peek()[:1] == '"' else None
        shape = (0,) if self.at(">") else self._dense_elements(literals)
        self.expect(">")
        self.expect(":")
        type = self.type()
        if not isinstance(type, ShapedType):
            raise Mismatch("elements literal must be a shaped type")
        if not isinstance(type.element, IntegerType | IndexType | FloatType):
            raise Mismatch(f"expected numbers as the elements of '{type}'")
        if packed is not None:
            return DenseAttr(unpack_elements(packed, type), type)
        if literals and shape and shape != type.shape:
            raise Mismatch(
                f"inferred shape of elements literal ({[*shape]}) "
                f"does not match type ({[*type.shape]})"
            )
        return DenseAttr(tuple([self._bits(literal, type.element) for literal in literals]), type)

    def _dense_elements(self, literals: list[int]) -> tuple[int, ...]:
        if not self.at("["):
            literals.append(self._literal())
            return ()
        shapes = self.nested(
            lambda: self.delimited("[", lambda: self._dense_elements(literals), "]")
        )
        if len(set(shapes)) > 1:
            raise Mismatch("tensor literal is invalid; ranks are not consistent between elements")
        return (len(shapes), *(shapes[0] if shapes else ()))

    def _dense_array(self) -> DenseArrayAttr:
        self.expect("<")
        element = self.type()
        if not isinstance(element, IntegerType | FloatType | IndexType):
            raise Mismatch(f"expected integer or float type, got: '{element}'")
        found = self.dense_array(element, self.separated(self._literal) if self.accept(":") else [])
        self.expect(">")
        return found

    def dense_array(self, element: Type, literals: list[int] | None = None) -> DenseArrayAttr:
        """By default `[1, 2]`, the form for where the syntax fixes the element type."""
        if literals is None:
            literals = self.delimited("[", self._literal, "]")
        scalars = [scalar_from_bits(self._bits(n, element), element) for n in literals]
        values = [s.value if isinstance(s, IntegerAttr) else s.bits for s in scalars]
        return DenseArrayAttr(tuple(values), element)

    def location(self) -> Location | str:
        """The inside of `loc(...)`: the first line that it names, or the alias that does."""
        return self.nested(self._location)

    def _location(self) -> Location | str:
        found: Location | str = UNKNOWN
        if self.peek()[:1] == "#":
            found = self.peek()
            self.position += 1
        elif self.accept("callsite"):
            self.expect("(")
            found = self.location()
            self.expect("at")
            self.location()
            self.expect(")")
        elif self.accept("fused"):
            if self.at("<"):
                self.delimited("<", self.attribute, ">")
            parts = self.delimited("[", self.location, "]")
            found = next((part for part in parts if part is not UNKNOWN), UNKNOWN)
        elif not self.accept("unknown"):
            found = self._named_location()
        return found

    def _named_location(self) -> Location | str:
        if self.peek()[:1] != '"':
            raise self.expected("location instance")
        name = self.string()
        if self.accept("("):
            found = self.location()
            self.expect(")")
            return found
        if not self.accept(":"):
            return UNKNOWN
        line = self.integer()
        column = self.integer() if self.accept(":") else 0
        if not (0 <= line < 1 << 32 and 0 <= column < 1 << 32):
            raise self.error("line or column is out of range", self.position - 1)
        if self.accept("to"):
            if not self.at(":"):
                self.integer()
            self.expect(":")
            self.integer()
        return Location(name, line, column)
