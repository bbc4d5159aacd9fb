"""Cuts text into tokens. A token is a string, and its index is its place."""

from __future__ import annotations

import re
from functools import cached_property

from spvdialect.ir.location import Location, Origin

END = ""
"""The token after the last one."""

ENDS = (END, END, END)
"""Room to look ahead."""

STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*(?:"|\\?\n|\\?\Z)'
"""One that is left open takes the rest of its line, which is thus not searched again."""

_NAME = r"(?:[a-zA-Z0-9_$.-]+(?:\#[0-9]+|)|)"
VALUE_NAME = f"%{_NAME}"
_FOLD_DEPTH = 5


def _angle_brackets(depth: int) -> str:
    """Text matches this in one way at most, so a failure costs no more than the text is long."""
    plain = r'[^<>"\n/%^]*'
    nested = f"{_angle_brackets(depth - 1)}|" if depth else ""
    return f"<{plain}(?:(?:{nested}>(?<=->)){plain})*>(?<!->)"


# A type with its parameters is one token where it is plain enough, so that a dictionary finds it
# from its second time on. Others come in pieces, which the parser reads just as well.
# Each branch starts with a plain character or set, which `re` tests before it enters the branch.
_TOKEN = re.compile(
    rf"""(
      [,:=(){{}}\[\]]
    | [%^]{_NAME}
    | [!vm](?:(?<=!)[\w$.]+|(?<=v)ector|(?<=m)emref){_angle_brackets(_FOLD_DEPTH)}
    | [A-Za-z_][\w$.]* | @[A-Za-z_][\w$.]* | [!\#][\w$.]+(?:-(?!>)[\w$.]*)*
    | 0x[0-9a-fA-F]+(?!\w) | \d+(?:\.\d*(?:[eE][-+]?\d+|)|)
    | @?{STRING} | -> | //[^\n\r]* | [^ \n\t\r]
    )[ \n\t\r]*""",
    re.VERBOSE | re.ASCII,
)


def cut(text: str) -> list[str]:
    tokens: list[str] = _TOKEN.findall(text)
    return [token for token in tokens if token[:2] != "//"] if "//" in text else tokens


class Source(Origin):
    """A text and its name. Lines and columns are worked out only when someone asks."""

    def __init__(self, text: str, name: str, first_line: int = 1) -> None:
        self.text = text
        self.name = name
        self._first_line = first_line

    @cached_property
    def offsets(self) -> list[int]:
        text = self.text
        starts = map(re.Match.start, _TOKEN.finditer(text))
        return [*[start for start in starts if not text.startswith("//", start)], len(text)]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def offset(self, position: int) -> int:
        return self.offsets[min(position, len(self.offsets) - 1)]

    def locate(self, position: int) -> Location:
        return self.locate_offset(min(self.offset(position), self._end))

    @cached_property
    def _end(self) -> int:
        return len(self.text.rstrip())

    def locate_offset(self, offset: int) -> Location:
        from bisect import bisect_right  # start-up does without it

        line = bisect_right(self._line_starts, offset) - 1
        start = self._line_starts[line]
        end = self.text.find("\n", start)
        excerpt = self.text[start : end if end >= 0 else None].rstrip("\r")
        return Location(self.name, line + self._first_line, offset - start + 1, excerpt=excerpt)


class Fragment(Source):
    """What lies after the name in a one-token type; its places are those of the whole."""

    def __init__(self, text: str, whole: Source, position: int, skipped: int) -> None:
        super().__init__(text, whole.name)
        self._whole = whole
        self._position = position
        self._skipped = skipped

    def locate_offset(self, offset: int) -> Location:
        whole = self._whole
        return whole.locate_offset(whole.offset(self._position) + self._skipped + offset)
