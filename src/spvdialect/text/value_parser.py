"""Reads operands, and keeps track of the values that their names stand for."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Diagnostic
from spvdialect.ir.core import Block, Value
from spvdialect.ir.location import Location
from spvdialect.ir.types import Type
from spvdialect.text.attribute_parser import AttributeParser
from spvdialect.text.cursor import DIGITS, T
from spvdialect.text.lexer import Source


class ValueParser(AttributeParser):
    """An operand is read in two steps: its position first, its value once its type is known."""

    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source, allow_unregistered)
        self._values: dict[str, Value] = {}
        self._undefined_values: dict[str, tuple[Value, int]] = {}

    def operand(self) -> int:
        position = self.position
        token = self.tokens[position]
        if token[:1] != "%" or token == "%":
            raise self.expected("SSA operand")
        self.position = position + 1
        return position

    def at_operand(self, ahead: int = 0) -> bool:
        """Whether an operand comes, rather than the result of the next op."""
        tokens, position = self.tokens, self.position + ahead
        if position >= len(tokens) or tokens[position][:1] != "%":
            return False
        following = tokens[position + 1]
        return following != "=" and not (following == ":" and tokens[position + 2][:1] in DIGITS)

    def optional_operand(self) -> list[int]:
        return [self.operand()] if self.at_operand() else []

    def operands(self) -> list[int]:
        """As many operands as there are."""
        if not self.at_operand():
            return []
        tokens, position = self.tokens, self.position
        found = [position]
        while tokens[position + 1] == "," and tokens[position + 2][:1] == "%":
            position += 2
            found.append(position)
        self.position = position + 1
        return found

    def resolve(self, operand: int, type: Type) -> Value:
        value = self._values.get(self.tokens[operand])
        if value is None:
            value = self._unfamiliar_value(operand, type)
        if value.type is not type:
            message = (
                f"use of value '{self.tokens[operand]}' expects different type than prior uses: "
                f"'{type}' vs '{value.type}'"
            )
            raise Diagnostic(self.source.locate(operand), message, self._note(operand, "prior use"))
        return value

    def resolve_all(self, operands: Sequence[int], types: Sequence[Type]) -> tuple[Value, ...]:
        if len(operands) != len(types):
            message = f"{len(operands)} operands present, but expected {len(types)}"
            raise self.error(message, operands[0] if operands else self.position - 1)
        if len(operands) == 1:
            return (self.resolve(operands[0], types[0]),)
        return (*map(self.resolve, operands, types),) if operands else ()

    def inspect(self, values: T) -> T:
        """Says that more of these values than their types goes into the op."""
        self.is_repeatable = False
        return values

    def typed_operands(self) -> tuple[Value, ...]:
        """`%a, %b : i32, f32`, or nothing."""
        operands = self.operands()
        if not operands:
            return ()
        self.expect(":")
        return self.resolve_all(operands, self.types(len(operands)))

    def _unfamiliar_value(self, operand: int, type: Type) -> Value:
        name = self.tokens[operand].removesuffix("#0")
        if name in self._values:
            return self._values[name]
        if name.partition("#")[0] in self._values:
            raise self.error("reference to invalid result number", operand)
        return self._undefined_values.setdefault(name, (Value(type, Block()), operand))[0]

    def define(self, name: int, value: Value, suffix: str = "") -> None:
        key = self.tokens[name]
        if "#" in key:
            raise self.error("result number not allowed in a definition", name)
        key += suffix
        if self._values.setdefault(key, value) is not value:
            raise self._redefinition(name)
        if key in self._undefined_values:
            placeholder, use = self._undefined_values.pop(key)
            if placeholder.type is not value.type:
                note = f"previously used here with type '{placeholder.type}'"
                message = f"definition of SSA value '{key}' has type '{value.type}'"
                raise Diagnostic(
                    self.source.locate(name), message, [(self.source.locate(use), note)]
                )
            placeholder.replace_all_uses_with(value)

    def _redefinition(self, name: int) -> Diagnostic:
        message = f"redefinition of SSA value '{self.tokens[name]}'"
        return Diagnostic(self.source.locate(name), message, self._note(name, "previously defined"))

    def _note(self, position: int, what: str) -> list[tuple[Location, str]]:
        """Points at the definition, or else the first use, of the value named at `position`."""
        name = self.tokens[position].partition("#")[0]
        earlier = [n for n in range(position) if self.tokens[n] == name]
        definitions = [n for n in earlier if self._looks_like_definition(n)]
        chosen = definitions[-1:] or earlier[-1:]
        return [(self.source.locate(n), f"{what} here") for n in chosen]

    def _looks_like_definition(self, position: int) -> bool:
        offset = self.source.offset
        hugs_colon = offset(position + 1) == offset(position) + len(self.tokens[position])
        following = self.tokens[position + 1]
        return following == "=" or (following == ":" and hugs_colon)

    def _check_values_defined(self, since: int) -> None:
        for _, use in self._undefined_values.values():
            if use >= since:
                raise self.error("use of undeclared SSA value name", use)
