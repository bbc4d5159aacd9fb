"""Checks for instructions that are kept word for word."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, SymbolRefAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import find_symbol


def verify_words(op: Operation) -> None:
    words = op.attributes.get("words")
    if not isinstance(words, ArrayAttr):
        return
    places = words.elements.count(unit)
    if places != len(op.operands):
        raise Mismatch(f"has {len(op.operands)} operands for the {places} `unit`s of its words")
    for word in words:
        if isinstance(word, SymbolRefAttr) and find_symbol(op, word) is None:
            raise Mismatch(f"refers to {word}, which the module does not have")
