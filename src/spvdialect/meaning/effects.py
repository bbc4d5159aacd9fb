"""What an op does apart from giving its results. An op whose spec is silent may do anything."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from spvdialect.ir.core import Operation, Value
from spvdialect.meaning.stated import ANYWHERE, Effects


class Effect(NamedTuple):
    """`kind` is `read`, `write`, `allocate` or `free`. Without a `value`, it may be anywhere."""

    kind: str
    value: Value | None


_PURE = Effects(speculatable=True)
_ALL = (ANYWHERE,)
_ANYTHING = Effects(_ALL, _ALL, _ALL, _ALL, True, True, True, speculatable=False, volatile=True)


def _stated(op: Operation) -> Effects:
    effects = getattr(op, "_effects", None) or (_PURE if "pure" in op.traits else _ANYTHING)
    if effects.fence and _holds(effects.fence, op, if_unknown=True):
        effects = Effects(**vars(effects))  # importing `copy` would slow the start
        effects.reads += _ALL
        effects.writes += _ALL
    return effects


def _holds(condition: bool | Callable[[Any], bool], op: Operation, *, if_unknown: bool) -> bool:
    if condition is False or condition is True:
        return condition
    try:
        return condition(op)
    except ArithmeticError:
        return if_unknown


def _with_nested(op: Operation) -> Iterator[tuple[Operation, Effects]]:
    """The op, and those inside it whose effects count as its own."""
    pending = [op]
    while pending:
        op = pending.pop()
        effects = _stated(op)
        yield op, effects
        if effects.nested and op.regions:
            blocks = (block for region in op.regions for block in region.blocks)
            pending += [inner for block in blocks for inner in block.ops]


def effects_of(op: Operation, *, nested: bool = True) -> Iterator[Effect]:
    """What an op may do to memory; with `nested`, what the ops inside it may do too."""
    for each, effects in _with_nested(op) if nested else [(op, _stated(op))]:
        for kind, names in zip(("read", "write", "allocate", "free"), effects.on_memory):
            for name in names:
                part = getattr(each, name) if name != ANYWHERE else (None,)
                if part is not None:
                    yield from (
                        Effect(kind, v) for v in (part if isinstance(part, tuple) else [part])
                    )


def touches_memory(op: Operation) -> bool:
    """By itself, whatever the ops inside it do."""
    effects = _stated(op)
    return bool(effects.reads or effects.writes or effects.allocates or effects.frees)


def is_volatile(op: Operation) -> bool:
    return _holds(_stated(op).volatile, op, if_unknown=True)


def is_convergent(op: Operation) -> bool:
    return any(_converges(*each) for each in _with_nested(op))


def _converges(op: Operation, effects: Effects) -> bool:
    return _holds(effects.convergent, op, if_unknown=True)


def is_removable(op: Operation, *, nested: bool = True, if_it_ends: bool = False) -> bool:
    """Whether nothing is lost if the op goes once its results are unused."""
    if nested and op.regions:
        return not any(_must_happen(*each, if_it_ends) for each in _with_nested(op))
    return not _must_happen(op, _stated(op), if_it_ends)


def _must_happen(op: Operation, effects: Effects, ends: bool) -> bool:
    if effects.writes or effects.frees or (effects.may_not_end and not ends):
        return True
    only_meets_others = not op.results and _converges(op, effects)
    return only_meets_others or _holds(effects.volatile, op, if_unknown=True)


def is_pure(op: Operation) -> bool:
    """Whether its results depend on its operands and attributes alone, and it does nothing else."""
    if "pure" in op.traits and not op.regions:
        return True
    return not any(
        any(effects.on_memory)
        or effects.may_not_end
        or _converges(each, effects)
        or is_volatile(each)
        for each, effects in _with_nested(op)
    )


def is_speculatable(op: Operation) -> bool:
    """Whether the op may also run where it would not have, its results being ignored."""
    return all(
        _holds(effects.speculatable, each, if_unknown=False) for each, effects in _with_nested(op)
    )
