"""Markdown as text, and the phrases of the reference pages."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from spvdialect_codegen.model import Availability, Check, Encoding, Op, Part

_CODE = r"(?<!`)(?P<run>`{1,9})(?!`).{1,4000}?(?<!`)(?P=run)(?!`)"
_IN_LINE = re.compile(rf"{_CODE}|(?P<special>[\\`<>\[\]*&~]|\b_|_\b|^[#+-])")
_MAY_BE_MARKUP = re.compile(r"[\\`<>\[\]*&~_#+-]")
_IN_BLOCK = re.compile(rf"{_CODE}|(?P<special>[\\`<~])", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def _escape(match: re.Match[str]) -> str:
    return "\\" * bool(match["special"]) + match[0]


@lru_cache(maxsize=4096)
def line(text: str | None) -> str:
    """One line in which only code spans are markup."""
    text = " ".join((text or "").split())
    return _IN_LINE.sub(_escape, text) if _MAY_BE_MARKUP.search(text) else text


def paragraphs(text: str) -> str:
    """Markdown that cannot open a fence or a tag and leave it open."""
    return _IN_BLOCK.sub(_escape, text.strip())


def cell(markdown: str) -> str:
    return markdown.replace("|", "\\|")


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


@cache
def code(text: str) -> str:
    text = " ".join(text.split())
    if "`" not in text:
        return text and f"`{text}`"
    return f"{(fence := _fence(text, 1))} {text} {fence}"


def code_block(text: str, language: str = "") -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text.strip(chr(10))}\n{fence}"


def tidy(page: str) -> str:
    lines = map(str.rstrip, page.strip().split("\n"))
    return _CONTROL.sub("\ufffd", "\n".join(lines)) + "\n"


@cache
def needs(availability: Availability) -> str:
    """What a module must declare."""
    version, last = availability.version, availability.last_version
    ways = [f"SPIR-V {version[0]}.{version[1]}"] if version and version > (1, 0) else []
    ways += [*map(code, availability.extensions)] * (version != (1, 0))
    demands = [" or ".join(map(code, availability.capabilities)), " or ".join(ways)]
    demands += [f"at most SPIR-V {last[0]}.{last[1]}"] if last else []
    return "; ".join(filter(None, demands))


def encoding(encoding: Encoding) -> str:
    within = f" of {code(encoding.instruction_set)}" * bool(encoding.instruction_set)
    words = ", ".join(f"{word.part.name} ({word.form})" for word in encoding.words or ())
    return f"{code(encoding.instruction)}, opcode {encoding.opcode}{within}" + (
        words and f": {words}"
    )


def facts(op: Op) -> str:
    found = {
        "Class": code(op.symbol.name),
        "Also read as": ", ".join(map(code, op.aliases)),
        "Types": "; ".join(code(f"{name}: {bound}") for name, bound in op.variables),
        "Traits": ", ".join(map(code, op.declared_traits)),
        "Computes": code(op.computation.text) if op.computation else "",
        "Effects": ", ".join(map(code, op.declared_effects)),
        "Implements": ", ".join(code(interface.name) for interface, _ in op.interfaces),
        "Encoding": encoding(op.encoding) if op.encoding else "",
        "Needs": needs(op.availability),
    }
    return "\n".join([f"- {label}: {text}" for label, text in found.items() if text])


@lru_cache(maxsize=64)
def part_row(part: Part) -> str:
    is_renamed = part.python_name != part.name and part.role != "shown"
    name = f"`{part.name}`" + f" (in Python `{part.python_name}`)" * is_renamed
    role = f"{part.role} of `{part.region.name}`" if part.region else part.role
    return f"| {name} | {role} | {cell(code(part.declaration))} |"


@lru_cache(maxsize=64)
def check_row(check: Check) -> str:
    return f"| {cell(code(check.text))} | {cell(line(check.message))} |"
