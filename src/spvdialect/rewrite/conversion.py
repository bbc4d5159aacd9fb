"""Takes ops from one dialect to another, in one walk, changing their types on the way.

Users of a replaced value are only updated once the walk is over, so the order in which ops are
met does not matter. What has no converter, or whose converter declines, stays as it is, joined to
the rest by `builtin.unrealized_conversion_cast`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Self

from spvdialect.errors import Mismatch, MisuseError
from spvdialect.exports import released_names
from spvdialect.ir.core import Block, Op, Operation, Region, Value, values_of
from spvdialect.ir.per_class import PerClass
from spvdialect.ir.types import Type
from spvdialect.recursion import recursive
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.lowering_rules import LoweringRules
from spvdialect.rewrite.op_table import OpTable
from spvdialect.rewrite.permissions import Permissions
from spvdialect_generated.builtin.structure_ops import UnrealizedConversionCastOp as CastOp

Replacement = Operation | Value | Sequence[Value]
OpConverter = Callable[..., Replacement]
"""Called as `converter(conversion, op, *converted_operands)`; gives what stands for the results.

An op that it returns is inserted if it is not yet. It may raise Decline as long as it has done
nothing but insert ops before `op`. It may move the blocks of `op` elsewhere: their ops are
converted next, wherever they then are.
"""


class Decline(Exception):
    """Leaves an op unconverted. The message says why, and follows "'dialect.name' op"."""


class Converters(OpTable[OpConverter]):
    """A converter for each op class, and sets of rules that come first. They combine with `|`."""

    rule_sets: tuple[str, ...] = ()

    @classmethod
    def from_rules(cls, *names: str) -> Self:
        """Converters that are added to these take the ops to which no rule applies."""
        converters = cls()
        converters.rule_sets = names
        return converters

    def __or__(self, other: dict[type[Operation], OpConverter]) -> Converters:  # type: ignore[override]
        joined = Converters(self)
        joined.rule_sets = self.rule_sets
        joined |= other
        return joined

    def __ior__(self, other: dict[type[Operation], OpConverter]) -> Self:  # type: ignore[override]
        self.update(other)
        self.rule_sets = tuple(dict.fromkeys((*self.rule_sets, *_rule_sets(other))))
        return self

    def __ror__(self, other: dict[type[Operation], OpConverter]) -> Converters:  # type: ignore[override]
        return Converters(other) | self


class TypeConverter(dict[Type, Type]):
    """`converter[type]` works out `convert(type)` once for each type."""

    def convert(self, type: Type) -> Type:
        """Raises Decline for a type that has no counterpart."""
        return type

    def __missing__(self, type: Type) -> Type:
        converted = self[type] = self.convert(type)
        return converted

    def of(self, values: Iterable[Value]) -> list[Type]:
        return [self[value.type] for value in values]


class Conversion(Builder):
    """One run of converters, and the builder that they get: it inserts before the op at hand.

    `permissions` say which rules may apply. By default, inexact ones may too.
    """

    def __init__(
        self,
        converters: dict[type[Operation], OpConverter],
        types: TypeConverter | None = None,
        permissions: Permissions | None = None,
    ) -> None:
        super().__init__(Block())
        self.converters = converters
        self.types = TypeConverter() if types is None else types
        self.declined: list[tuple[Operation, str]] = []
        self._chosen: dict[type[Operation], OpConverter | None] = {}
        self._rules = LoweringRules(_rule_sets(converters), permissions or Permissions(None, True))
        self._replacements: dict[Value, Value] = {}
        self._casts: dict[tuple[Value, Type], Value] = {}  # in no block until they prove needed
        self._bypassed: list[Operation] = []
        self._branching: list[Block] = []  # whose successors may have new argument types

    def run(self, root: Operation) -> None:
        """Converts all that is inside `root`, parents first."""
        pending, chosen = _children(root), self._chosen
        while pending:
            op = pending.pop()
            if op.parent is None:
                continue
            if op.regions:
                pending += _children(op)
            try:
                converter = chosen[op.__class__]
            except KeyError:
                converter = self.converter_for(op.__class__)
            if converter is not None:
                _APPLY[op.__class__](self, converter, op, op.parent)
        self._finish()

    def converter_for(self, kind: type[Operation]) -> OpConverter | None:
        if kind not in self._chosen:
            by_rules = self._rules.take(kind)
            self._chosen[kind] = Conversion._by_rules if by_rules else self.converters.get(kind)
        return self._chosen[kind]

    def insert(self, op: Op) -> Op:
        """As a builder's, with a call less: every new op passes through here."""
        source = self.source or op
        op.origin, op.position = source.origin, source.position
        return self.block.insert(op, self.before)

    def converted(self, value: Value) -> Value:
        """What stands for a value, in its converted type, even if it is yet to be converted."""
        replacement = self._replacements.get(value)
        if replacement is not None:
            return replacement
        type = self.types[value.type]
        return value if type is value.type else self.cast(value, type)

    def cast(self, value: Value, type: Type) -> Value:
        """`value` as another type. The cast vanishes if the value ends up with that type."""
        if value.type is type:
            return value
        owner = value.owner
        if isinstance(owner, CastOp) and _is_single(owner) and owner.operands[0].type is type:
            self._bypassed.append(owner)
            return owner.operands[0]
        if (value, type) not in self._casts:
            self._casts[value, type] = CastOp.create((value,), (type,), {}).result
        return self._casts[value, type]

    def replace(self, old: Value, new: Value) -> None:
        """For values other than the results of the op at hand, such as block arguments."""
        if new is not old:
            self._replacements[old] = new

    def convert_arguments(self, region: Region) -> None:
        """Gives the arguments of each block their converted types, or declines untouched."""
        types, blocks = self.types, region.blocks
        changed = [
            (block, index, old)
            for block in blocks
            for index, old in enumerate(block.arguments)
            if types[old.type] is not old.type
        ]
        for block, index, old in changed:
            block.arguments[index] = self._replacements[old] = Value(types[old.type], block)
        if changed and len(blocks) > 1:
            self._branching += blocks

    def _by_rules(self, op: Operation, *operands: Value) -> Replacement:
        type = self.types[op.results[0].type]
        if (new := self._rules.apply(self, op, operands, type)) is not None:
            return new
        if (converter := self.converters.get(op.__class__)) is None:
            raise Decline("has types or attributes for which no rule converts it")
        return converter(self, op, *operands)

    def _apply(self, converter: OpConverter, op: Operation, block: Block) -> None:
        self.block = block
        self.before = self.source = op
        previous, known, operands = op.previous, self._replacements, []
        try:
            for value in op.operands:
                operands.append(known.get(value) or self.converted(value))
            new = converter(self, op, *operands)
        except Decline as reason:
            while op.previous is not previous and op.previous is not None:
                op.previous.discard()
            self.declined.append((op, str(reason)))
            return
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None
        if new is op:
            return
        if isinstance(new, Operation):
            if new.parent is None:
                self.insert(new)
            new = new.results
        elif isinstance(new, Value):
            new = (new,)
        elif new.__class__ is not tuple:
            new = values_of(new)
        if len(new) != len(op.results):
            raise MisuseError(f"'{op.name}' has {len(op.results)} results, not {len(new)}")
        if len(new) == 1:
            known[op.results[0]] = new[0]
        else:
            known.update(zip(op.results, new))
        for child in _children(op) if op.regions else ():
            child.discard()
        op.operands = ()
        op.detach()

    def _final(self, value: Value) -> Value:
        """The end of a chain of replacements, which is shortened on the way."""
        known, chain = self._replacements, []
        while value in known:
            chain.append(value)
            value = known[value]
        for link in chain:
            known[link] = value
        return value

    def _finish(self) -> None:
        replaced = self._replacements.keys()
        users = {op: None for old in replaced for op in old._users if op.operands}
        users = dict.fromkeys([op for op in users if not replaced.isdisjoint(op.operands)])
        users |= self._fold_casts([op for op in users if op.__class__ is CastOp])
        for op in users:
            if op.__class__ is CastOp:
                op.set_operands([self._final(value) for value in op.operands])
        for op in users:
            if op.__class__ is not CastOp:
                op.set_operands([self.cast(self._final(v), v.type) for v in op.operands])
        for block in self._branching:
            if block.last is not None and block.last.successors:
                self._cast_edges(block.last)
        for op in self._bypassed:
            if not op.result.is_used:
                op.discard()
        for result in reversed(self._casts.values()):
            self._place(result)

    def _fold_casts(self, pending: list[Operation]) -> dict[Operation, None]:
        """Drops each cast to the type that its input now has, and gives the users of those."""
        users: dict[Operation, None] = {}
        while pending:
            op = pending.pop()
            if _is_single(op):
                source, result = self._final(op.operands[0]), op.results[0]
                if source.type is result.type and source is not result:
                    self._replacements[result] = source
                    pending += [user for user in result._users if user.__class__ is CastOp]
                    users.update(dict.fromkeys(result._users))
                    op.discard()
        return users

    def _cast_edges(self, branch: Operation) -> None:
        """Makes a branch that was not converted fit blocks that were."""
        branch.set_edges(
            [
                (block, [self.cast(v, a.type) for v, a in zip(values, block.arguments)])
                for block, values in branch.edges
            ]
        )

    @recursive
    def _place(self, result: Value) -> None:
        """Puts a cast right after the definition of its input, or drops it if nothing uses it."""
        cast = result.owner
        assert isinstance(cast, Operation)
        if cast.parent is not None or not cast.operands:
            return
        if not result.is_used:
            cast.discard()
            return
        source = cast.operands[0]
        if isinstance(source.owner, Block):
            source.owner.insert(cast.locate_at(result.users[0]), source.owner.first)
            return
        if isinstance(source.owner, CastOp):
            self._place(source)
        if source.owner.parent is not None:
            source.owner.parent.insert(cast.locate_at(source.owner), source.owner.next)


_APPLY = PerClass(Conversion._apply)


def _rule_sets(converters: dict[type[Operation], OpConverter]) -> tuple[str, ...]:
    return converters.rule_sets if isinstance(converters, Converters) else ()


def _is_single(cast: Operation) -> bool:
    return len(cast.operands) == 1 == len(cast.results)


def _children(op: Operation) -> list[Operation]:
    """The ops directly inside `op`, last first."""
    children = []
    for region in op.regions:
        for block in region.blocks:
            children += block.ops
    children.reverse()
    return children


if not TYPE_CHECKING:
    __getattr__ = released_names(__name__)
