"""What generated methods call when a check needs a loop or a message."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DenseArrayAttr
from spvdialect.ir.constraints import AttributeKind, Constraint
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import (
    DYNAMIC_STRIDE,
    Type,
    element_of,
    i32,
    may_have_one_shape,
)
from spvdialect.limits import MAX_ELEMENTS

Wanted = TypeVar("Wanted")
Filler = TypeVar("Filler")


def as_a(subject: object, wanted: type[Wanted]) -> Wanted:
    """A type or attribute whose fields a spec asks about."""
    if not isinstance(subject, wanted):
        raise Mismatch(f"expected {wanted.__name__}, but got '{subject}'")
    return subject


def _label(op: Operation, value: Value) -> str:
    if value in op.results:
        return f"result #{op.results.index(value)}"
    if value not in op.operands and isinstance(value.owner, Block):
        return f"region argument #{value.owner.arguments.index(value)}"
    return f"operand #{op.operands.index(value)}"


def unmet(op: Operation, value: Value, wanted: str) -> Mismatch:
    return Mismatch(f"{_label(op, value)} must {wanted}, but got '{value.type}'")


def not_a(op: Operation, value: Value, constraint: Constraint) -> Mismatch:
    return unmet(op, value, f"be {constraint.summary}")


def not_inferred(op: Operation, value: Value, expected: Type) -> Mismatch:
    if value in op.results:
        return Mismatch(f"invalid result type: expected '{expected}' but provided '{value.type}'")
    return unmet(op, value, f"be '{expected}'")


def not_alike(*names: str) -> Mismatch:
    return Mismatch(f"failed to verify that all of {{{', '.join(names)}}} have same type")


def agree_where_known(op: Operation) -> bool:
    """The results have the first operand's type, and the other operands may have it."""
    first, *others = (operand.type for operand in op.operands)
    encoding = getattr(first, "encoding", None)
    return not any_other(op.results, first) and all(
        may_have_one_shape(first, other)
        and element_of(first) is element_of(other)
        and encoding in (None, getattr(other, "encoding", None))
        for other in others
    )


def gap(absent: str, present: str) -> Mismatch:
    return Mismatch(f"cannot have {present} without {absent}, which comes before it")


def any_other(values: Iterable[Value], type: Type) -> bool:
    for value in values:  # noqa: SIM110 - `any` takes three times as long
        if value.type is not type:
            return True
    return False


def check_types(name: str, values: Sequence[Value], types: Sequence[Type]) -> None:
    if len(values) != len(types):
        raise Mismatch(f"needs {len(types)} values in '{name}', but has {len(values)}")
    for number, (value, type) in enumerate(zip(values, types)):
        if value.type is not type:
            raise Mismatch(f"#{number} of '{name}' must be '{type}', but got '{value.type}'")


def cut(items: Sequence[Wanted], sizes: Sequence[int]) -> tuple[tuple[Wanted, ...], ...]:
    return tuple([tuple(items[end - size : end]) for size, end in zip(sizes, accumulate(sizes))])


def note_result_sizes(attributes: dict[str, Attribute], *sizes: int) -> None:
    attributes["resultSegmentSizes"] = DenseArrayAttr(sizes, i32)


def split_arguments(region: Region, name: str, *counts: int | None) -> list[tuple[Value, ...]]:
    """The entry block's arguments, part by part. The part without a count takes the rest."""
    if not region.blocks and 1 not in counts:
        return [()] * len(counts)
    arguments = region.blocks[0].arguments if region.blocks else []
    least = sum(filter(None, counts))
    rest = len(arguments) - least
    if rest < 0 or (rest and None not in counts):
        wanted = f"{least}{' or more' * (None in counts)} argument{'s' * (least != 1)}"
        raise Mismatch(f"expects {wanted} in the region '{name}', but has {len(arguments)}")
    return list(cut(arguments, [rest if count is None else count for count in counts]))


def mixed(values: Sequence[Value], numbers: Sequence[int], key: str) -> tuple[int | Value, ...]:
    """The numbers, with a value in the place of each that is dynamic."""
    if (wanted := numbers.count(DYNAMIC_STRIDE)) != len(values):
        raise Mismatch(f"'{key}' has {wanted} dynamic entries, but {len(values)} values for them")
    return tuple(fill_holes(numbers, values))


def fill_holes(
    numbers: Iterable[int], fillers: Iterable[Filler], hole: int = DYNAMIC_STRIDE
) -> list[int | Filler]:
    rest = iter(fillers)
    return [next(rest) if number == hole else number for number in numbers]


def split_mixed(items: Iterable[int | Value]) -> tuple[list[Value], list[int]]:
    items = list(items)
    values = [item for item in items if isinstance(item, Value)]
    return values, [DYNAMIC_STRIDE if isinstance(item, Value) else item for item in items]


def grouped(
    values: Sequence[Value], sizes: Sequence[int], key: str
) -> tuple[tuple[Value, ...], ...]:
    if sum(sizes) != len(values) or min(sizes, default=0) < 0:
        raise Mismatch(f"'{key}' is {[*sizes]}, which does not share out {len(values)} values")
    return cut(values, sizes)


def split_grouped(groups: Iterable[Sequence[Value]]) -> tuple[list[Value], list[int]]:
    groups = list(groups)
    return [value for group in groups for value in group], [len(group) for group in groups]


def repeated(items: Sequence[Wanted], times: int) -> list[Wanted]:
    if len(items) * times > MAX_ELEMENTS:
        raise Mismatch(f"needs a list beyond the limit of {MAX_ELEMENTS} items")
    return [*items] * times


def as_lists(lists: Iterable[Iterable[Wanted]]) -> list[list[Wanted]]:
    return [[*each] for each in lists]


def blocks_of(regions: Iterable[Region]) -> list[list[Block]]:
    return [region.blocks for region in regions]


def untyped(op: Operation) -> Any:
    """An op whose name has been tested, and whose class a module need not import."""
    return op


def unwrapped(kind: AttributeKind[Wanted, Any], attribute: Attribute | None, key: str) -> Wanted:
    """The plain value of an attribute that nothing has checked yet."""
    if attribute is None:
        raise Mismatch(f"requires attribute '{key}'")
    if not kind[attribute]:
        raise Mismatch(f"attribute '{key}' failed to satisfy constraint: {kind.summary}")
    return kind.unwrap(attribute)


def worked_out(name: str, work: Callable[[], Wanted]) -> Wanted:
    try:
        return work()
    except ArithmeticError:
        raise Mismatch(f"cannot work out '{name}' from its other parts") from None


def lacks_terminator(op: Operation, name: str) -> bool:
    """Whether a region ends in anything else."""
    ends = (region.blocks[-1].last for region in op.regions if region.blocks)
    return any(last is None or last.name != name for last in ends)


def check_blocks(op: Operation, regions: Iterable[Region], *counts: int) -> None:
    for region in regions:
        if len(region.blocks) not in counts:
            wanted = " or ".join(map(str, counts))
            raise Mismatch(f"expects region #{op.regions.index(region)} to have {wanted} blocks")


def ensure_blocks(*regions: Region) -> None:
    """For regions that must have a block, `{}` is an empty one."""
    for region in regions:
        if not region.blocks:
            region.append(Block())


def starts_empty(*regions: Region) -> bool:
    return any(region.blocks and region.blocks[0].first is None for region in regions)


def check_parameters(op: Operation, ids: Sequence[Value], *enums: tuple[str, str | None]) -> None:
    """Each pair names an enum attribute and the one that holds its literal, if it can have one."""
    wanted = 0
    for key, literal in enums:
        enum = op.attributes.get(key)
        kinds = enum.parameters if isinstance(enum, Enum) else ()
        wanted += kinds.count("id")
        if literal is not None and ("literal" in kinds) != (literal in op.attributes):
            if "literal" in kinds:
                raise Mismatch(f"missing {literal} value")
            raise Mismatch(f"invalid {literal} specification: {key} takes none")
    if len(ids) != wanted:
        keys = " and ".join(key for key, _ in enums)
        raise Mismatch(f"needs {wanted} operands for the parameters of {keys}, but has {len(ids)}")


def check_symbol(op: Operation, key: str, trait: str) -> None:
    reference = op.attributes.get(key)
    if reference is not None:
        symbol = find_symbol(op, reference)
        if symbol is None or trait not in symbol.traits:
            raise Mismatch(f"{key} {reference} does not name a {trait.replace('_', ' ')}")
