"""Reads single tokens: punctuation, keywords, numbers, strings and enums."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.depth import SHALLOW
from spvdialect.ir.enums import Enum, Flags
from spvdialect.ir.strings import is_bare, unquote
from spvdialect.limits import MAX_DIGITS, MAX_NESTING
from spvdialect.recursion import with_room
from spvdialect.text.lexer import END, Source
from spvdialect.text.lines import tokenize

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

DIGITS = frozenset("0123456789")


class Cursor:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens, self._lines = tokenize(source.text)
        self.position = 0
        self.is_repeatable = True
        """Whether the tokens of the op being read, as they now stand, tell all about it."""
        self._depth = 0
        self._cases: dict[tuple[type, str], Any] = {}
        """By their enum and their one token."""

    def error(self, message: str, position: int | None = None) -> Diagnostic:
        """An error at a token, by default the next one."""
        place = self.position if position is None else position
        return Diagnostic(self.source.locate(place), message)

    def expected(self, what: str) -> Diagnostic:
        """An error for something missing: where the line ends, if the next token is on another."""
        here = self.error(f"expected {what}")
        if self.position:
            last = self.position - 1
            end = self.source.locate_offset(self.source.offset(last) + len(self.tokens[last]))
            if end.line != here.location.line:
                return Diagnostic(end, here.message)
        return here

    def descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"nesting exceeds the limit of {MAX_NESTING} levels")

    def ascend(self) -> None:
        self._depth -= 1

    def nested(self, read: Callable[[], T]) -> T:
        """Reads what lies one level further in."""
        if self._depth < SHALLOW:
            self._depth += 1
            found = read()
        else:
            self.descend()
            found = with_room(read)()
        self._depth -= 1
        return found

    def peek(self, ahead: int = 0) -> str:
        try:
            return self.tokens[self.position + ahead]
        except IndexError:
            return END

    def at(self, token: str) -> bool:
        return self.tokens[self.position] == token

    def accept(self, token: str) -> bool:
        if self.tokens[self.position] == token:
            self.position += 1
            return True
        return False

    def expect(self, token: str) -> None:
        if self.tokens[self.position] != token:
            raise self.expected(f"'{token}'")
        self.position += 1

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One or more items with commas between."""
        items = [item()]
        while self.tokens[self.position] == ",":
            self.position += 1
            items.append(item())
        return items

    def delimited(self, opening: str, item: Callable[[], T], closing: str) -> list[T]:
        tokens = self.tokens
        if tokens[self.position] != opening:
            raise self.expected(f"'{opening}'")
        self.position += 1
        items = [] if tokens[self.position] == closing else [item()]
        while items and tokens[self.position] == ",":
            self.position += 1
            items.append(item())
        if tokens[self.position] != closing:
            raise self.expected(f"'{closing}'")
        self.position += 1
        return items

    def keyword(self) -> str:
        token = self.tokens[self.position]
        if not is_bare(token):
            raise self.expected("valid keyword")
        self.position += 1
        return token

    def boolean(self) -> bool:
        if self.accept("true"):
            return True
        if self.accept("false"):
            return False
        raise self.expected("'true' or 'false'")

    def integer(self) -> int:
        negative = self.tokens[self.position] == "-"
        self.position += negative
        token = self.tokens[self.position]
        if token[:1] not in DIGITS or "." in token:
            raise self.expected("integer value")
        value = self.integer_from(token)
        self.position += 1
        return -value if negative else value

    def integer_from(self, token: str) -> int:
        if len(token) > MAX_DIGITS:
            raise self.error(f"number exceeds the limit of {MAX_DIGITS} digits")
        return int(token, 16) if "x" in token else int(token)

    def string(self) -> str:
        token = self.tokens[self.position]
        if token[:1] != '"':
            raise self.expected("string")
        return self._unquote(token)

    def _unquote(self, literal: str) -> str:
        if len(literal) < 2 or literal[-1] != '"':
            raise self.error("expected '\"' in string literal")
        try:
            text = unquote(literal)
        except ValueError:
            raise self.error("unknown escape in string literal") from None
        self.position += 1
        return text

    def keyword_or_string(self) -> str:
        return self.string() if self.tokens[self.position][:1] == '"' else self.keyword()

    def symbol_name(self) -> str:
        token = self.tokens[self.position]
        if token[:1] != "@" or len(token) < 2:
            raise self.expected("valid '@'-identifier for symbol name")
        if token[1] == '"':
            return self._unquote(token[1:])
        self.position += 1
        return token[1:]

    def _case(self, kind: type[E], name: str) -> E:
        try:
            return kind.named(name)
        except Mismatch:
            token = self.tokens[self.position - 1]
            words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()
            message = f"unknown {words}: {name}"
            if token[:1] == '"':
                message = f"invalid {words.replace(' ', '_')} attribute specification: {token}"
            raise self.error(message, self.position - 1) from None

    def at_case(self, kind: type[Enum], ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token in kind._values or (token[1:-1] in kind._values and not is_bare(token[1:-1]))

    def keyword_enum(self, kind: type[E]) -> E:
        """`Device`, or `A|B` for flags."""
        start = self.position
        key = kind, self.tokens[start]
        case: E | None = self._cases.get(key)
        if case is not None and self.tokens[start + 1] != "|":
            self.position += 1
            return case
        name = self.keyword_or_string()
        while issubclass(kind, Flags) and self.accept("|"):
            name += f"|{self.keyword()}"
        case = self._case(kind, name)
        if self.position == start + 1:
            self._cases[key] = case
        return case

    def quoted_enum(self, kind: type[E]) -> E:
        key = kind, self.tokens[self.position]
        case: E | None = self._cases.get(key)
        if case is None or key[1][0] != '"':
            case = self._cases[key] = self._case(kind, self.string())
        else:
            self.position += 1
        return case

    def bracketed_enum(self, kind: type[E]) -> E:
        """`<Device>`, with or without the attribute's name before it."""
        self.accept(f"#{kind._mnemonic}")
        cases = self.delimited("<", lambda: self.keyword_enum(kind), ">")
        return self._case(kind, "|".join(case.name for case in cases))
