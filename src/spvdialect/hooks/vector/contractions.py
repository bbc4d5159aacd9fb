"""The attributes of `vector.contract`, which stand before its operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    StringAttr,
    spell_dictionary,
)
from spvdialect.ir.checks import as_a
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.fields import to_tuple
from spvdialect_generated.vector.enums import IteratorType

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_LEADING = ("indexing_maps", "iterator_types", "kind")


def array_attr(elements: Sequence[Attribute]) -> ArrayAttr:
    return ArrayAttr(to_tuple(elements))


def affine_maps(attribute: ArrayAttr) -> tuple[AffineMap, ...]:
    return tuple([as_a(each, AffineMap) for each in attribute.elements])


def iterators(attribute: ArrayAttr) -> tuple[IteratorType, ...]:
    return tuple([as_a(each, IteratorType) for each in attribute.elements])


def parse_contraction(parser: Parser, op_class: type[Op]) -> Op:
    parser.check_later()
    attributes = dict(as_a(parser.typed_attribute(), DictionaryAttr).entries)
    operands = parser.operands()
    parser.attr_dict(attributes)
    parser.expect(":")
    types = parser.separated(parser.type)[:2]  # MLIR ignores any more
    parser.expect("into")
    result = parser.type()
    if isinstance(names := attributes.get("iterator_types"), ArrayAttr):
        cases = [IteratorType.named(as_a(name, StringAttr).value) for name in names.elements]
        attributes["iterator_types"] = ArrayAttr(cases)
    return op_class.create(parser.resolve_all(operands, [*types, result]), (result,), attributes)


def print_contraction(printer: Printer, op: Operation) -> str:
    op.signature.check(op)
    if op.operands[2].type is not op.results[0].type:
        raise Mismatch("has an accumulator that its syntax cannot hold")
    leading = {key: op.attributes[key] for key in _LEADING if key in op.attributes}
    cases = iterators(as_a(leading["iterator_types"], ArrayAttr))
    leading["iterator_types"] = ArrayAttr([StringAttr(case.name) for case in cases])
    return (
        f" {spell_dictionary(list(leading.items()))} {printer.values(op.operands)}"
        f"{printer.attr_dict(op, _LEADING)}"
        f" : {printer.types(op.operands[:2])} into {op.results[0].type}"
    )
