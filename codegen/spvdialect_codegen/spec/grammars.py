"""What the parsers of constraints, formats and expressions share."""

from __future__ import annotations

import re
from collections.abc import Container
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedInput

from spvdialect_codegen.limits import MAX_DIGITS, MAX_EXPANSION, MAX_NESTING
from spvdialect_codegen.problems import Problem, Text

_BYTECODE = Path(__file__).with_name("__pycache__")
_END = Token("$END", "")
_LONG_NUMBER = re.compile(f"[0-9][0-9]{{{MAX_DIGITS}}}")


class Grammar:
    """A grammar for Lark, in which white space may stand between any two tokens.

    `builder` has a method for each rule. Lark is fed the tokens, since its own lexers take four
    times as long. As in its contextual one, only what the parser can take next is sought.
    """

    def __init__(self, rules: str, builder: object, *starts: str, brackets: str = "()<>") -> None:
        self._rules = rules
        self._builder = builder
        self._starts = starts
        self._brackets = brackets
        self._first_states: dict[str, Any] = {}
        self._patterns: dict[int, tuple[object, re.Pattern[str]]] = {}
        """For each state's choices, by their id. Holding them keeps that theirs."""

    @cached_property
    def _lark(self) -> Lark:
        return Lark(
            self._rules,
            start=[*self._starts],
            parser="lalr",
            lexer="basic",
            maybe_placeholders=False,
            transformer=self._builder,
            cache=str(_BYTECODE / f"{self._starts[0]}-grammar.cache"),
        )

    def parse(self, text: Text, start: str) -> Any:
        _check_limits(text, self._brackets)
        state, at, end = self._new_state(start), 0, len(text.rstrip())
        table, stack = state.parse_conf.states, state.state_stack
        while at < end:
            choices = table[stack[-1]]
            _, pattern = self._patterns.get(id(choices)) or self._pattern(choices)
            match: Any = pattern.match(text, at)
            kind, at = match.lastgroup, match.end()
            token = str.__new__(Token, value := match[kind])
            token.type, token.value, token.start_pos = kind, value, at - len(value)
            try:
                state.feed_token(token)
            except UnexpectedInput:
                raise unexpected(text, at - len(value), start) from None
        try:
            return state.feed_token(_END, True)
        except UnexpectedInput:
            raise Problem(text.place, f"the {start} ends too early: '{text.strip()}'") from None

    def _new_state(self, start: str) -> Any:
        """Lark takes as long to set up a parser as to read a short text."""
        if start not in self._first_states:
            self._first_states[start] = self._lark.parse_interactive(start=start).parser_state
        first = self._first_states[start]
        return type(first)(first.parse_conf, first.lexer)

    def _pattern(self, choices: Container[str]) -> tuple[object, re.Pattern[str]]:
        terminals = sorted(
            (each for each in self._lark.terminals if each.name in choices),
            key=lambda each: (-each.priority, -each.pattern.max_width, -len(each.pattern.value)),
        )
        groups = "".join(f"(?P<{each.name}>{each.pattern.to_regexp()})|" for each in terminals)
        pattern = re.compile(rf"\s*(?:{groups}(?P<OTHER>\S))")
        return self._patterns.setdefault(id(choices), (choices, pattern))


def unexpected(text: Text, at: int, language: str) -> Problem:
    place = text.place.find(text[at], text.count(text[at], 0, at), whole=False)
    token = re.findall(r"\w+|`[^`]*`|.", text[at:])[0]
    return Problem(place, f"unexpected '{token}' in the {language}")


def _check_limits(text: Text, brackets: str) -> None:
    if len(text) <= min(MAX_NESTING, MAX_DIGITS):
        return
    is_small = len(text) <= MAX_EXPANSION and sum(map(text.count, brackets[::2])) <= MAX_NESTING
    if is_small and not _LONG_NUMBER.search(text):
        return
    depth = 0
    for token in re.findall(r"`[^`]*`|[][()<>]|[0-9]+", text):
        depth += (token in brackets[::2]) - (token in brackets[1::2])
        if depth > MAX_NESTING:
            raise Problem(text.place, f"nesting exceeds the limit of {MAX_NESTING} levels")
        if len(token) > MAX_DIGITS and token.isdigit():
            raise Problem(text.place, f"number exceeds the limit of {MAX_DIGITS} digits")
    if len(text) > MAX_EXPANSION:
        raise Problem(text.place, f"text exceeds the limit of {MAX_EXPANSION} characters")
