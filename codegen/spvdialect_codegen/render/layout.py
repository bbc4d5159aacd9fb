"""Lays generated code out much as a formatter would, in a fraction of the time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from spvdialect_codegen.render.python import STRING, TRIPLE_QUOTED, WIDTH

_LONG_LINES = re.compile(rf"\n(?: *{TRIPLE_QUOTED}|(?=.{{{WIDTH + 1}}})(?! *#)(.*))")
_INNERMOST = r"\([^()\[\]{}\"']*\)"
# Each branch starts with one plain character, so `re` skips quickly to the next of those.
_PUNCTUATION = re.compile(
    rf"{STRING}|{_INNERMOST}|\(|\)|\[|\]|\{{|\}}|,| (?:or|and|if|else|for|is not|=) "
)
_DEPTHS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_LOOSEST_FIRST = ((" for ",), (" if ", " else "), (" or ",), (" and ",), (" is not ",))
_ONE_STRING = re.compile(r'(f?)"(?!")([^"\\]*(?:\\.[^"\\]*)*)"(,?)')
_UP_TO_A_FIELD = re.compile(r"[^{]*(?:\{\{[^{]*)*\{[^{}]*\}")
_AFTER_TWO_BLANKS = re.compile(r"\n\n?((?:@\w+\n)?(?:class |def |TREES\b|make_on_first_use))")
_LAMBDA = re.compile(r"(lambda x: )(.*?)(,?)")
_WORD = re.compile(r"[^ ]* ")


def fit(code: str) -> str:
    """Breaks long lines, and evens out blank lines. Docstrings and comments stay as they are."""
    text = _LONG_LINES.sub(_fitted, f"\n{code.strip()}")[1:]
    text = re.sub("\n\n\n+", "\n\n", text)
    return _AFTER_TWO_BLANKS.sub(lambda match: f"\n\n\n{match[1]}", text) + "\n"


def _fitted(match: re.Match[str]) -> str:
    return "\n".join(["", *_statement(match[1])]) if match[1] else match[0]


@lru_cache(maxsize=4096)
def _statement(line: str) -> Sequence[str]:
    """Adds brackets where the line has none that are fit to break at."""
    code = line.lstrip()
    indent = line[: -len(code)]
    if code.startswith("from "):
        module, _, names = code.partition(" import ")
        return _block(indent, f"{module} import (", [f"{n}," for n in names.split(", ")], ")")
    if code.startswith("if ") and code.endswith(":"):
        if pieces := _at_operators(code[3:-1]):
            return _block(indent, "if (", pieces, "):")
    elif code.startswith("return "):
        return _with_value(indent, "return ", code.removeprefix("return "))
    elif " = " in code and len(sides := _cut(code, " = ")) == 2:
        left, value = sides[0], sides[1].removeprefix("= ")
        targets = _cut(left, ",")
        is_plain = len(targets) == 1 and ": " not in left
        if is_plain or len(f"{indent}{left} = {value.partition('(')[0]}(") <= WIDTH:
            return _with_value(indent, f"{left} = ", value)
        if len(targets) > 1:
            *opening, last = _block(indent, "(", [f"{target}," for target in targets], ") = ")
        else:
            *opening, last = _at_brackets(indent, "", f"{left} = ", must_break=True)
        return [*opening, *_with_value(indent, last.lstrip(), value)]
    return _at_brackets(indent, "", code)


def _with_value(indent: str, head: str, value: str) -> list[str]:
    is_long = len(indent + head + value) > WIDTH
    if is_long and (_ONE_STRING.fullmatch(value) or _at_operators(value)):
        return _block(indent, f"{head}(", [value], ")")
    return _at_brackets(indent, head, value)


def _enclosed(indent: str, code: str) -> list[str]:
    """Lines for code that is inside brackets, where it may be broken anywhere."""
    if len(indent) + len(code) <= WIDTH:
        return [indent + code]
    if match := _ONE_STRING.fullmatch(code):
        return _adjacent_strings(indent, *match.groups())
    if match := _LAMBDA.fullmatch(code):
        if pieces := _at_operators(match[2]):
            return _block(indent, f"{match[1]}(", pieces, f"){match[3]}")
    elif pieces := _at_operators(code):
        return [line for piece in pieces for line in _enclosed(indent, piece)]
    return _at_brackets(indent, "", code)


def _block(indent: str, opening: str, pieces: Sequence[str], closing: str) -> list[str]:
    lines, deeper = [indent + opening], f"{indent}    "
    for piece in pieces:
        lines += _enclosed(deeper, piece)
    return [*lines, indent + closing]


def _at_operators(code: str) -> list[str]:
    """The operands of the loosest operator outside brackets; none if there is no such operator."""
    for operators in _LOOSEST_FIRST:
        if operators[0] in code and len(pieces := _cut(code, *operators)) > 1:
            return pieces
    return []


def _at_brackets(indent: str, head: str, code: str, must_break: bool = False) -> list[str]:
    pair = _widest_brackets(code) if must_break or len(indent + head + code) > WIDTH else None
    if pair is None:
        return [indent + head + code]
    start, end = pair
    inside = code[start + 1 : end]
    pieces = [inside]
    if len(indent) + 4 + len(inside) > WIDTH or code[start] != "(":
        items = _cut(inside, ",")
        if len(items) > 1 and len(_cut(inside, " for ")) == 1:
            pieces = [f"{item}," for item in items]
    return _block(indent, head + code[: start + 1], pieces, code[end:])


def _adjacent_strings(indent: str, prefix: str, text: str, comma: str) -> list[str]:
    """Python joins them as it compiles. An f-string is cut after a field, others after a space."""
    room = WIDTH - len(f'{indent}{prefix}""{comma}')
    unit = _UP_TO_A_FIELD if prefix else _WORD
    units, position = list[str](), 0
    while match := unit.match(text, position):
        units.append(match[0])
        position = match.end()
    if units and prefix:
        units[-1] += text[position:]
    else:
        units.append(text[position:])
    pieces = units[:1]
    for each in filter(None, units[1:]):
        if len(pieces[-1]) + len(each) <= room:
            pieces[-1] += each
        else:
            pieces.append(each)
    lines = [f'{indent}{prefix}"{piece}"' for piece in pieces]
    return [*lines[:-1], lines[-1] + comma]


def _cut(code: str, *separators: str) -> list[str]:
    """Splits outside all brackets. A comma is dropped; an operator starts the next piece."""
    pieces, start = [], 0
    for token, at in _outermost(code):
        if token in separators:
            pieces.append(code[start:at].strip())
            start = at + (token == ",")
    return [piece for piece in (*pieces, code[start:].strip()) if piece]


def _widest_brackets(line: str) -> tuple[int, int] | None:
    """The longest outermost pair of brackets."""
    brackets = [at for token, at in _outermost(line) if token in _DEPTHS]
    pairs = [pair for pair in zip(brackets[::2], brackets[1::2]) if pair[1] > pair[0] + 1]
    return max(pairs, key=lambda pair: pair[1] - pair[0], default=None)


@lru_cache(maxsize=64)
def _outermost(code: str) -> list[tuple[str, int]]:
    """The punctuation that is inside no brackets, and where it is."""
    found: list[tuple[str, int]] = []
    depth = 0
    for match in _PUNCTUATION.finditer(code):
        before, token = depth, match[0]
        if token in _DEPTHS:
            depth += _DEPTHS[token]
        elif token[0] == "(":  # with no brackets inside, it comes whole
            found += () if depth else (("(", match.start()), (")", match.end() - 1))
            continue
        if not (before and depth):
            found.append((token, match.start()))
    return found
