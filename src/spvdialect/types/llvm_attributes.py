"""What the attributes of LLVM's ops say: types, indices and cases."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    DenseArrayAttr,
    DenseAttr,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.types.builtin_facts import attribute_type
from spvdialect.types.llvm import is_compatible

DYNAMIC_INDEX = -(1 << 31)


def held_llvm_type(op: Operation, key: str) -> Type:
    type = attribute_type(op.attributes[key])
    if not is_compatible(type):
        raise Mismatch(f"expects an LLVM dialect-compatible type, but got '{type}'")
    return type


def gep_indices(op: Operation) -> Sequence[int | Value]:
    raw, dynamic = op.attributes["rawConstantIndices"], iter(op.operands[1:])
    assert isinstance(raw, DenseArrayAttr)
    if raw.values.count(DYNAMIC_INDEX) != len(op.operands) - 1:
        raise Mismatch("expected as many dynamic indices as specified in 'rawConstantIndices'")
    return [next(dynamic) if index == DYNAMIC_INDEX else index for index in raw.values]


def case_values(op: Operation) -> list[int]:
    values, count = op.attributes.get("case_values"), len(op.successors) - 1
    cases = values.elements if isinstance(values, DenseAttr) else []
    if len(cases) != count:
        raise Mismatch("expects number of case values to match number of case destinations")
    if any(case.type is not op.operands[0].type for case in cases):
        raise Mismatch("expects case value type to match condition value type")
    return [int(case.value) for case in cases]
