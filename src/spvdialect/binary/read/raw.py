"""Reads the instructions that are kept word for word."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, cycle

from spvdialect.binary.read.module import ModuleReader
from spvdialect.binary.reader import word_kinds
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.registry import find_layout
from spvdialect.ir.types import Type
from spvdialect_generated import spirv


def set_name(module: ModuleReader, id: int) -> str:
    if id not in module.outline.sets:
        raise Mismatch(f"uses id {id} as an instruction set, which it is not")
    return module.outline.sets[id]


def _sort_words(module: ModuleReader, kinds: Iterable[str]) -> tuple[ArrayAttr, list[Value]]:
    words: list[Attribute] = []
    operands: list[Value] = []
    for word, kind in zip(module.words, kinds):
        if kind == "l":
            words.append(spirv.LiteralAttr(word))
        elif module.is_static(word):
            words.append(module.static_of(word))
        else:
            words.append(unit)
            operands.append(module.value_of[word])
    return ArrayAttr(tuple(words)), operands


def extended_words(module: ModuleReader, name: str, number: int) -> tuple[ArrayAttr, list[Value]]:
    """All are ids, unless the set's grammar says otherwise."""
    fixed, _, repeated = find_layout(number, name).partition("*")
    return _sort_words(module, chain(fixed, cycle(repeated or "i")))


def unless_implied(words: ArrayAttr) -> ArrayAttr | None:
    return None if all(word is unit for word in words) else words


def raw_instruction(
    module: ModuleReader, kind: type[Operation], words: list[int], result_types: Sequence[Type]
) -> Operation:
    if kind.opcode is None or kind.instruction_set or kind.signature.successors:
        raise Mismatch("needs plain constants for its enum operands")
    module.words = iter(words)
    layout, operands = _sort_words(module, word_kinds(kind, words, result_types))
    return spirv.InstructionOp(operands, kind.opcode, unless_implied(layout), *result_types)
