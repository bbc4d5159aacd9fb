"""Where a pointer points, and what is done with the memory behind one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias, cast

from spvdialect.analysis.debug_info import is_note
from spvdialect.dialects.builtin import LoadLike, PartLike, StoreLike
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.meaning.effects import is_volatile
from spvdialect.meaning.lanes import constant_in
from spvdialect.types.spirv_facts import is_composite, part_type
from spvdialect.types.spirv_struct import StructType

Path: TypeAlias = tuple[int | Value, ...]
"""Indices, with a number for each that is constant."""

_known: ContextVar[dict[Operation, LoadLike | StoreLike | None] | None]
_known = ContextVar("accesses", default=None)


def path_of(indices: Sequence[Value]) -> Path:
    path: Path = ()
    for index in indices:
        constant = constant_in(index)
        path += (constant.value if isinstance(constant, IntegerAttr) else index,)
    return path


def is_fixed(path: Path) -> bool:
    return Value not in map(type, path)


def may_meet(first: Path, second: Path) -> bool:
    """From one start."""
    return first == second or not any(a != b and is_fixed((a, b)) for a, b in zip(first, second))


def type_at(type: Type | None, path: Path) -> Type | None:
    """That of a part of a SPIR-V composite, if it has such a part."""
    for step in path:
        if isinstance(type, StructType):
            is_member = isinstance(step, int) and 0 <= step < len(type.members)
            type = type.members[cast(int, step)] if is_member else None
        else:
            type = part_type(type) if type and is_composite(type) else None
    return type


def traced(pointer: Value) -> tuple[Value, tuple[Value, ...]]:
    """The pointer that this one is a part of, and the indices that lead from there."""
    indices: tuple[Value, ...] = ()
    while part := PartLike.of(pointer.defining_op):
        pointer, indices = part.base, (*part.indices, *indices)
    return pointer, indices


class Access(NamedTuple):
    """A load with its result, or a store with what it writes."""

    op: Operation
    value: Value
    indices: tuple[Value, ...]
    path: Path

    @property
    def is_store(self) -> bool:
        return not self.op.results


class Uses:
    """All that is done with some pointers, and with the pointers to parts of their memory."""

    def __init__(self, pointers: Iterable[Value]) -> None:
        self.loads: list[Access] = []
        self.stores: list[Access] = []
        self.parts: list[Operation] = []
        self.notes: list[Operation] = []
        self.others: list[Operation] = []
        """Volatile accesses, and the ops through which the memory may be reached unseen."""
        pending: list[tuple[Value, tuple[Value, ...]]] = [(pointer, ()) for pointer in pointers]
        for pointer, indices in pending:
            for op in pointer.users:
                if part := PartLike.of(op):
                    self.parts.append(op)
                    pending.append((part.address, (*indices, *part.indices)))
                elif (access := as_access(op)) and op.operands.count(pointer) == 1:
                    if access.address is not pointer:
                        self.others.append(op)
                        continue
                    whole = (*indices, *access.indices)
                    found = self.loads if op.results else self.stores
                    found.append(Access(op, access.value, whole, path_of(whole)))
                else:
                    (self.notes if is_note(op) else self.others).append(op)

    @property
    def accesses(self) -> list[Access]:
        return self.loads + self.stores


def as_access(op: Operation) -> LoadLike | StoreLike | None:
    """A load or store that need not happen as it stands."""
    known = _known.get()
    if known is not None and op in known:
        return known[op]
    access = LoadLike.of(op) if op.results else StoreLike.of(op)
    if access is not None and is_volatile(op):
        return None
    if known is not None:
        known[op] = access
    return access


@contextmanager
def fixed_declarations() -> Iterator[None]:
    """Lets `as_access` remember, in work that makes no memory volatile."""
    token = _known.set({})
    try:
        yield
    finally:
        _known.reset(token)
