"""Selections and loops while they are built. `SpirvBuilder` makes them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Self

from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import IntegerType, i1, spell_types, vector
from spvdialect.rewrite.arguments import an, whole
from spvdialect.rewrite.builder import Builder


def is_open(block: Block) -> bool:
    return block.last is None or "terminator" not in block.last.traits


def _check_values(values: Sequence[Value]) -> None:
    for value in values:
        an(Value, value, "what a construct passes on")


class Construct:
    """The first values that reach the merge block decide the types of the results."""

    def __init__(self, builder: Builder, op: Operation, blocks: Sequence[Block]) -> None:
        self._builder = builder
        self._merge = Block()
        self._merge.append(spirv.MergeOp())
        self._is_typed = False
        self._region: Region = op.regions[0]
        for block in (*blocks, self._merge):
            self._region.append(block)
        self.op = builder.insert(op)

    @property
    def results(self) -> tuple[Value, ...]:
        return self.op.results

    @property
    def result(self) -> Value:
        return self.op.result

    def _leave(self, exit_class: type[Operation] | None, values: Sequence[Value]) -> None:
        _check_values(values)
        if not self._is_typed:
            for value in values:
                self.op.add_result(self._merge.add_argument(value.type).type)
            self._merge.terminator.set_operands(self._merge.arguments)
            self._is_typed = True
        self._go(self._merge, exit_class, values)

    def _go(
        self, target: Block, exit_class: type[Operation] | None, values: Sequence[Value]
    ) -> None:
        """Branches to a block of this construct: by an early exit, from one nested in it."""
        _check_values(values)
        if types_of(values) != types_of(target.arguments):
            given, wanted = (spell_types(types_of(each)) for each in (values, target.arguments))
            raise MisuseError(f"'{self.op.name}' needs ({wanted}) here, but gets ({given})")
        if self._builder.block.parent is self._region:
            self._builder.insert(spirv.BranchOp(target, values))
            return
        if exit_class is not None:
            exit = self._builder.insert(exit_class.create(tuple(values), (), {}))
            if exit.exit_target() is target:
                return
            exit.erase()
        raise MisuseError(f"SPIR-V has no way from here to this '{self.op.name}'")


class _Selection(Construct):
    def __init__(self, builder: Builder) -> None:
        self._header = Block()
        super().__init__(builder, spirv.SelectionOp(), [self._header])

    def _new_arm(self) -> Block:
        return self._region.insert(len(self._region.blocks) - 1, Block())

    @contextmanager
    def _arm(self, block: Block) -> Iterator[None]:
        with self._builder.at(block):
            yield
            if is_open(self._builder.block):
                self._leave(None, ())

    def _check_complete(self, missing: str) -> None:
        if self.op.results and self._merge in self._header.successors:
            raise MisuseError(f"a selection with results needs {missing}")


class If(_Selection):
    def __init__(self, builder: Builder, condition: Value) -> None:
        if an(Value, condition, "a condition").type is not i1:
            raise MisuseError(f"a condition is an 'i1', not '{condition.type}'")
        super().__init__(builder)
        then = self._new_arm()
        self._header.append(spirv.BranchConditionalOp(condition, then, self._merge))
        self._then = self._arm(then)

    def __enter__(self) -> Self:
        self._then.__enter__()
        return self

    def __exit__(self, *error: Any) -> None:
        self._then.__exit__(*error)

    def else_(self) -> AbstractContextManager[None]:
        branch = self._header.terminator
        if branch.successors[1] is not self._merge:
            raise MisuseError("the selection already has an `else_`")
        block = self._new_arm()
        branch.set_edges([branch.edges[0], (block, ())])
        return self._arm(block)

    def yield_(self, *values: Value) -> None:
        """Ends an arm, with the selection's results."""
        self._leave(None, values)

    @property
    def results(self) -> tuple[Value, ...]:
        self._check_complete("an `else_`")
        return self.op.results

    @property
    def result(self) -> Value:
        self._check_complete("an `else_`")
        return self.op.result


class Switch(_Selection):
    """No case falls through."""

    def __init__(self, builder: Builder, selector: Value) -> None:
        an(Value, selector, "a selector")
        if not isinstance(selector.type, IntegerType) or selector.type is i1:
            raise MisuseError(f"a selector is an integer, not '{selector.type}'")
        super().__init__(builder)
        self._selector, self._type = selector, selector.type
        self._default = self._merge
        self._cases: dict[int, Edge] = {}
        self._is_complete = False
        # Until the cases are known, this tells early exits that the selection is a switch.
        self._header.append(spirv.SwitchOp(selector, self._merge))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._is_complete = True
        if error is None:
            self._header.terminator.erase()
            cases = self._cases
            literals = DenseAttr([*cases], vector(len(cases), self._type)) if cases else None
            targets = list(cases.values())
            self._header.append(
                spirv.SwitchOp(self._selector, self._default, literals=literals, targets=targets)
            )
            self._check_complete("a `default`")

    def case(self, first: int, *others: int) -> AbstractContextManager[None]:
        literals = [whole(each, "a case") for each in (first, *others)]
        block = self._new_case()
        for literal in literals:
            if not self._type.holds(literal) or self._type.wrap(literal) in self._cases:
                raise MisuseError(f"case {literal} is repeated, or no value of '{self._type}'")
            self._cases[self._type.wrap(literal)] = (block, ())
        return self._arm(block)

    def default(self) -> AbstractContextManager[None]:
        if self._default is not self._merge:
            raise MisuseError("the switch already has a `default`")
        self._default = self._new_case()
        return self._arm(self._default)

    def _new_case(self) -> Block:
        if self._is_complete:
            raise MisuseError("a case belongs inside `with builder.switch(...)`")
        return self._new_arm()

    def break_(self, *values: Value) -> None:
        """Leaves the switch, also from inside an `if_`, with its results."""
        self._leave(spirv.SwitchBreakOp, values)


class Loop(Construct):
    """`values` are what the loop carries: first the initial ones, then those of `continue_`."""

    def __init__(self, builder: Builder, initial: Sequence[Value]) -> None:
        _check_values(initial)
        types = types_of(initial)
        entry, header, body, self._continue = Block(), Block(types), Block(), Block(types)
        entry.append(spirv.BranchOp(header, initial))
        header.append(spirv.BranchOp(body))
        self._continue.append(spirv.BranchOp(header, self._continue.arguments))
        super().__init__(builder, spirv.LoopOp(), [entry, header, body, self._continue])
        self.values: tuple[Value, ...] = tuple(header.arguments)
        self._body = builder.at(body)

    def __enter__(self) -> Self:
        self._body.__enter__()
        return self

    def __exit__(self, *error: Any) -> None:
        try:
            if error[0] is None and is_open(self._builder.block):
                if self.values:
                    raise MisuseError("a loop that carries values must end in `continue_(...)`")
                self.continue_()
        finally:
            self._body.__exit__(*error)

    def break_(self, *values: Value) -> None:
        """Leaves the loop, with its results."""
        self._leave(spirv.BreakOp, values)

    def continue_(self, *values: Value) -> None:
        """Starts the next trip, with its `values`."""
        self._go(self._continue, spirv.ContinueOp, values)
