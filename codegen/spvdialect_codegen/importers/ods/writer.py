"""Writes entries as YAML in the style of the built-in specs, with a comment on what each lost."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spvdialect_codegen.importers.ods.draft import SECTIONS, Item
from spvdialect_codegen.importers.ods.losses import LOSSES

_WIDTH = 100
_LONGEST_DETAIL = 80
_KEY_INDENT = "    "
# What needs no quotes: between brackets, and alone after its key.
_PLAIN_INSIDE = re.compile(r"[A-Za-z0-9_(](?:[A-Za-z0-9_ .<>()|&=/'+*;-]*[A-Za-z0-9_.>)])?")
_PLAIN_ALONE = re.compile(r"(?!.*(?:: | #|[: ]$))[\w($].*")
_NO_TEXT = re.compile(r"null|true|false|yes|no|on|off|[0-9][0-9a-fx_.:+-]*", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    item: Item | None = None
    key: str = ""


def spec_lines(dialect: str, summary: str, items: Sequence[Item]) -> list[Line]:
    lines = [*map(Line, _lost_interfaces(items)), Line(f"dialect: {_scalar(dialect)}")]
    lines += map(Line, _block("summary", summary, "") if summary else ())
    for section in SECTIONS:
        if entries := [item for item in items if item.section == section]:
            lines += (Line(""), Line(f"{section}:"))
            lines += (line for item in entries for line in _entry(item))
    return lines


def one_line(text: str) -> str:
    """For a comment, which any line break would end."""
    return "".join(each if each.isprintable() else " " for each in text)


def _lost_interfaces(items: Sequence[Item]) -> list[str]:
    """Once for the file, since most ops have the same few."""
    names = sorted({name for item in items for name in item.lost.get("interfaces", ())})
    return _wrapped(one_line(f"Lost: interfaces ({', '.join(names)})"), "# ") if names else []


def _mark(item: Item) -> str:
    def told(what: str) -> str:
        details = one_line(", ".join(item.lost[what]))
        text = textwrap.shorten(details, _LONGEST_DETAIL, placeholder=" ...")
        return f"{what} ({text})" if text.strip(" .") else what

    marks = [told(what) for what in LOSSES if what in item.lost and what != "interfaces"]
    return f"Lost: {'; '.join(marks)}" if marks else ""


def _entry(item: Item) -> Iterator[Line]:
    keys = {key: value for key, value in item.keys.items() if value}
    head, mark = f"  {_scalar(item.name)}:", _mark(item)
    comment = f" # {mark}" * bool(mark)
    whole = f"{head} {_alone(keys['is'] if [*keys] == ['is'] else keys)}{comment}"
    # In an op, the line of a fault must tell its key.
    may_be_short = item.section != "ops" or keys.keys() <= {"family", "summary", "traits"}
    if not keys or (may_be_short and len(whole) <= _WIDTH):
        yield Line(whole, item)
        return
    lines = [head + comment]
    if mark and len(lines[0]) > _WIDTH:
        lines = [head, *_wrapped(mark, f"{_KEY_INDENT}# ")]
    yield from (Line(text, item) for text in lines)
    for key, value in keys.items():
        yield from (Line(text, item, key) for text in _block(key, value, _KEY_INDENT))


def _block(key: str, value: Any, indent: str) -> Iterator[str]:
    head = f"{indent}{_scalar(key)}:"
    line, inner = f"{head} {_alone(value)}", indent + "  "
    is_prose = isinstance(value, str) and indent == _KEY_INDENT
    if is_prose and "\n" in value and value.replace("\n", "").isprintable():
        yield f"{head} |-"
        yield from textwrap.indent(value, inner).split("\n")
    elif len(line) <= _WIDTH:
        yield line
    elif isinstance(value, dict):
        yield head
        for name, each in value.items():
            yield from _block(name, each, inner)
    elif isinstance(value, list):
        yield head
        yield from (f"{inner}- {_alone(each)}" for each in value)
    elif is_prose and value.isprintable() and "  " not in value:
        yield f"{head} >-"
        yield from _wrapped(value, inner)
    else:
        yield line


def _wrapped(text: str, margin: str) -> list[str]:
    lines = textwrap.wrap(
        text, _WIDTH - len(margin), break_long_words=False, break_on_hyphens=False
    )
    return [margin + line for line in lines]


def _alone(value: Any) -> str:
    return _scalar(value, _PLAIN_ALONE) if isinstance(value, str) else _flow(value)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_scalar(key)}: {_flow(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return str(value).lower() if isinstance(value, int) else _scalar(value)


def _scalar(text: str, plain: re.Pattern[str] = _PLAIN_INSIDE) -> str:
    """Quoted where any reader of YAML, an editor's too, would take it for something else."""
    if plain.fullmatch(text) and text.isprintable() and not _NO_TEXT.fullmatch(text):
        return text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'
