"""Applies patterns to ops until none has anything left to do."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

from spvdialect.errors import MisuseError
from spvdialect.ir.core import Block, Op, Operation, Value
from spvdialect.ir.misuse import expect
from spvdialect.meaning.effects import is_removable
from spvdialect.rewrite.builder import Builder

_REWRITES_PER_OP = 100
_LEAST_REWRITES = 10_000


class Pattern(Generic[Op]):
    """A function that may rewrite the ops of some classes. `@pattern` makes one."""

    def __init__(self, kinds: tuple[type[Op], ...], function: Callable[[Op, Rewriter], None]):
        self.kinds = kinds
        self.function = function


def pattern(*kinds: type[Op]) -> Callable[[Callable[[Op, Rewriter], None]], Pattern[Op]]:
    """A decorator. The function changes the IR through the rewriter, or leaves it alone."""
    if not kinds or not all(isinstance(k, type) and issubclass(k, Operation) for k in kinds):
        raise MisuseError("a pattern needs op classes, as in `@pattern(spirv.IAddOp)`")
    return lambda function: Pattern(kinds, function)


class Rewriter(Builder):
    """Inserts before the matched op, and notes what a change makes worth another look."""

    def __init__(self) -> None:
        super().__init__(Block())
        self._changes = 0
        self._queue: deque[Operation] = deque()
        self._queued: set[Operation] = set()

    def insert(self, op: Op) -> Op:
        self._enqueue(super().insert(op).walk())
        self._changes += 1
        return op

    def replace(self, op: Operation, new: Operation | Value | Sequence[Value]) -> None:
        """Hands an op's uses to other values, and erases it. A new op is inserted first."""
        expect(op, Operation, "what is replaced")
        if isinstance(new, Operation) and new.parent is None:
            self.insert(new)
        users = [user for result in op.results for user in result.users]
        op.replace_all_uses_with(new)
        self._enqueue(users)
        self.erase(op)

    def erase(self, op: Operation) -> None:
        """Erases an op, and the ops without a lasting effect that only it needed."""
        expect(op, Operation, "what is erased")
        doomed = [op]
        for each in doomed:
            sources = [value.defining_op for inner in each.walk() for value in inner.operands]
            following = each.next
            each.erase()
            if each is self.before:
                self.before = following
            for source in dict.fromkeys(sources):
                if source is not None and source.parent is not None:
                    if not any(r.is_used for r in source.results) and is_removable(source):
                        doomed.append(source)
                    else:
                        self._enqueue([source])
        self._changes += 1

    def modified(self, op: Operation) -> None:
        """Tells of a change made to an op in place."""
        self._enqueue([op, *[user for result in op.results for user in result.users]])
        self._changes += 1

    def _enqueue(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self._queued:
                self._queued.add(op)
                self._queue.append(op)

    def _run(self, root: Operation, patterns: Sequence[Pattern[Any]]) -> None:
        sealed = {op for each in root.walk() if "sealed" in each.traits for op in _inside(each)}
        self._queued = {root, *sealed}  # as if waiting, so they are never taken
        self._enqueue(root.walk())
        most = max(_REWRITES_PER_OP * len(self._queue), _LEAST_REWRITES)
        by_class: dict[type[Operation], list[Pattern[Any]]] = {}
        while self._queue:
            op = self._queue.popleft()
            self._queued.remove(op)
            if op.__class__ not in by_class:
                by_class[op.__class__] = [each for each in patterns if isinstance(op, each.kinds)]
            for each in by_class[op.__class__]:
                if op.parent is None:
                    break
                self.block, self.before, self.source = op.parent, op, op
                each.function(op, self)
                if self._changes > most:
                    name = getattr(each.function, "__name__", "pattern")
                    raise op.error(f"is rewritten without end, last by '{name}'")


def _inside(op: Operation) -> list[Operation]:
    return list(op.walk())[1:]


def apply_patterns(root: Operation, patterns: Iterable[Pattern[Any]]) -> bool:
    """Rewrites the ops inside `root`, and says whether anything changed."""
    expect(root, Operation, "the root")
    listed = list(patterns) if isinstance(patterns, Iterable) else None
    if listed is None or not all(isinstance(each, Pattern) for each in listed):
        raise MisuseError("`apply_patterns` takes a list of functions marked with `@pattern`")
    rewriter = Rewriter()
    rewriter._run(root, listed)
    return rewriter._changes > 0
