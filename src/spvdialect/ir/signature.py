"""The named parts of an op. In a generated class they are both accessors and a description."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from types import GenericAlias, MemberDescriptorType
from typing import TYPE_CHECKING, Any, Generic, Self, overload

from spvdialect.errors import KindError, Mismatch, MisuseError
from spvdialect.exports import released_names
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, UnitAttr, unit
from spvdialect.ir.constraints import AttributeKind, Constraint, Given, Got, instance_of
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.fields import to_bool
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import brief
from spvdialect.ir.types import Type, i32


class Signature:
    """An op's parts, in order."""

    def __init__(self) -> None:
        self.operands: list[_ValueGroup[Any]] = []
        self.results: list[_ValueGroup[Any]] = []
        self.successors: list[Part[Any]] = []
        self.regions: list[_RegionPart[Any]] = []
        self.properties: dict[str, _Property[Any]] = {}
        self.defaults: dict[str, Attribute] = {}
        self.required: list[str] = []

    def wrap(self, *values: object) -> dict[str, Attribute]:
        """The attributes for plain values, one for each property; None leaves one out."""
        attributes = self.defaults.copy()
        for part, value in zip(self.properties.values(), values):
            if value is not None and value is not part.default:
                part.store(attributes, value)
        for key in self.required:
            if key not in attributes:
                raise self.properties[key].refusal(None)
        return attributes

    def has_room(self, results: int) -> bool:
        """Whether an op with that many results may have one more."""
        return results < len(self.results) or any(p.arity == "variadic" for p in self.results)

    @cached_property
    def variable_groups(self) -> int:
        """How many groups of operands, successors' arguments included, have no fixed size."""
        return sum(part.arity != "one" for part in self.operands) + len(self.successors)

    @cached_property
    def variable_results(self) -> int:
        return sum(part.arity != "one" for part in self.results)

    def result_groups(self, op: Operation) -> list[tuple[Value, ...]]:
        """The results of each part, where several vary in number."""
        given = op.attributes.get("resultSegmentSizes")
        if "same_result_sizes" in op.traits:
            sizes: Sequence[int] = even_sizes(self.results, len(op.results), "result")
        elif isinstance(given, DenseArrayAttr) and given.element is i32:
            sizes = given.values
        else:
            raise Mismatch("requires dense i32 array attribute 'resultSegmentSizes'")
        _check_sizes(self.results, len(self.results), sizes, len(op.results), "result")
        return [op.results[end - size : end] for size, end in zip(sizes, accumulate(sizes))]

    @cached_property
    def has_segments(self) -> bool:
        return bool(self.successors) or self.variable_groups > 1

    @cached_property
    def is_plain(self) -> bool:
        """Whether the op has no region, and one result at most."""
        arities = [part.arity for part in self.results]
        return not self.regions and len(arities) < 2 and "variadic" not in arities

    @cached_property
    def needs_nothing(self) -> bool:
        """Whether the op can be made without arguments."""
        return not self.required and all(part.arity != "one" for part in self.operands)

    @cached_property
    def _never_absent(self) -> list[str]:
        return [key for key, part in self.properties.items() if part.arity == "one"]

    def check(self, op: Operation) -> None:
        """Raises Mismatch unless the op has all its parts. Types are `verify_self`'s business."""
        if len(op.results) != len(self.results):
            _check_count(self.results, len(op.results), "result")
        if self.variable_results > 1:
            self.result_groups(op)
        if len(op.regions) != len(self.regions):
            _check_count(self.regions, len(op.regions), "region")
        if len(op.successors) != len(self.successors):
            _check_count(self.successors, len(op.successors), "successor")
        if self.has_segments:
            groups = len(self.operands) + len(op.successors)
            _check_sizes(self.operands, groups, op.segments, len(op.operands), "operand")
        elif len(op.operands) != len(self.operands):
            _check_count(self.operands, len(op.operands), "operand")
        for key in self._never_absent:
            if key not in op.attributes:
                raise Mismatch(f"requires attribute '{key}'")
        for key, attribute in op.attributes.items():
            if (part := self.properties.get(key)) and not part.kind[attribute]:
                summary = part.kind.summary
                raise Mismatch(f"attribute '{key}' failed to satisfy constraint: {summary}")


Operation.signature = Signature()


def _check_sizes(
    parts: Sequence[Part[Any]], groups: int, sizes: Sequence[int], count: int, noun: str
) -> None:
    if len(sizes) != groups:
        raise Mismatch(f"needs {groups} {noun} segment sizes, but has {len(sizes)}")
    if sum(sizes) != count or min(sizes, default=0) < 0:
        raise Mismatch(f"{noun} count ({count}) does not match the segment sizes {[*sizes]}")
    for part, size in zip(parts, sizes):
        if size != 1:
            _check_count([part], size, f"'{part.name}' {noun}")


def even_sizes(parts: Sequence[Part[Any]], count: int, noun: str) -> tuple[int, ...]:
    """The size of each part, where all that vary have the same."""
    varying = sum(part.arity != "one" for part in parts)
    size, spare = divmod(count - len(parts) + varying, varying or 1)
    if spare or size < 0:
        raise Mismatch(f"cannot share {count} {noun}s evenly among its {varying} lists")
    return tuple([1 if part.arity == "one" else size for part in parts])


def _check_count(parts: Sequence[Part[Any]], count: int, noun: str) -> None:
    arities = [part.arity for part in parts]
    least = arities.count("one")
    if least <= count and (count <= len(parts) or "variadic" in arities):
        return
    more = " or more" if "variadic" in arities else f" to {len(parts)}" * (least < len(parts))
    plural = "s" * (least != 1 or bool(more))
    if noun == "successor":
        raise Mismatch(f"requires {least}{more} {noun}{plural} but found {count}")
    raise Mismatch(f"expected {least}{more} {noun}{plural}, but found {count}")


if TYPE_CHECKING:  # a checker is to go by the overloads below
    _Accessor = object
else:
    _Accessor = property


class Part(_Accessor, Generic[Got]):
    arity = "one"
    _category: str

    if not TYPE_CHECKING:  # the one that `Generic` has is slow enough to show at start-up
        __class_getitem__ = classmethod(GenericAlias)

    def __set_name__(self, owner: type[Operation], name: str) -> None:
        members = vars(owner)
        if "signature" not in members:
            owner.signature = Signature()
        self.name = name
        property.__init__(self, self.get, doc="")  # type: ignore[arg-type]
        self._enlist(owner.signature)
        # A constructor looks into these arguments before `create` has checked them.
        is_read = self.arity == "variadic" or isinstance(self, _READ_UNCHECKED)
        constructor = members.get("__init__") if is_read else None
        if constructor and not hasattr(constructor, "__wrapped__"):
            owner.__init__ = _explaining(constructor)  # type: ignore[method-assign]
        if name[-1] == "_" and name != "location_" and name[:-1] in vars(Operation):
            _guard(owner, name[:-1])

    def _enlist(self, signature: Signature) -> None:
        siblings: list[Part[Any]] = getattr(signature, self._category)
        self._siblings, self._index = siblings, len(siblings)
        before = siblings[-1] if siblings else None
        self._floats: bool = before is not None and (before._floats or before.arity != "one")
        siblings.append(self)

    def _span(self, count: int) -> slice:
        """Where this part lies among `count` items, when one part at most varies in size."""
        spare = count - len(self._siblings)
        start = self._index + spare * self._floats
        return slice(start, start + 1 + spare * (self.arity != "one"))

    def get(self, op: Operation) -> Got:
        raise NotImplementedError

    if TYPE_CHECKING:

        @overload
        def __get__(self, op: None, owner: type) -> Self: ...
        @overload
        def __get__(self, op: Operation, owner: type) -> Got: ...
        def __get__(self, op: Operation | None, owner: type) -> Got | Self: ...

    else:  # a checker would take this as leave to assign

        def __set__(self, op, value):
            raise _ReadOnlyError(f"'{self.name}' of '{op.name}' cannot be assigned")


class _ReadOnlyError(MisuseError, AttributeError):
    pass


def _explaining(constructor: Callable[..., None]) -> Callable[..., None]:
    """A constructor infers types from its operands unchecked. If it fails, this looks for why."""

    def __init__(op: Operation, /, *arguments: object, **keywords: object) -> None:
        try:
            constructor(op, *arguments, **keywords)
        except Exception:
            from spvdialect.ir.arguments import check_arguments  # it imports this module

            code = constructor.__code__
            names = code.co_varnames[1 : code.co_argcount]
            try:
                check_arguments(op, dict(zip(names, arguments)) | keywords)
            except KindError as cause:
                raise cause from None
            raise

    vars(__init__)["__wrapped__"] = constructor
    return __init__


def _guard(owner: type[Operation], name: str) -> None:
    """A part that is called as a member of all ops is `name_`. Users who assign `name` mean it."""
    member = vars(Operation)[name]

    def assign(op: Operation, value: object) -> None:
        is_ours = sys._getframe(1).f_globals.get("__name__", "").startswith("spvdialect.")
        if not (is_ours and isinstance(member, MemberDescriptorType)):
            raise _ReadOnlyError(f"every op has `{name}`; the part of '{op.name}' is `{name}_`")
        member.__set__(op, value)

    # The other members are read from the class too, and refuse an assignment as it is.
    if isinstance(member, MemberDescriptorType | property) and name not in vars(owner):
        setattr(owner, name, property(member.__get__, assign))


class _ValueGroup(Part[Got]):
    def __init__(self, constraint: Constraint | None = None) -> None:
        self.constraint = constraint

    def values(self, op: Operation) -> tuple[Value, ...]:
        if self._category == "results":
            if op.signature.variable_results > 1:
                return op.signature.result_groups(op)[self._index]
            return op.results[self._span(len(op.results))]
        if op.segments or self._floats:
            return op.operands[self._operand_span(op)]
        size = 1 if self.arity == "one" else 1 + len(op.operands) - len(self._siblings)
        return op.operands[self._index : self._index + size]

    def _operand_span(self, op: Operation) -> slice:
        if not op.segments:
            return self._span(len(op.operands))
        start = sum(op.segments[: self._index])
        return slice(start, start + op.segments[self._index])

    def _assign(self, op: Operation, values: Sequence[Value]) -> None:
        operands, index = list(op.operands), self._index
        operands[self._operand_span(op)] = values
        op.set_operands(operands)
        if op.segments:
            op.segments = (*op.segments[:index], len(values), *op.segments[index + 1 :])


class Operand(_ValueGroup[Value]):
    _category = "operands"

    def get(self, op: Operation) -> Value:
        return self.values(op)[0] if self._floats else op.operands[self._index]

    def __set__(self, op: Operation, value: Value) -> None:
        self._assign(op, (value,))


class OptionalOperand(_ValueGroup[Value | None]):
    _category, arity = "operands", "optional"

    def get(self, op: Operation) -> Value | None:
        values = self.values(op)
        return values[0] if values else None

    def __set__(self, op: Operation, value: Value | None) -> None:
        self._assign(op, present(value))


class VariadicOperand(_ValueGroup[tuple[Value, ...]]):
    _category, arity = "operands", "variadic"

    def get(self, op: Operation) -> tuple[Value, ...]:
        return self.values(op)

    def __set__(self, op: Operation, values: Sequence[Value]) -> None:
        if not isinstance(values, Iterable):
            raise KindError(f"'{self.name}' must be a sequence of values, not {brief(values)}")
        self._assign(op, tuple(values))


class Result(_ValueGroup[Value]):
    _category = "results"

    def get(self, op: Operation) -> Value:
        return self.values(op)[0] if self._floats else op.results[self._index]


class OptionalResult(_ValueGroup[Value | None]):
    _category, arity = "results", "optional"

    def get(self, op: Operation) -> Value | None:
        return next(iter(self.values(op)), None)


class VariadicResult(_ValueGroup[tuple[Value, ...]]):
    _category, arity = "results", "variadic"

    def get(self, op: Operation) -> tuple[Value, ...]:
        return self.values(op)


class Successor(Part[Block]):
    _category = "successors"

    def get(self, op: Operation) -> Block:
        return op.successors[self._index]

    def edge(self, op: Operation) -> Edge:
        return op.edges[self._index]


class SuccessorOperands(Part[Sequence[Value]]):
    """The values that a successor's block receives."""

    def __init__(self, successor: Successor) -> None:
        self._successor = successor

    def _enlist(self, signature: Signature) -> None:
        pass

    def get(self, op: Operation) -> Sequence[Value]:
        return self._successor.edge(op)[1]


class VariadicSuccessor(Part[list[Edge]]):
    _category, arity = "successors", "variadic"

    def get(self, op: Operation) -> list[Edge]:
        return op.edges[self._span(len(op.successors))]


class _RegionPart(Part[Got]):
    _category = "regions"

    def regions(self, op: Operation) -> tuple[Region, ...]:
        return op.regions[self._span(len(op.regions))]


class OneRegion(_RegionPart[Region]):
    def get(self, op: Operation) -> Region:
        return self.regions(op)[0] if self._floats else op.regions[self._index]


class VariadicRegion(_RegionPart[tuple[Region, ...]]):
    arity = "variadic"

    def get(self, op: Operation) -> tuple[Region, ...]:
        return self.regions(op)


class _Property(Part[Got]):
    """An attribute that belongs to the op's definition."""

    kind: AttributeKind[Any, Any]
    key: str
    default: Attribute | None = None

    def _enlist(self, signature: Signature) -> None:
        signature.properties[self.key] = self
        if self.default is not None:
            signature.defaults[self.key] = self.default
        elif self.arity == "one":
            signature.required.append(self.key)

    def store(self, attributes: dict[str, Attribute], value: object) -> None:
        try:
            attribute = self.kind.wrap(value)
        except (TypeError, Mismatch) as error:
            cause = "" if isinstance(error, TypeError) else f": {error}"
            raise self.refusal(value, cause) from None
        if not (isinstance(attribute, Attribute) and self.kind[attribute]):
            raise self.refusal(value)
        attributes[self.key] = attribute

    def refusal(self, value: object, cause: str = "") -> KindError:
        return KindError(f"'{self.key}' must be {self.kind.summary}, not {brief(value)}{cause}")


class Property(_Property[Got], Generic[Got, Given]):
    def __init__(
        self, key: str, kind: AttributeKind[Got, Given], default: Attribute | None = None
    ) -> None:
        self.key, self.kind, self.default = key, kind, default

    def get(self, op: Operation) -> Got:
        value: Got = self.kind.unwrap(op.attributes[self.key])
        return value

    def __set__(self, op: Operation, value: Given) -> None:
        self.store(op.attributes, value)


class OptionalProperty(_Property[Got | None], Generic[Got, Given]):
    arity = "optional"

    def __init__(self, key: str, kind: AttributeKind[Got, Given]) -> None:
        self.key, self.kind = key, kind

    def get(self, op: Operation) -> Got | None:
        attribute = op.attributes.get(self.key)
        return None if attribute is None else self.kind.unwrap(attribute)

    def __set__(self, op: Operation, value: Given | None) -> None:
        if value is None:
            op.attributes.pop(self.key, None)
        else:
            self.store(op.attributes, value)


class Flag(_Property[bool]):
    """A unit attribute, which is there or not."""

    arity = "optional"
    kind = instance_of(UnitAttr, "unit attribute")

    def __init__(self, key: str) -> None:
        self.key = key

    def get(self, op: Operation) -> bool:
        return self.key in op.attributes

    def __set__(self, op: Operation, value: bool) -> None:
        self.store(op.attributes, value)

    def store(self, attributes: dict[str, Attribute], value: object) -> None:
        try:
            is_set = value is unit or (value is not None and to_bool(value))
        except TypeError:
            raise KindError(f"'{self.key}' must be True or False, not {brief(value)}") from None
        if is_set:
            attributes[self.key] = unit
        else:
            attributes.pop(self.key, None)


_READ_UNCHECKED = (Operand, OptionalOperand, SuccessorOperands)


def present(item: Got | None) -> tuple[Got, ...]:
    """An optional part as a group of none or one."""
    return () if item is None else (item,)


def types_of(values: Sequence[Value]) -> tuple[Type, ...]:
    return tuple([value.type for value in values])


def first_mismatch(values: Sequence[Value], others: Sequence[Value]) -> int | None:
    """The first place where the types differ or one list ends early; None if there is none."""
    index, count = 0, len(others)
    for value in values:
        if index == count or value.type is not others[index].type:
            return index
        index += 1
    return None if index == count else index


def join_groups(
    groups: Sequence[Sequence[Value]], edges: Sequence[Edge]
) -> tuple[tuple[Value, ...], tuple[Block, ...], tuple[int, ...]]:
    """The operands, successors and segments that `Operation.create` takes."""
    operands: list[Value] = []
    successors, segments = [], []
    for group in groups:
        operands += group
        segments.append(len(group))
    for block, values in edges:
        operands += values
        successors.append(block)
        segments.append(len(values))
    return tuple(operands), tuple(successors), tuple(segments)


if not TYPE_CHECKING:
    __getattr__ = released_names(__name__)
