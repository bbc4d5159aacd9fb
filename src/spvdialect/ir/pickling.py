"""Pickles and deep copies of the IR, at any size and depth.

Both would recurse along every link. So an op, block, region or value first stands for an empty
shell, and the root of its tree then fills all the shells from flat lists.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from spvdialect.collector import collector_paused
from spvdialect.ir.core import Attributes, Block, Operation, Region, Value
from spvdialect.ir.interned import Interned
from spvdialect.ir.registry import unregistered_op

Node: TypeAlias = Operation | Block | Region | Value
_Row: TypeAlias = tuple[Any, ...]

_LONGEST_CLIMB = range(256)


class _Table:
    """Types and attributes as rows, each after its parts. In a row, `[n]` stands for row `n`.

    A recursive struct has a row without fields; those are in `bodies`.
    """

    def __init__(self) -> None:
        self.rows: list[_Row] = []
        self.bodies: list[_Row] = []
        self._numbers: dict[Interned, int] = {}

    def number(self, value: Interned) -> int:
        if value not in self._numbers:
            distinct = self._add([value])
            for each in distinct:
                distinct += self._add(list(each.parts()))
                row = self._numbers[each], self._fields(each), each.depth, each.weight
                self.bodies.append(row)
        return self._numbers[value]

    def _add(self, pending: list[Interned]) -> list[Interned]:
        """Gives the recursive structs that it met."""
        numbers, distinct = self._numbers, []
        while pending:
            value = pending.pop()
            if value in numbers:
                continue
            if value._identity is not None:
                distinct.append(value)
            elif missing := [part for part in value.parts() if part not in numbers]:
                pending += [value, *missing]
                continue
            numbers[value] = len(self.rows)
            self.rows.append((type(value), value._identity or self._fields(value)))
        return distinct

    def _fields(self, value: Interned) -> Any:
        return self._encoded(tuple([getattr(value, name) for name in value.__match_args__]))

    def _encoded(self, field: object) -> object:
        if isinstance(field, tuple):
            return tuple(map(self._encoded, field))
        return [self._numbers[field]] if isinstance(field, Interned) else field


def _read_table(rows: list[_Row], bodies: list[_Row]) -> list[Any]:
    values: list[Any] = []

    def decoded(field: object) -> Any:
        if isinstance(field, tuple):
            return tuple(map(decoded, field))
        return values[field[0]] if isinstance(field, list) else field

    for kind, fields in rows:
        is_distinct = isinstance(fields, bytes)
        values.append(kind._distinct(fields) if is_distinct else kind(*decoded(fields)))
    for number, fields, depth, weight in bodies:
        struct = values[number]
        vars(struct).update(zip(struct.__match_args__, decoded(fields)), depth=depth, weight=weight)
    return values


def reduce_interned(value: Interned) -> tuple[Any, ...]:
    table = _Table()
    return _interned, (table.number(value), table.rows, table.bodies)


def _interned(number: int, rows: list[_Row], bodies: list[_Row]) -> Any:
    return _read_table(rows, bodies)[number]


def _above(node: Node) -> Node:
    """The root, or in a deep nest a node on the way to it: a few of these fit any stack."""
    top = node.owner if isinstance(node, Value) else node
    for _ in _LONGEST_CLIMB:
        if top.parent is None:
            break
        top = top.parent
    return top


def _tree(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:
        if isinstance(node, Operation):
            nodes += node.results + node.regions
        elif isinstance(node, Block):
            nodes += [*node.arguments, *node.ops]
        elif isinstance(node, Region):
            nodes += node.blocks
    return nodes


def _shell(kind: type[Node] | str) -> Node:
    """`kind` is a name for an unregistered op, whose class cannot be imported."""
    node: Node = object.__new__(unregistered_op(kind) if isinstance(kind, str) else kind)
    if isinstance(node, Value):
        node._users = []
    return node


def _fill(node: Node, links: Iterable[Any], data: _Row) -> None:
    if isinstance(node, Value):
        (node.owner,), (node.type,) = links, data
    elif isinstance(node, Operation):
        node.parent, node.previous, node.next, *groups = links
        node.operands, node.results, node.successors, node.regions = groups
        attributes, node.segments, node.origin, node.position = data
        node.attributes = Attributes(attributes)
        for operand in node.operands:
            operand._users.append(node)
    elif isinstance(node, Block):
        Block.__init__(node)
        node.parent, node.first, node.last, arguments = links
        node.arguments = list(arguments)
    else:
        node.parent, blocks = links
        node.blocks = list(blocks)


def _links(node: Node) -> _Row:
    """Each is a node, None, or a tuple of nodes."""
    if isinstance(node, Value):
        return (node.owner,)
    if isinstance(node, Operation):
        groups = node.operands, node.results, node.successors, node.regions
        return node.parent, node.previous, node.next, *map(tuple, groups)
    if isinstance(node, Block):
        return node.parent, node.first, node.last, tuple(node.arguments)
    return node.parent, tuple(node.blocks)


def _data(node: Node) -> _Row:
    if isinstance(node, Operation):
        return node.attributes, node.segments, node.origin, node.position
    return (node.type,) if isinstance(node, Value) else ()


def _converted(node: Node, data: _Row, convert: Callable[[Any], Any]) -> _Row:
    """`data` with each type and attribute converted."""
    if isinstance(node, Operation):
        return {key: convert(value) for key, value in data[0].items()}, *data[1:]
    return tuple(map(convert, data))


def reduce_node(node: Node) -> tuple[Any, ...]:
    is_unregistered = isinstance(node, Operation) and "unregistered" in node.traits
    shell = _shell, (node.name if is_unregistered else type(node),)  # type: ignore[union-attr]
    above = _above(node)
    if above is not node:
        is_stray = isinstance(node, Value) and not _is_held(node)
        state = (above, (_links(node), _data(node)) if is_stray else None)
        return *shell, state, None, None, _fill_stray
    table, nodes = _Table(), _tree(node)
    contents = [(_links(each), _converted(each, _data(each), table.number)) for each in nodes]
    return *shell, (nodes, contents, table.rows, table.bodies), None, None, _fill_tree


def _is_held(value: Value) -> bool:
    """False for an argument or result that a pass has taken from its owner."""
    owner = value.owner
    return value in (owner.results if isinstance(owner, Operation) else owner.arguments)


def _fill_stray(node: Node, state: _Row) -> None:
    """The root fills the node, unless its owner has let go of it."""
    if (content := state[1]) is not None:
        _fill(node, *content)


def _fill_tree(root: Node, state: _Row) -> None:
    nodes, contents, *table = state
    values = _read_table(*table)
    for node, (links, data) in zip(nodes, contents):
        _fill(node, links, _converted(node, data, values.__getitem__))


def deep_copy(start: Node, memo: dict[int, Any]) -> Node:
    """Copies the tree around `start`, and any other that defines a value which it uses."""
    pending: list[Node] = []

    def twin(link: Any) -> Any:
        if link is None:
            return None
        if link.__class__ is tuple:
            return tuple(map(twin, link))
        if id(link) not in memo:
            memo[id(link)] = _shell(type(link))
            pending.append(link)
        return memo[id(link)]

    copy: Node = twin(start)
    with collector_paused():
        for node in pending:
            _fill(memo[id(node)], map(twin, _links(node)), _data(node))
    memo.setdefault(id(memo), []).append(pending)  # so that no other object gets their ids
    return copy
