"""One function while it is optimized, and the passes that take one at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Concatenate, ParamSpec

from spvdialect.analysis.control_graph import ControlGraph, is_opaque
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.analysis.places import fixed_declarations
from spvdialect.collector import collector_paused
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import FunctionLike
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, number
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import expect
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import IntegerType, Type, i32
from spvdialect.meaning.lanes import constant_in
from spvdialect.passes.optimize.module import Module
from spvdialect.rewrite.op_search import op_with_trait
from spvdialect.types.spirv_facts import storage_class_of

Options = ParamSpec("Options")

_BRANCHES = (spirv.BranchOp, spirv.BranchConditionalOp, spirv.SwitchOp)


class Function:
    """Replacements are noted first and made later, so that each op's operands change once."""

    def __init__(self, body: Region, module: Module) -> None:
        assert body.parent is not None
        self.op = body.parent
        self.body = body
        self.module = module
        self.changed = False
        self.version = 0
        """How often it has been settled after a change."""
        self.growth = 0
        """How many ops unrolling has added."""
        self.argument_attrs: dict[Value, Attribute] = {}
        """Terminators carry these, and passes replace terminators. So they wait here."""
        self.is_pliable = True
        """Whether its branches may be rebuilt, and its blocks and their arguments removed."""
        self.folded: dict[Operation, tuple[Value, ...]] = {}
        """The ops of which the folder could make nothing, with the operands that they had then."""
        self._replacements: dict[Value, Value] = {}
        self._replaced = self._replacements.keys()
        self._graph: ControlGraph | None = None
        self._has_moved_ops = self._is_reshaped = False
        self._pool: dict[object, Value] = {}
        self._pooled: list[Operation] = []
        for op in self.graph.stretch_of:
            if op.attributes or op.successors:
                self._inspect(op)

    def _inspect(self, op: Operation) -> None:
        if "names_blocks" in op.traits or (op.successors and not isinstance(op, _BRANCHES)):
            self.is_pliable = False
        attrs = op.attributes.pop(ARGUMENT_ATTRS, None)
        if isinstance(attrs, ArrayAttr) and op.parent:
            self.argument_attrs.update(zip(op.parent.arguments, attrs))
            self.is_pliable &= not any(map(_is_decorated, attrs))

    def close(self) -> None:
        for block in self.blocks() if self.version else ():
            for op in block.ops:
                if "access_chain" in op.traits:
                    self._hide_signs(op)
        empty = DictionaryAttr()
        for block in self.blocks() if self.argument_attrs else ():
            attrs = [self.argument_attrs.get(argument, empty) for argument in block.arguments]
            if any(each is not empty for each in attrs):
                block.terminator.attributes[ARGUMENT_ATTRS] = ArrayAttr(attrs)

    def _hide_signs(self, chain: Operation) -> None:
        """A negative constant is no valid index, even where nothing runs. The same bits are."""
        for place, index in enumerate(chain.operands):
            type, constant = index.type, constant_in(index)
            if not (isinstance(type, IntegerType) and type.signed):
                continue
            if isinstance(constant, IntegerAttr) and constant.value < 0:
                signless = spirv.ConstantOp(number(constant.value, IntegerType(type.width)))
                chain.set_operand(place, self.pooled(signless))

    @cached_property
    def graph(self) -> ControlGraph:
        """As of the last `settle`."""
        if self._graph is None:
            self._graph = ControlGraph(self.body)
        else:
            self._graph.refresh()
        return self._graph

    def blocks(self) -> list[Block]:
        """All but those inside opaque ops, outer ones first."""
        blocks = self.body.blocks.copy()
        for block in blocks:
            for op in block.ops:
                if op.regions and not is_opaque(op):
                    blocks += [each for region in op.regions for each in region.blocks]
        return blocks

    def globals_in(self, storage: spirv.StorageClass) -> dict[spirv.GlobalVariableOp, list[Value]]:
        """Those that it uses, each with its pointers."""
        found = defaultdict(list)
        for op in self.graph.ops(spirv.AddressOfOp):
            if storage_class_of(op.pointer.type) is storage:
                variable = find_symbol(self.op, op.variable)
                assert isinstance(variable, spirv.GlobalVariableOp)
                found[variable].append(op.pointer)
        return found

    def is_relaxed(self, argument: Value) -> bool:
        attrs = self.argument_attrs.get(argument)
        return attrs is not None and "RelaxedPrecision" in attrs.text

    # Changing.

    def reshape(self) -> None:
        """Notes a change to blocks, branches or ops with regions. After others, the graph stays."""
        self.changed = self._is_reshaped = True

    def replace(self, value: Value, other: Value) -> None:
        self._replacements[value] = other
        self.changed = True

    def remove(self, op: Operation, *values: Value) -> None:
        """With what stands for its results from now on, if anything still uses them."""
        if values:
            self._replacements.update(zip(op.results, values))
        if op.regions or op.next is None:
            self._is_reshaped = True
        op.discard()
        self.changed = True

    def insert(self, op: Op, before: Operation) -> Op:
        assert before.parent is not None
        self.changed = True
        if op.regions:
            self._is_reshaped = True
        return before.parent.insert(op.locate_at(before), before)

    def compute(self, op: Operation, before: Operation) -> Value:
        return self.insert(op, before).results[0]

    def swap(self, old: Operation, new: Operation) -> None:
        """The new op gets the name and the decorations of the old."""
        own = old.signature.properties
        new.attributes.update(item for item in old.attributes.items() if item[0] not in own)
        self.remove(old, self.compute(new, old))

    def current(self, value: Value) -> Value:
        """What stands for a value now."""
        if value not in self._replacements:
            return value
        chain = []
        while value in self._replacements:
            chain.append(value)
            value = self._replacements[value]
        for each in chain[:-1]:
            self._replacements[each] = value
        return value

    def substitute(self, op: Operation) -> None:
        if not self._replaced.isdisjoint(op.operands):
            op.set_operands(map(self.current, op.operands))

    def settle(self) -> None:
        """Makes the replacements."""
        if not (self.changed or self._has_moved_ops):
            return
        for op in {op: None for value in self._replacements for op in value._users}:
            self.substitute(op)
        self._replacements.clear()
        vars(self).pop("graph", None)
        if self._is_reshaped or (self._graph and self._graph.lacks_blocks):
            self._graph = None
        self.version += self.changed
        self.changed = self._has_moved_ops = self._is_reshaped = False

    # Constants, of which there is one each, at the top.

    def pooled(self, op: Operation) -> Value:
        """For a pure op without operands."""
        result = op.results[0]
        key = (op.__class__, result.type, *op.attributes.items())
        pooled = self._pool.get(key)
        if pooled is None or (pooled is not result and pooled.block is None):
            pooled = self._pool[key] = result
            self._pooled.append(self.put_at_top(op))
        return pooled

    def at_hand(self, value: Value) -> Value:
        """The equal of a constant or an address that the whole function can use."""
        assert isinstance(value.owner, Operation)
        return self.pooled(value.owner.clone())

    def put_at_top(self, op: Operation) -> Operation:
        """After the constants."""
        while self._pooled and self._pooled[-1].parent is None:
            self._pooled.pop()
        entry = self.body.entry
        before = self._pooled[-1].next if self._pooled else entry.first
        if before is not op:
            self.changed |= op.parent is None
            entry.insert(op.detach(), before)
            self._has_moved_ops = True
        return op

    def constant(self, value: Attribute, type: Type, near: Operation) -> Value | None:
        """None where no dialect in use can hold it."""
        if isinstance(value, spirv.UndefAttr):
            return self.undefined(type)
        op = self.module.permissions.constant_op([near], value, type)
        return self.pooled(op) if op else None

    def index(self, value: int) -> Value:
        return self.pooled(spirv.ConstantOp(number(value, i32)))

    def undefined(self, type: Type, near: Operation | None = None) -> Value | None:
        """None unless the dialect of that op, or else SPIR-V, can say so."""
        kind = op_with_trait("undefined", near) if near else spirv.UndefOp
        return self.pooled(kind.create((), (type,), kind.signature.defaults)) if kind else None


def _is_decorated(attrs: Attribute) -> bool:
    """Whether an argument has more than a name and leave to be imprecise."""
    entries = attrs.entries if isinstance(attrs, DictionaryAttr) else ()
    return any(not k.startswith("debug.") and v.bare != "RelaxedPrecision" for k, v in entries)


def traits_of(value: Value) -> frozenset[str]:
    """Those of the op that gives it."""
    return value.owner.traits if isinstance(value.owner, Operation) else frozenset()


def function_ops(root: Operation) -> Iterator[Operation]:
    """The functions that have a body."""
    expect(root, Operation, "what a pass runs on")
    pending = [root]
    while pending:
        op = pending.pop()
        if "function" in op.traits or FunctionLike.covers(op):
            if body_of(op).blocks:
                yield op
        elif "sealed" not in op.traits:
            inside = (o for region in op.regions for block in region.blocks for o in block.ops)
            pending += reversed([each for each in inside if each.regions])


def body_of(op: Operation) -> Region:
    function = FunctionLike.of(op)
    return function.body if function else op.regions[0]


def for_each_function(
    root: Operation,
    job: Callable[[Function], object],
    inexact: bool | None = None,
    only: Iterable[Operation] | None = None,
) -> None:
    modules: dict[Operation | None, Module] = {}
    with collector_paused():
        for op in list(function_ops(root) if only is None else only):
            table = op.enclosing("symbol_table")
            if table not in modules:
                modules[table] = Module(table, inexact)
            work_on(Function(body_of(op), modules[table]), job)


def work_on(function: Function, job: Callable[[Function], object]) -> None:
    try:
        with fixed_declarations():
            job(function)
    finally:
        function.settle()
        function.close()


def function_pass(
    job: Callable[Concatenate[Function, Options], None],
) -> Callable[Concatenate[Operation | Function, Options], None]:
    """Lets what is written for one function take any op, and so be a pass."""

    @wraps(job)
    def run(target: Operation | Function, /, *args: Options.args, **more: Options.kwargs) -> None:
        if isinstance(target, Function):
            job(target, *args, **more)
            target.settle()
        else:
            for_each_function(target, lambda function: job(function, *args, **more))

    return run
