"""Runs regions op by op. It keeps a stack of its own, so that input may nest to any depth."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from types import GeneratorType
from typing import Any, TypeAlias

from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.checks import fill_holes
from spvdialect.ir.core import Operation, Region, Value
from spvdialect.ir.types import DYNAMIC_STRIDE
from spvdialect.meaning.bits import Bits
from spvdialect.rewrite.op_table import OpTable
from spvdialect.runner.device import Device
from spvdialect.runner.host.kernels import Kernels
from spvdialect.runner.host.memrefs import MemRef
from spvdialect.runner.printf_text import Message

Values: TypeAlias = Sequence[Any]
"""Numbers and memrefs; for a function, its op; and for a token, None."""

Steps: TypeAlias = Generator["Steps", Values, Values]
"""Yields each region that it wants run, is sent what that gave, and returns its results."""

Handler: TypeAlias = Callable[[Any, "Frame"], Any]
"""Gives an op's results, or the steps to them. For a branch, it gives the number of the edge."""

Handlers: TypeAlias = OpTable[Handler]

_MAX_DEPTH = 100_000


class Machine:
    """What the calls of one program share."""

    def __init__(self, device: Device) -> None:
        self.device, self.kernels = device, Kernels(device)
        self.globals: dict[Operation, MemRef] = {}
        self.constants: dict[Operation, Values] = {}
        self.messages: dict[Operation, Message] = {}
        self.handlers: dict[Operation, Handler] = {}
        """For each op but those that only end their region."""

    def run(self, function: Operation, arguments: Values) -> Values:
        stack = [Frame(self).enter(function.regions[0], arguments)]
        given: Any = None
        while stack:
            try:
                stack.append(stack[-1].send(given))
                given = None
            except StopIteration as stop:
                stack.pop()
                given = stop.value
            if len(stack) > _MAX_DEPTH:
                raise function.error(f"nests calls and regions more than {_MAX_DEPTH} deep")
        results: Values = given
        return results


class Frame(dict[Value, Any]):
    """The values of one call of a function."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def enter(self, region: Region, arguments: Values = ()) -> Steps:
        """Its results are the operands of the op that ends the region."""
        handlers, block = self.machine.handlers, region.entry
        while True:
            self.update(zip(block.arguments, arguments))
            for op in block:
                if (handler := handlers.get(op)) is None:
                    return self.all(op.operands)
                try:
                    found = handler(op, self)
                    if isinstance(found, GeneratorType):
                        found = yield from found
                except Diagnostic:
                    raise
                except Error as error:
                    raise op.error(str(error)) from None
                if op.successors:
                    block, passed = op.edges[found]
                    arguments = self.all(passed)
                    break
                self.update(zip(op.results, found))
            else:
                return ()

    def all(self, values: Iterable[Value]) -> list[Any]:
        return [self[value] for value in values]

    def integers(self, values: Iterable[Value]) -> list[int]:
        return [self[value].signed for value in values]

    def mixed(
        self, static: Iterable[int], dynamic: Iterable[Value], hole: int = DYNAMIC_STRIDE
    ) -> list[int]:
        """A list of numbers, with operands in its holes."""
        return fill_holes(static, self.integers(dynamic), hole)


def as_index(number: int) -> Bits:
    return Bits(number, 64)
