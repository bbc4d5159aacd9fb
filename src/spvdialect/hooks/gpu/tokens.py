"""The syntax of an op that may run while the host goes on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.core import Value
from spvdialect.ir.types import Type

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def token_type() -> Type:
    found: Type = registry.find_definition("!gpu.async.token")()
    return found


def parse_async(parser: Parser) -> tuple[list[Type], list[int]]:
    """`async [%a, %b]`, right after the op's name. Either half may be left out."""
    is_named = parser.peek(-2) == "="
    types = [token_type()] if parser.accept("async") else []
    if types and not is_named:
        raise Mismatch("is 'async', so needs a name for its token")
    return types, parser.delimited("[", parser.operand, "]") if parser.at("[") else []


def print_async(printer: Printer, types: Sequence[Type], dependencies: Sequence[Value]) -> str:
    if any(type is not token_type() for type in types):
        raise Mismatch("has a result that is no token")
    waits = f"[{printer.values(dependencies)}]" if dependencies else ""
    return f"async {waits}".rstrip() if types else waits
