"""Writes entries as YAML in the style of the built-in specs, with a comment on what each lost."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spvdialect_codegen.importers.ods.draft import SECTIONS, Item

_WIDTH = 100
_LONGEST_DETAIL = 60
_PLAIN = re.compile(r"[A-Za-z0-9_(](?:[A-Za-z0-9_ .<>()|&=/'+*;-]*[A-Za-z0-9_.>)])?")


class Line(NamedTuple):
    text: str
    item: Item | None = None
    key: str = ""


def spec_lines(dialect: str, items: Sequence[Item]) -> list[Line]:
    lines = [Line(f"dialect: {_scalar(dialect)}")]
    for section in SECTIONS:
        if entries := [item for item in items if item.section == section]:
            lines += (Line(""), Line(f"{section}:"))
            lines += (line for item in entries for line in _entry(item))
    return lines


def one_line(text: str) -> str:
    """For a comment, which any line break would end."""
    return "".join(each if each.isprintable() else " " for each in text)


def losses(item: Item) -> str:
    def told(what: str, details: list[str]) -> str:
        text = textwrap.shorten(one_line(", ".join(details)), _LONGEST_DETAIL, placeholder=" ...")
        return f"{what} ({text})" if text.strip(" .") else what

    return "; ".join(told(*each) for each in item.lost.items())


def _entry(item: Item) -> Iterator[Line]:
    keys = {key: value for key, value in item.keys.items() if value}
    head, comment = f"  {_scalar(item.name)}:", f" # Lost: {losses(item)}" * bool(item.lost)
    whole = f"{head} {_flow(keys['is'] if [*keys] == ['is'] else keys)}{comment}"
    # In an op, the line of a fault must tell its key.
    may_be_short = item.section != "ops" or keys.keys() <= {"family", "summary", "traits"}
    if not keys or (may_be_short and len(whole) <= _WIDTH):
        yield Line(whole, item)
        return
    yield Line(head + comment, item)
    for key, value in keys.items():
        yield from (Line(text, item, key) for text in _block(key, value, "    "))


def _block(key: str, value: Any, indent: str) -> Iterator[str]:
    head = f"{indent}{_scalar(key)}:"
    line, indent = f"{head} {_flow(value)}", indent + "  "
    if len(line) <= _WIDTH:
        yield line
    elif isinstance(value, dict):
        yield head
        for name, each in value.items():
            yield from _block(name, each, indent)
    elif isinstance(value, list):
        yield head
        yield from (f"{indent}- {_flow(each)}" for each in value)
    elif str(value).isprintable() and len(indent) == len("      "):
        yield f"{head} >-"
        words = str(value)
        yield from textwrap.wrap(
            words,
            _WIDTH,
            initial_indent=indent,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
    else:
        yield line


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_scalar(key)}: {_flow(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return str(value).lower() if isinstance(value, int) else _scalar(value)


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'
