"""Makes a host function ready to run, and finds what would stop it before anything has run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from spvdialect.dialects import func, gpu, memref
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.strings import printable
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import BaseMemRefType, FunctionType, Type
from spvdialect.meaning.effects import effects_of
from spvdialect.meaning.stated import Computed
from spvdialect.passes.lower.affine import lower_affine
from spvdialect.passes.lower.complex import convert_complex_to_standard
from spvdialect.passes.lower.vectors import lower_vectors
from spvdialect.runner.host.elements import element_for
from spvdialect.runner.host.gpu_ops import message_of
from spvdialect.runner.host.interpreter import Handler, Machine
from spvdialect.runner.host.memory_ops import global_of, new_global
from spvdialect.runner.host.parameters import Parameters
from spvdialect.runner.signature import KernelSignature


@dataclass(frozen=True)
class Plan:
    function: func.FuncOp
    type: FunctionType
    written: frozenset[int]
    """The positions of the arguments that it may write to."""
    has_state: bool
    """Whether it uses a global that can change, so that calls must take turns."""

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.type.inputs, self.written, self.name)

    def name(self, position: int | None) -> str:
        function = f"'{printable(self.function.sym_name)}'"
        return function if position is None else f"argument #{position} of {function}"


class Planner:
    def __init__(self, machine: Machine, handlers: Mapping[type[Operation], Handler]) -> None:
        self._machine, self._handlers = machine, handlers
        self._types: dict[Operation, FunctionType] = {}
        """Of the functions that are lowered, as they were before."""
        self._launched: dict[Operation, KernelSignature] = {}

    def plan(self, function: func.FuncOp) -> Plan:
        functions, ops = [function], []
        for each in functions:
            self._lower(each)
            for op in list(each.walk())[1:]:
                ops.append(op)
                if (callee := _named_function(op)) and callee not in functions:
                    functions.append(callee)
        for op in ops:
            try:
                self._prepare(op)
            except Diagnostic:
                raise
            except Error as error:
                raise op.error(str(error)) from None
        type = self._types[function]
        for passed in (*type.inputs, *type.results):
            if not _can_be_passed(passed):
                raise function.error(f"takes or gives '{passed}', for which NumPy has no type")
        written = self._written(ops, functions)
        arguments = enumerate(function.body.entry.arguments)
        variables = (global_of(op) for op in ops if isinstance(op, memref.GetGlobalOp))
        return Plan(
            function,
            type,
            frozenset(n for n, argument in arguments if argument in written),
            not all(variable.constant for variable in variables),
        )

    def _lower(self, function: func.FuncOp) -> None:
        if function not in self._types:
            type = function.function_type
            lower_affine(function)
            lower_vectors(function)
            if any(op.name.startswith("complex.") and not self._find(op) for op in function.walk()):
                convert_complex_to_standard(function)
            self._types[function] = type

    def _find(self, op: Operation) -> Handler | None:
        general = self._handlers[Computed] if isinstance(op, Computed) else None
        return self._handlers.get(op.__class__, general)

    def _prepare(self, op: Operation) -> None:
        machine = self._machine
        if handler := self._find(op):
            machine.handlers[op] = handler
        elif "terminator" not in op.traits or op.successors:
            raise Error("cannot be run on the host")
        for result in op.results:
            if isinstance(result.type, BaseMemRefType):
                element_for(result.type.element)
            elif isinstance(op, Computed):
                element_for(result.type)
        if isinstance(op, gpu.LaunchFuncOp):
            self._launched[op] = machine.kernels.prepare(op)
        elif isinstance(op, gpu.PrintfOp):
            machine.messages[op] = message_of(op)
        elif isinstance(op, memref.GetGlobalOp) and global_of(op) not in machine.globals:
            machine.globals[global_of(op)] = new_global(global_of(op), machine.device)

    def _written(self, ops: list[Operation], functions: list[func.FuncOp]) -> set[Value]:
        """The memrefs that may be written to, or of which a view may be."""
        sources: dict[Value, list[Value]] = defaultdict(list)
        for op in ops:
            for source, target in _flows(op, functions):
                if isinstance(source.type, BaseMemRefType):
                    sources[target].append(source)
        pending = [value for op in ops for value in self._written_by(op)]
        written = set(pending)
        for value in pending:
            pending += [source for source in sources[value] if source not in written]
            written.update(sources[value])
        return written

    def _written_by(self, op: Operation) -> list[Value]:
        if isinstance(op, gpu.LaunchFuncOp):
            return [op.arguments[n] for n in self._launched[op].written]
        if op.regions and not isinstance(op, memref.GenericAtomicRMWOp):
            return []
        return [each.value for each in effects_of(op) if each.kind == "write" and each.value]


def _named_function(op: Operation) -> func.FuncOp | None:
    if not isinstance(op, func.CallOp | func.ConstantOp):
        return None
    name = op.callee if isinstance(op, func.CallOp) else op.value
    callee = find_symbol(op, name)
    if not isinstance(callee, func.FuncOp) or not callee.body.blocks:
        raise op.error(f"names '{printable(name)}', which has no body for the host to run")
    return callee


def _can_be_passed(type: Type) -> bool:
    try:
        element = element_for(type.element if isinstance(type, BaseMemRefType) else type)
    except Error:
        return False
    return bool(element.dtypes) or not isinstance(type, BaseMemRefType)


def _flows(op: Operation, functions: list[func.FuncOp]) -> Iterator[tuple[Value, Value]]:
    """Pairs of which the second may be the first, or a view of it."""
    if isinstance(op, func.CallOp | func.CallIndirectOp):
        named = _named_function(op)
        for callee in [named] if named else functions:
            yield from zip(op.operands[not named :], callee.body.entry.arguments)
            for end in callee.walk(func.ReturnOp):
                yield from zip(end.operands, op.results)
    elif op.successors:
        for block, passed in op.edges:
            yield from zip(passed, block.arguments)
    elif isinstance(op, func.ReturnOp | memref.ReallocOp):
        return
    elif op.regions or "terminator" in op.traits:
        # What a loop or choice carries stands last among operands, arguments and results alike.
        owner = op.parent_op if "terminator" in op.traits else op
        assert owner is not None
        entries = (region.entry.arguments for region in owner.regions if region.blocks)
        for targets in (owner.results, *entries):
            yield from zip(op.operands[::-1], targets[::-1])
    else:
        sources = op.operands[:1] if isinstance(op, memref.ReshapeOp) else op.operands
        yield from ((source, result) for source in sources for result in op.results)
