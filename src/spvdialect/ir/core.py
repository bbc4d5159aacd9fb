"""Values, operations, blocks and regions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeAlias, TypeVar, overload

import spvdialect
from spvdialect.errors import Diagnostic, KindError, Mismatch, MisuseError
from spvdialect.ir.ancestry import child_on_the_way
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.availability import ALWAYS, Availability
from spvdialect.ir.interned import Interned
from spvdialect.ir.location import UNKNOWN, Location, Origin
from spvdialect.ir.misuse import brief, expect, wrong_kind
from spvdialect.ir.types import Type

if TYPE_CHECKING:
    from weakref import ref

    from spvdialect.ir.mentions import Mentions
    from spvdialect.ir.signature import Result, Signature

Edge: TypeAlias = "tuple[Block, Sequence[Value]]"
"""A successor, with the values that become its arguments."""

_new = object.__new__

watchers: set[ref[Mentions]] = set()
"""Those who must hear of what may name a symbol. There are none until a symbol is erased."""


def _announce(added: Sequence[Operation | Interned]) -> None:
    for watcher in watchers.copy():
        if mentions := watcher():
            mentions.notice(added)


class Attributes(dict[str, Attribute]):
    """An op's attributes: a dict that takes nothing else."""

    __slots__ = ()

    def __setitem__(self, key: str, value: Attribute) -> None:
        if key.__class__ is not str:
            expect(key, str, "an attribute's name")
            key = str.__str__(key)
        if not isinstance(value, Attribute):
            raise wrong_kind(value, Attribute, f"'{key}'")
        if watchers:
            _announce((value,))
        dict.__setitem__(self, key, value)

    def update(self, other: Any = (), /, **more: Attribute) -> None:
        for key, value in dict(other, **more).items():
            self[key] = value

    def setdefault(self, key: str, default: Any = None, /) -> Attribute:
        if key not in self:
            self[key] = default
        return self[key]

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self


def _copied_with_its_tree(kind: type[Node]) -> type[Node]:
    """For deep copies and pickles. A base class would make each op's class slower to create."""

    def refuse(node: object) -> NoReturn:
        raise MisuseError(f"a {type(node).__name__.lower()} has no shallow copy; clone its op")

    def deep_copy(node: Any, memo: dict[int, Any]) -> Any:
        from spvdialect.ir.pickling import deep_copy

        return deep_copy(node, memo)

    def reduce(node: Any) -> tuple[Any, ...]:
        from spvdialect.ir.pickling import reduce_node

        return reduce_node(node)

    methods = {"__copy__": refuse, "__deepcopy__": deep_copy, "__reduce__": reduce}
    for name in methods.keys() - vars(kind):
        setattr(kind, name, methods[name])
    return kind


@_copied_with_its_tree
class Value:
    """The result of an op or the argument of a block."""

    # `_users` may hold ops that have since let go of the value. They are dropped when the list
    # is read, which makes both adding and removing a use constant in time.
    __slots__ = ("type", "owner", "_users", "_location")
    _location: Location  # set only for an argument whose text has one

    def __init__(self, type: Type, owner: Operation | Block) -> None:
        self.type = type
        self.owner = owner
        self._users: list[Operation] = []

    @property
    def defining_op(self) -> Operation | None:
        return self.owner if isinstance(self.owner, Operation) else None

    @property
    def block(self) -> Block | None:
        """The block in which the value is defined."""
        return self.owner.parent if isinstance(self.owner, Operation) else self.owner

    @property
    def is_block_local(self) -> bool:
        """Such a value must take over no uses: they may be in other blocks, phis or selects."""
        return isinstance(self.owner, Operation) and "block_local" in self.owner.traits

    @property
    def users(self) -> list[Operation]:
        """Each op that has this value as an operand, once."""
        self._users = [op for op in dict.fromkeys(self._users) if self in op.operands]
        return self._users.copy()

    @property
    def uses(self) -> list[tuple[Operation, int]]:
        """Each use, as an op and the index of its operand."""
        return [(op, n) for op in self.users for n, used in enumerate(op.operands) if used is self]

    @property
    def is_used(self) -> bool:
        users = self._users
        while users and self not in users[-1].operands:
            users.pop()
        return bool(users)

    def replace_all_uses_with(self, other: Value, *, excluding: Operation | None = None) -> None:
        if other is self:
            return
        if not isinstance(other, Value):
            raise MisuseError(f"a value can be replaced only by a value, not by {other!r}")
        for op in dict.fromkeys(self._users):
            if op is not excluding and self in op.operands:
                op.operands = tuple([other if used is self else used for used in op.operands])
                other._users.append(op)
        self._users = [excluding] if excluding else []

    def __repr__(self) -> str:
        owner = f"result of {self.owner.name}" if isinstance(self.owner, Operation) else "argument"
        return f"<{owner}: {self.type}>"


@_copied_with_its_tree
class Operation:
    """The base of all ops.

    `operands`, `results`, `successors` and `regions` are for reading; change them through the
    methods, which keep use lists right. `segments` gives the size of each group of operands,
    then of each successor's arguments, where their number alone does not tell.
    """

    __slots__ = (
        *("operands", "results", "attributes", "successors", "regions", "segments"),
        *("parent", "previous", "next", "origin", "position"),
    )

    name: ClassVar[str]
    traits: ClassVar[frozenset[str]] = frozenset()
    signature: ClassVar[Signature]
    default_dialect: ClassVar[str] = ""
    """The dialect whose prefix is left out directly inside this op."""
    _result_hints: ClassVar[tuple[str, ...]] = ()
    """Where each part among the results has a name of its own in text."""

    opcode: ClassVar[int | None] = None
    instruction_set: ClassVar[str | None] = None
    availability: ClassVar[Availability] = ALWAYS
    result_words: ClassVar[int] = 0
    """How the instruction starts: 0 for no result, 1 for an id, 2 for a type and an id."""

    operands: tuple[Value, ...]
    results: tuple[Value, ...]
    attributes: dict[str, Attribute]
    successors: tuple[Block, ...]
    regions: tuple[Region, ...]
    segments: tuple[int, ...]
    parent: Block | None
    previous: Operation | None
    next: Operation | None
    origin: Origin
    position: int

    @classmethod
    def create(
        cls,
        operands: tuple[Value, ...],
        result_types: Sequence[Type],
        attributes: dict[str, Attribute],
        successors: tuple[Block, ...] = (),
        regions: tuple[Region, ...] = (),
        segments: tuple[int, ...] = (),
        into: Self | None = None,
    ) -> Self:
        """Makes an op from its raw parts, unchecked. A constructor passes itself as `into`."""
        # `Mould.append_to` sets the same slots.
        op = _new(cls) if into is None else into
        op.operands = operands
        op.attributes = Attributes(attributes) if attributes else Attributes()
        op.successors = successors
        op.regions = regions
        op.segments = segments
        op.parent = op.previous = op.next = None
        op.origin = UNKNOWN
        op.position = 0
        try:
            for operand in operands:
                operand._users.append(op)
        except AttributeError:
            op.operands = ()
            raise _not_a_value(cls, operands) from None
        if len(result_types) == 1:  # by far the most common case, and every op passes here
            result = _new(Value)
            result.type = result_types[0]
            result.owner = op
            result._users = []
            op.results = (result,)
        else:
            op.results = tuple([Value(type, op) for type in result_types]) if result_types else ()
        if into is not None:  # the readers' parts need no check
            op._check_parts()
        if regions:
            for region in regions:
                if region.parent is not None:
                    raise MisuseError(f"the region already belongs to '{region.parent.name}'")
                region.parent = op
        return op

    def _check_parts(self) -> None:
        for result in self.results:
            if not isinstance(result.type, Type):
                self._refuse(result.type, Type, "result type")
        if not (self.successors or self.regions):
            return
        for block in self.successors:
            if not isinstance(block, Block):
                self._refuse(block, Block, "successor")
        for region in self.regions:
            if not isinstance(region, Region):
                self._refuse(region, Region, "region")

    def _refuse(self, part: object, kind: type, role: str) -> NoReturn:
        """Gives up on an op that is being made."""
        self.operands = ()
        raise wrong_kind(part, kind, f"a {role} of '{self.name}'")

    # What generated classes fill in.

    def verify_self(self) -> None:
        """Checks this op alone; may raise Mismatch."""

    @classmethod
    def parse(cls, parser: Any) -> Self:
        raise parser.error(f"'{cls.name}' has no custom syntax", parser.position - 1)

    def print(self, printer: Any) -> str | None:
        """What follows the name, or None where only the generic syntax can hold this op."""
        return None

    def result_hint(self) -> str | None:
        """What to call the result in text."""
        return None

    def exit_target(self) -> Block | None:
        """For an early exit, the block of an enclosing region that it goes to."""
        return None

    def fold(self) -> Value | Attribute | None:
        """A value or constant that equals the one result; that result, if the op has changed."""
        return None

    @classmethod
    def decode(cls, reader: Any, result_types: Sequence[Type]) -> Self:
        raise Mismatch("cannot stand here")

    def encode(self, writer: Any) -> list[int]:
        """The words after the opcode and the result."""
        raise self.error("has no SPIR-V encoding")

    # Looking around.

    if TYPE_CHECKING:  # so that a generated class may put its own accessor in its place
        result = Result()
    else:

        @property
        def result(self):
            if len(self.results) != 1:
                raise MisuseError(f"'{self.name}' has {len(self.results)} results, not one")
            return self.results[0]

    @property
    def location(self) -> Location:
        return self.origin.locate(self.position)

    @location.setter
    def location(self, location: Location) -> None:
        if not isinstance(location, Location):
            hint = "; its own 'location' is `location_`" * hasattr(type(self), "location_")
            raise KindError(
                f"`location` is where '{self.name}' stands in its source, and must be a Location, "
                f"not {brief(location)}{hint}"
            )
        self.origin = location

    def locate_at(self, other: Operation) -> Self:
        """Takes another op's location, without working it out."""
        try:
            self.origin, self.position = other.origin, other.position
        except AttributeError:
            raise wrong_kind(other, Operation, "what gives its location") from None
        return self

    @property
    def parent_op(self) -> Operation | None:
        block = self.parent
        return block.parent.parent if block is not None and block.parent is not None else None

    def ancestors(self) -> Iterator[Operation]:
        op = self.parent_op
        while op is not None:
            yield op
            op = op.parent_op

    @overload
    def enclosing(self, trait: str) -> Operation | None: ...
    @overload
    def enclosing(self, trait: type[Op]) -> Op | None: ...
    def enclosing(self, trait: str | type[Operation]) -> Operation | None:
        """The nearest ancestor with a trait, or of a class."""
        parent = self.parent_op
        if isinstance(trait, str):
            if parent is None or trait in parent.traits:
                return parent
            child = child_on_the_way(parent, _has_trait, trait)
            if child is None and "." in trait:
                raise MisuseError(f"'{trait}' is no trait; give `enclosing` the op's class")
        else:
            _check_op_class(trait, "`enclosing` takes a trait's name or")
            child = child_on_the_way(self, isinstance, trait)
        return child and child.parent_op

    @overload
    def walk(self) -> Iterator[Operation]: ...
    @overload
    def walk(self, kind: type[Op]) -> Iterator[Op]: ...
    def walk(self, kind: type[Operation] | None = None) -> Iterator[Operation]:
        """This op and all inside it, parents first. Ops may be erased or added meanwhile."""
        if kind is not None:
            _check_op_class(kind, "`walk` takes")
        return self._walk(kind)

    def _walk(self, kind: type[Operation] | None) -> Iterator[Operation]:
        pending = [self]
        while pending:
            op = pending.pop()
            if op.parent is None and op is not self:
                continue
            if kind is None or isinstance(op, kind):
                yield op
            if op.regions and (op.parent is not None or op is self):
                for region in reversed(op.regions):
                    for block in reversed(region.blocks):
                        pending += reversed(block.ops)

    @property
    def operand_groups(self) -> list[tuple[Value, ...]]:
        """The op's own operands, cut by `segments`."""
        groups, start = [], 0
        for size in self.segments[: len(self.segments) - len(self.successors)]:
            groups.append(self.operands[start : start + size])
            start += size
        return groups

    @property
    def edges(self) -> list[Edge]:
        operands, successors, sizes = self.operands, self.successors, self.segments
        if len(sizes) == 1 == len(successors):
            return [(successors[0], operands)]
        edges: list[Edge] = []
        end, index = len(operands), len(sizes)
        for block in successors[::-1]:
            index -= 1
            start = end - sizes[index]
            edges.append((block, operands[start:end]))
            end = start
        return edges[::-1]

    # Changing.

    def set_operands(self, operands: Iterable[Value]) -> None:
        try:
            operands = tuple(operands)
        except TypeError:
            expect(operands, Iterable, f"the operands of '{self.name}'")
            raise
        try:
            for operand in operands:
                operand._users.append(self)
        except AttributeError:
            raise _not_a_value(self.__class__, operands) from None
        self.operands = operands

    def set_operand(self, index: int, value: Value) -> None:
        if not isinstance(value, Value):
            raise _not_a_value(self.__class__, [value])
        operands = list(self.operands)
        if not -len(operands) <= index < len(operands):
            raise MisuseError(f"'{self.name}' has {len(operands)} operands, so no #{index}")
        operands[index] = value
        self.operands = tuple(operands)
        value._users.append(self)

    def set_edges(self, edges: Sequence[Edge]) -> None:
        for block, _ in edges:
            expect(block, Block, "a successor")
        own = self.segments[: len(self.segments) - len(self.successors)]
        passed = (value for _, values in edges for value in values)
        self.set_operands((*self.operands[: sum(own)], *passed))
        self.successors = tuple([block for block, _ in edges])
        self.segments = (*own, *[len(values) for _, values in edges])

    def add_result(self, type: Type) -> Value:
        expect(type, Type, "a result type")
        if "unregistered" not in self.traits and not self.signature.has_room(len(self.results)):
            raise MisuseError(f"'{self.name}' has no room for another result")
        self.results += (Value(type, self),)
        return self.results[-1]

    def replace_all_uses_with(self, other: Operation | Value | Sequence[Value]) -> None:
        values = values_of(other)
        if len(values) != len(self.results):
            raise MisuseError(f"'{self.name}' has {len(self.results)} results, not {len(values)}")
        for result, value in zip(self.results, values):
            result.replace_all_uses_with(value)

    def detach(self) -> Self:
        """Takes the op out of its block; it keeps its operands and its users."""
        block, previous, following = self.parent, self.previous, self.next
        if block is not None:
            if previous is None:
                block.first = following
            else:
                previous.next = following
            if following is None:
                block.last = previous
            else:
                following.previous = previous
            self.parent = self.previous = self.next = None
        return self

    def move_before(self, anchor: Operation) -> None:
        expect(anchor, Operation, "the anchor")
        self._move(anchor, anchor)

    def move_after(self, anchor: Operation) -> None:
        expect(anchor, Operation, "the anchor")
        self._move(anchor, anchor.next)

    def _move(self, anchor: Operation, before: Operation | None) -> None:
        if anchor.parent is None:
            raise MisuseError(f"cannot move next to '{anchor.name}', which is in no block")
        if self.regions and self in anchor.ancestors():
            raise MisuseError(f"cannot move '{self.name}' into itself")
        if before is not self and anchor is not self:
            anchor.parent.insert(self.detach(), before)

    def erase(self) -> None:
        """Removes the op and all inside it. Nothing may still use its results or name it."""
        for result in self.results:
            if result.is_used:
                user = result.users[0].name
                raise MisuseError(f"cannot erase '{self.name}': '{user}' still uses its result")
        if "sym_name" in self.attributes:
            from spvdialect.ir.mentions import user_of

            if (namer := user_of(self)) is not None:
                name = self.attributes["sym_name"]
                raise MisuseError(
                    f"cannot erase '{self.name}' {name}: '{namer.name}' still names it"
                )
        self.discard()

    def discard(self) -> None:
        """Erases without the check, for dead code whose users are going too."""
        for op in list(self.walk()) if self.regions else (self,):
            op.operands = ()
            op.detach()

    def clone(self, values: dict[Value, Value] | None = None) -> Self:
        """A deep copy. Operands are looked up in `values`, which gains the copy's own."""
        from spvdialect.ir.cloning import clone_op  # it imports this module

        return clone_op(self, {} if values is None else values)

    def __copy__(self) -> Self:
        return self.clone()

    # The whole.

    def verify(self) -> None:
        """Checks this op and all inside it; raises a Diagnostic at the first fault."""
        spvdialect.verify(self)

    def error(self, message: str) -> Diagnostic:
        return Diagnostic(self.location, f"'{self.name}' op {message}")

    def __str__(self) -> str:
        return spvdialect.to_text(self)

    def __repr__(self) -> str:
        return f"<{self.name}>"

    if not TYPE_CHECKING:  # a checker is to report the mistake itself

        @property
        def type(self):
            raise _NoTypeError(f"'{self.name}' is an op, not a value; use its `.result`")


Op = TypeVar("Op", bound=Operation)  # a quoted bound would start Python's compiler
Node = TypeVar("Node")


def values_of(source: Operation | Value | Sequence[Value]) -> Sequence[Value]:
    """What stands for an op's results."""
    if isinstance(source, Operation):
        return source.results
    values = tuple(source) if isinstance(source, (list, Iterable)) else (source,)
    for value in values:
        if not isinstance(value, Value):
            raise wrong_kind(value, Value, "a replacement")
    return values


def _check_op_class(kind: Any, what: str) -> None:
    """A tuple or a union of classes will do too, as for `isinstance`."""
    kinds = kind if isinstance(kind, tuple) else getattr(kind, "__args__", (kind,))
    if not all(isinstance(each, type) and issubclass(each, Operation) for each in kinds):
        raise KindError(f"{what} an op class, such as `spirv.FuncOp`, not {brief(kind)}")


def _has_trait(op: Operation, trait: str) -> bool:
    return trait in op.traits


class _NoTypeError(MisuseError, AttributeError):
    """For an op that is taken for its result."""


def _not_a_value(op_class: type[Operation], operands: Sequence[object]) -> MisuseError:
    wrong = next(operand for operand in operands if not isinstance(operand, Value))
    return wrong_kind(wrong, Value, f"an operand of '{op_class.name}'")


@_copied_with_its_tree
class Block:
    """Arguments, then a linked list of ops."""

    __slots__ = ("arguments", "first", "last", "parent", "symbols", "mentions")

    def __init__(self, argument_types: Sequence[Type] = ()) -> None:
        self.arguments: list[Value] = []
        if argument_types:
            if isinstance(argument_types, Type):
                raise KindError(f"a block takes a sequence of types, as in [{argument_types}]")
            for type in argument_types:
                self.add_argument(type)
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.parent: Region | None = None
        self.symbols: dict[str, Operation] | None = None  # a cache that `ir.symbols` keeps
        self.mentions: Mentions | None = None  # and one of `ir.mentions`

    @property
    def ops(self) -> list[Operation]:
        """A snapshot, so the block may change while it is gone through."""
        ops, op = [], self.first
        while op is not None:
            ops.append(op)
            op = op.next
        return ops

    def __iter__(self) -> Iterator[Operation]:
        return iter(self.ops)

    @property
    def parent_op(self) -> Operation | None:
        return self.parent.parent if self.parent else None

    @property
    def terminator(self) -> Operation:
        if self.last is None:
            raise MisuseError("the block is empty")
        return self.last

    @property
    def successors(self) -> tuple[Block, ...]:
        return self.last.successors if self.last else ()

    def __repr__(self) -> str:
        return f"<block of {len(self.ops)} ops>"

    def add_argument(self, type: Type) -> Value:
        if not isinstance(type, Type):
            raise wrong_kind(type, Type, "the type of an argument")
        self.arguments.append(argument := Value(type, self))
        return argument

    def append(self, op: Op) -> Op:
        try:
            if op.regions:
                self._check_outside(op)
        except (AttributeError, TypeError):
            raise wrong_kind(op, Operation, "what is inserted") from None
        if op.parent is not None:
            raise MisuseError(f"'{op.name}' is already in a block; move or clone it")
        if watchers and self.parent_op is not None:
            _announce((op,))
        op.parent = self
        last = op.previous = self.last
        if last is None:
            self.first = op
        else:
            last.next = op
        self.last = op
        return op

    def insert(self, op: Op, before: Operation | None) -> Op:
        """Puts `op` before another of this block's ops, or at the end for None."""
        if before is None or not isinstance(op, Operation) or op.parent is not None:
            return self.append(op)
        if not isinstance(before, Operation):
            raise wrong_kind(before, Operation, "the anchor")
        if before.parent is not self:
            raise MisuseError(f"cannot insert before '{before.name}', which is not in the block")
        if op.regions:
            self._check_outside(op)
        if watchers and self.parent_op is not None:
            _announce((op,))
        op.parent, op.next = self, before
        previous = op.previous = before.previous
        if previous is None:
            self.first = op
        else:
            previous.next = op
        before.previous = op
        return op

    def _check_outside(self, op: Operation) -> None:
        if self.parent is None or self.parent.parent is None:
            return
        if not any(region.blocks for region in op.regions):
            return  # which spares those who fill an op after placing it a climb to the root
        owner = self.parent_op
        if owner is op or (owner is not None and op in owner.ancestors()):
            raise MisuseError(f"cannot put '{op.name}' inside itself")

    def take_ops(self, source: Block, before: Operation | None = None) -> None:
        """Moves all of another block's ops here."""
        for op in source.ops:
            self.insert(op.detach(), before)


@_copied_with_its_tree
class Region:
    """A list of blocks; control enters at the first."""

    __slots__ = ("blocks", "parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks: list[Block] = []
        self.parent: Operation | None = None
        if blocks != ():
            if isinstance(blocks, Block):
                raise KindError("a region takes a sequence of blocks")
            for block in blocks:
                self.append(block)

    def __repr__(self) -> str:
        return f"<region of {len(self.blocks)} blocks>"

    @property
    def entry(self) -> Block:
        if not self.blocks:
            raise MisuseError("the region is empty")
        return self.blocks[0]

    def append(self, block: Block) -> Block:
        if not isinstance(block, Block):
            raise wrong_kind(block, Block, "what a region holds")
        if block.parent is not None:
            raise MisuseError("the block is already in a region")
        if watchers and self.parent is not None:
            _announce(block.ops)
        block.parent = self
        self.blocks.append(block)
        return block

    def insert(self, index: int, block: Block) -> Block:
        self.append(block)
        self.blocks.insert(index, self.blocks.pop())
        return block

    def clone(self, values: dict[Value, Value] | None = None) -> Region:
        """A deep copy that belongs to no op. `values` is as for `Operation.clone`."""
        from spvdialect.ir.cloning import clone_region  # it imports this module

        return clone_region(self, {} if values is None else values)

    def take_blocks(self) -> list[Block]:
        """Empties the region, so that its blocks can go elsewhere."""
        blocks, self.blocks = self.blocks, []
        for block in blocks:
            block.parent = None
        return blocks
