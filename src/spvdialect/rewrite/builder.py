"""Inserts ops at a moving point."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from spvdialect.errors import MisuseError
from spvdialect.ir.core import Block, Op, Operation, Value
from spvdialect.ir.misuse import expect


class Builder:
    """Inserts into `block`, ahead of the op `before` or else at the end.

    New ops take the location of `source`, if there is one.
    """

    def __init__(
        self, block: Block, before: Operation | None = None, source: Operation | None = None
    ) -> None:
        _check_place(block, before)
        self.block = block
        self.before = before
        self.source = source

    @classmethod
    def before_op(cls, op: Operation) -> Self:
        return cls(_block_of(op), op, op)

    @classmethod
    def after_op(cls, op: Operation) -> Self:
        return cls(_block_of(op), op.next, op)

    def insert(self, op: Op) -> Op:
        self.block.insert(op, self.before)
        return op if self.source is None else op.locate_at(self.source)

    def __call__(self, op: Operation) -> Value:
        """Inserts an op and gives its one result."""
        if isinstance(op, Operation) and len(op.results) != 1:
            raise MisuseError(f"'{op.name}' has {len(op.results)} results, not one; use `insert`")
        return self.insert(op).result

    @contextmanager
    def at(self, block: Block, before: Operation | None = None) -> Iterator[Block]:
        """Inserts elsewhere for the length of a `with` block."""
        _check_place(block, before)
        outer = self.block, self.before
        self.block, self.before = block, before
        try:
            yield block
        finally:
            self.block, self.before = outer


def _check_place(block: Block, before: Operation | None) -> None:
    expect(block, Block, "the place of a builder")
    if before is not None and _block_of(before) is not block:
        raise MisuseError(f"cannot insert before '{before.name}', which is not in the block")


def _block_of(op: Operation) -> Block:
    expect(op, Operation, "the anchor")
    if op.parent is None:
        raise MisuseError(f"cannot insert next to '{op.name}', which is in no block")
    return op.parent
