"""Finds the argument that made an op's constructor fail."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from spvdialect.ir.core import Operation, Region, Value
from spvdialect.ir.misuse import expect
from spvdialect.ir.signature import (
    Operand,
    OptionalOperand,
    SuccessorOperands,
    VariadicOperand,
    VariadicRegion,
    VariadicSuccessor,
)
from spvdialect.ir.types import Type


def check_arguments(op: Operation, given: dict[str, Any]) -> None:
    def check_each(items: Any, kind: type, role: str) -> None:
        expect(items, Iterable, role)
        for item in items:
            expect(item, kind, f"each of {role}")

    for name, value in given.items():
        part, role = getattr(type(op), name, None), f"'{name}' of '{op.name}'"
        if isinstance(part, VariadicOperand | SuccessorOperands):
            check_each(value, Value, role)
        elif isinstance(part, Operand) or (isinstance(part, OptionalOperand) and value is not None):
            expect(value, Value, f"operand {role}")
        elif isinstance(part, VariadicRegion):
            check_each(value, Region, role)
        elif isinstance(part, VariadicSuccessor):
            check_each(value, Sequence, role)
        elif part is None and name.endswith("_types"):
            check_each(value, Type, role)
