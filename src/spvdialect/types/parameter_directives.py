"""The `custom<...>` directives that the formats of all types and attributes can use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.ir.types import DYNAMIC, Type

if TYPE_CHECKING:
    from spvdialect.ir.affine import AffineMap
    from spvdialect.text.parser import Parser


def parse_shape(parser: Parser) -> tuple[Sequence[int], Type]:
    """`4x?xf32`."""
    return parser.dimensions(), parser.type()


def print_shape(shape: Sequence[int], element: Type) -> str:
    return "".join(["?x" if size == DYNAMIC else f"{size}x" for size in shape]) + str(element)


def parse_bare_map(parser: Parser) -> AffineMap:
    """`(d0) -> (d0)`."""
    from spvdialect.text import affine

    return affine.parse_bare_map(parser)


def print_bare_map(map: AffineMap) -> str:
    return map.text.removeprefix("affine_map<")[:-1]


def parse_verbatim(parser: Parser) -> str:
    """Whatever follows the name of a type or attribute, if anything does."""
    if parser.at("<"):
        return parser.as_written(".")[1:]
    # In `#dialect<name text>` it ends at the bracket. Inside a type, the tokens start at `<`.
    before = parser.tokens[max(parser.position - 3, 0) : parser.position]
    dialect, opening, name = ["!", "!", "!", *before][-3:]
    if dialect[0] not in "#!" or "." in dialect or opening != "<" or name[0] in "#!":
        return ""
    parser.position -= 2
    whole = parser.as_written(".")
    parser.position -= 1
    return whole[whole.index(name) + len(name) : -1]


def print_verbatim(text: str) -> str:
    return text
