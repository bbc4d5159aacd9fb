"""Gathers all that `info` tells of a module."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from spvdialect.analysis.calls import symbols_named_by
from spvdialect.analysis.layout import Layout
from spvdialect.analysis.visibility import entry_name
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.recursion import recursive
from spvdialect.reflection.counts import count_instructions
from spvdialect.reflection.interface import Interface, held_type, storage_class
from spvdialect.reflection.locations import located
from spvdialect.reflection.members import used_members
from spvdialect.reflection.model import Binding, EntryPoint, ShaderInfo, Variable, check_layouts
from spvdialect.reflection.source import spirv_module
from spvdialect_generated.spirv.enums import StorageClass

_Record = TypeVar("_Record", Binding, Variable)


def info(shader: Operation | bytes) -> ShaderInfo:
    """The interface of a `spirv.module`, a binary, or gpu kernels as they compile."""
    module = spirv_module(shader)
    return summarize(module, None if isinstance(shader, Operation) else bytes(shader))


def summarize(module: spirv.ModuleOp, binary: bytes | None) -> ShaderInfo:
    """`binary` is what the module was read from, if anything."""
    return _Summary(module, binary).run()


class _Summary:
    def __init__(self, module: spirv.ModuleOp, binary: bytes | None) -> None:
        self._interface = Interface(module)
        self._variables = self._interface.all(spirv.GlobalVariableOp)
        self._initializers = {name for op in self._variables for name in symbols_named_by(op)}
        self._counts = count_instructions(module, binary)
        functions = self._counts.functions if self._counts else ()
        self._sizes: dict[str | None, int] = {each.function: each.count for each in functions}

    def run(self) -> ShaderInfo:
        interface = self._interface
        bindings = [
            self._with_users(op, each) for op in self._variables if (each := interface.binding(op))
        ]
        constants = map(interface.spec_constant, interface.all(spirv.SpecConstantOp))
        return ShaderInfo(
            tuple(map(self._entry_point, interface.all(spirv.EntryPointOp))),
            tuple(sorted(bindings, key=lambda each: _none_last(each.set, each.binding))),
            self._in_storage(StorageClass.PushConstant),
            _with_locations(self._in_storage(StorageClass.Input)),
            _with_locations(self._in_storage(StorageClass.Output)),
            tuple(sorted(constants, key=lambda each: _none_last(each.id))),
            interface.layouts.pointees(),
            self._counts,
        )

    def _entry_point(self, entry: spirv.EntryPointOp) -> EntryPoint:
        functions = self._interface.usage.functions(entry)
        count = sum(self._sizes.get(symbol_name(op), 0) for op in functions)
        return replace(
            self._interface.entry_point(entry), instructions=count if self._counts else None
        )

    def _in_storage(self, storage: StorageClass) -> tuple[Variable, ...]:
        variables = (op for op in self._variables if storage_class(op) is storage)
        found = [self._with_users(op, self._interface.variable(op)) for op in variables]
        return tuple(
            sorted(found, key=lambda v: _none_last(v.location, v.component or 0, v.index or 0))
        )

    def _with_users(self, variable: spirv.GlobalVariableOp, record: _Record) -> _Record:
        return replace(record, layout=self._block_with_users(variable, record.layout))

    @recursive
    def _block_with_users(self, variable: spirv.GlobalVariableOp, layout: Layout) -> Layout:
        if layout.element:
            return replace(layout, element=self._block_with_users(variable, layout.element))
        users: list[list[str]] = [[] for _ in layout.members]
        for entry in self._interface.users[variable] if users else ():
            addresses = self._interface.addresses[entry]
            if variable not in addresses:
                continue
            used = used_members(variable, held_type(variable), addresses)
            for member in range(len(users)) if variable.sym_name in self._initializers else used:
                users[member].append(entry_name(entry))
        members = [replace(each, used_by=tuple(by)) for each, by in zip(layout.members, users)]
        return replace(layout, members=tuple(members))


def _with_locations(variables: tuple[Variable, ...]) -> tuple[Variable, ...]:
    check_layouts([each.layout for each in variables])  # each member gets a record of its own
    return tuple([replace(v, layout=located(v.layout, v.location, v.index)[0]) for v in variables])


def _none_last(*numbers: int | None) -> list[tuple[bool, int]]:
    return [(each is None, each or 0) for each in numbers]
