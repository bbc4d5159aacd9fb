"""Carries an op's assembly format over. The languages differ in how enums and symbols are shown."""

from __future__ import annotations

import re

from spvdialect_codegen.importers.ods.parts import Part, Parts

_TOKEN = re.compile(
    r'`[^`]*`|"(?:\\.|[^"\\])*"|(?:qualified|ref|type)\(\$\w+\)|\$\w+'
    r"|(?<![-\w])type\((?:operands|results)\)"
)
_INDEX_LIST = re.compile(r"custom<DynamicIndexList>\( ?\$(\w+), ?\$(\w+)")
_GROUP = re.compile(r"`[^`]*`|\$\w+|[()]")


class NoFormat(Exception):
    """Says why the op must have the generic syntax."""


def carried_over(format: str, parts: Parts) -> str:
    if directives := {*re.findall(r"custom<(\w+)>", format)} - {"DynamicIndexList"}:
        raise NoFormat(f"custom<{min(directives)}>")
    _check_shown(format, parts)
    for values, numbers in _INDEX_LIST.findall(format):
        operand, attribute = parts.by_name.get(values), parts.by_name.get(numbers)
        if operand and attribute and attribute.declaration == "DenseI64Array":
            attribute.constraint = f"IndexList({operand.name})"

    def token(match: re.Match[str]) -> str:
        if role := re.fullmatch(r"type\((\w+)\)", match[0]):  # MLIR writes a list in full
            is_short = any(part.may_be_short for part in parts.of(role[1]))
            is_free = is_short and not _is_inside(format, match.start())
            return f"qualified({match[0]})" if is_free else match[0]
        before, _, name = match[0].removesuffix(")").partition("$")
        part = None if match[0][0] in '`"' else parts.by_name.get(name)
        if part is None:
            return match[0]
        if before == "type(" and part.is_qualified and not _is_inside(format, match.start()):
            return f"qualified(type(${part.name}))"
        return f"{before}${part.name})" if before else part.shown.format(f"${part.name}")

    return _TOKEN.sub(token, format)


def is_default(format: str, parts: Parts) -> bool:
    """Whether a spec without a format says the same."""
    operands, results = parts.of("operands"), parts.of("results")
    return (
        format.replace(" ", "") == "operandsattr-dict`:`functional-type(operands,results)"
        and bool(operands or results)
        and all(part.is_single for part in operands[:-1])
        and sum(not part.is_single for part in results) < 2
    )


def shows_type(format: str, part: Part) -> bool:
    lists = re.findall(r"type ?\(([^()]*)\)", format)
    return any({f"${part.name}", part.role} & {*re.split("[ ,]", each)} for each in lists)


def fold_successor_operands(format: str, parts: Parts) -> str:
    """In ODS, what a branch hands over is an operand; in a spec, it comes with the successor."""
    successors = parts.of("successors")
    handed: list[Part] = parts.of("operands")[-len(successors) :]
    if len(handed) < len(successors) or any(part.is_single for part in handed):
        return format
    for part in handed:
        parts.hand_over(part)
        name = re.escape(f"${part.name}")
        format = re.sub(rf" ?\( ?`\(` {name}\^ `:` type\({name}\) `\)` ?\)\?", "", format)
    return format


def _is_inside(format: str, position: int) -> bool:
    """Whether an element is an argument of a directive."""
    return format[:position].rstrip().endswith(("qualified(", "ref(", ","))


def _check_shown(format: str, parts: Parts) -> None:
    depth = 0
    for token in _GROUP.findall(format):
        depth += (token == "(") - (token == ")")
        if part := parts.by_name.get(token[1:]) if token[0] == "$" else None:
            if part.why_hidden:
                raise NoFormat(part.why_hidden)
            if part.lost_default and not depth:
                raise NoFormat(f"the default of {part.name}")
