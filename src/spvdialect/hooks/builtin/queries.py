"""What expressions can ask of regions, ops, values and lists."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from spvdialect.ir.attributes import TypeAttr
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.types import FunctionType


def arguments(region: Sequence[Block]) -> Sequence[Value] | None:
    return region[0].arguments if region else None


def terminator(region: Sequence[Block]) -> Operation | None:
    return region[-1].last if region else None


def yielded(region: Sequence[Block]) -> Sequence[Value] | None:
    last = terminator(region)
    return last.operands if last else None


def ops(region: Sequence[Block]) -> Sequence[Operation]:
    return [op for block in region for op in block.ops]


def signature(op: Operation) -> FunctionType | None:
    held = op.attributes.get("function_type")
    type = held.value if isinstance(held, TypeAttr) else None
    return type if isinstance(type, FunctionType) else None


def definer(value: Value) -> Operation | None:
    return value.defining_op


def users(value: Value) -> Sequence[Operation]:
    return value.users


def is_same(first: Value, second: Value) -> bool:
    return first is second


def product(numbers: Sequence[int]) -> int:
    return math.prod(numbers)


def ascending(numbers: Sequence[int]) -> Sequence[int]:
    return sorted(numbers)


def is_unique(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


def is_permutation(numbers: Sequence[int]) -> bool:
    return sorted(numbers) == [*range(len(numbers))]
