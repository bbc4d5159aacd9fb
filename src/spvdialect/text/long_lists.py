"""Refuses a list of too many elements before its millions of tokens are cut and read."""

from __future__ import annotations

import re

from spvdialect.errors import Diagnostic
from spvdialect.limits import MAX_ELEMENTS
from spvdialect.text.lexer import STRING, Source

# A list with no other inside is one piece, so most elements are passed over by `re` alone.
_PIECE = rf'\[[^\[\]"/]*\]|\[|\]|<(?<=array<)\s*\w+\s*:[^<>"/]*|{STRING}|//[^\n\r]*'


def refuse_long_lists(source: Source) -> None:
    """The lists inside a list count towards it."""
    text = source.text
    if len(text) < 2 * MAX_ELEMENTS or text.count(",") < MAX_ELEMENTS:
        return
    start = depth = idle_commas = 0
    for match in re.finditer(_PIECE, text):
        piece = match[0]
        if not depth:
            start, idle_commas = match.start(), 0
        if piece == "[":
            depth += 1
        elif piece == "]":
            depth -= depth > 0
        elif piece[0] in '"/':
            idle_commas += piece.count(",")
        if not depth and text.count(",", start, match.end()) - idle_commas >= MAX_ELEMENTS:
            message = f"constant exceeds the limit of {MAX_ELEMENTS} elements"
            raise Diagnostic(source.locate_offset(start), message)
