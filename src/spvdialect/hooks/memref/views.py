"""The permutation of `memref.transpose`, which stands without `affine_map<>`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.ir.affine import AffineMap
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.checks import as_a
from spvdialect.types.parameter_directives import parse_bare_map, print_bare_map

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def parse_permutation(parser: Parser) -> Attribute:
    return parse_bare_map(parser)


def print_permutation(printer: Printer, map: Attribute) -> str:
    return print_bare_map(as_a(map, AffineMap))
