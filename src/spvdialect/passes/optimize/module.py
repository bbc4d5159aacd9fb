"""What the functions of one module share while they are optimized."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from spvdialect.analysis import debug_names
from spvdialect.analysis.calls import storage_of
from spvdialect.analysis.debug_info import is_debug_info
from spvdialect.analysis.places import Uses
from spvdialect.analysis.visibility import hidden_symbols
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.symbol_references import references_in
from spvdialect.ir.symbols import NameSupply, find_symbol, symbol_in, symbol_name
from spvdialect.ir.types import Type
from spvdialect.meaning.values import evaluate
from spvdialect.rewrite.permissions import Permissions

_OWN = (spirv.StorageClass.Private, spirv.StorageClass.Workgroup)


class Module:
    """Each fact is read when it is first asked for. Passes on functions keep it true."""

    def __init__(self, table: Operation | None, inexact: bool | None = None) -> None:
        self.op = table if isinstance(table, spirv.ModuleOp) else None
        self.permissions = Permissions(table, inexact)
        self._evaluated: dict[object, list[Attribute] | None] = {}
        self._tables: dict[object, spirv.GlobalVariableOp] = {}

    @property
    def is_shader(self) -> bool:
        return self.op is not None and self.op.memory_model is not spirv.MemoryModel.OpenCL

    @property
    def version(self) -> tuple[int, int]:
        return self.op.vce_triple.version if self.op and self.op.vce_triple else (1, 0)

    def evaluate(
        self, op: Operation, constants: Sequence[Attribute | None]
    ) -> list[Attribute] | None:
        """The trips of loops ask the same again and again."""
        key = (op.name, op.results[0].type, *constants, *op.attributes.items())
        if key not in self._evaluated:
            self._evaluated[key] = evaluate(op, constants)
        return self._evaluated[key]

    @cached_property
    def _names(self) -> NameSupply:
        return NameSupply({name for op in self._members if (name := symbol_name(op)) is not None})

    @cached_property
    def entry_points(self) -> dict[str, list[spirv.EntryPointOp]]:
        """By the name of their function."""
        found = defaultdict(list)
        for op in self._members:
            if isinstance(op, spirv.EntryPointOp):
                found[op.fn].append(op)
        return dict(found)

    def runs_first(self, function: Operation) -> bool:
        """Whether only the client calls it, so that an invocation begins and ends with it."""
        is_entry = symbol_name(function) in self.entry_points
        return (
            is_entry
            and "linkage_attributes" not in function.attributes
            and (function not in self._users)
        )

    def is_unread(self, variable: Operation) -> bool:
        """Whether it is the module's own, and at most written."""
        return storage_of(variable) in _OWN and variable in self._unread

    def is_unshared(self, variable: Operation) -> bool:
        """Whether it is the module's own, and no two functions use it in one invocation."""
        functions = self._users.get(variable, ())
        return variable in self._own and all(map(self.runs_first, functions))

    def table_of(
        self, constant: Attribute, type: Type, name: str | None, user: Operation
    ) -> spirv.GlobalVariableOp:
        """A private variable that holds a constant."""
        if (constant, type) not in self._tables and user.parent:
            symbol = self._names.fresh(name or debug_names.made_up("var", 0))
            pointer = spirv.PointerType(type, spirv.StorageClass.Private)
            table = spirv.GlobalVariableOp(symbol, pointer, initializer=constant)
            if said := debug_names.override(name, symbol):
                table.attributes[debug_names.NAME] = said
            first = next(op for op in self._members if isinstance(op, spirv.FuncOp))
            self._tables[constant, type] = user.parent.insert(table.locate_at(user), first)
            for entries in self.entry_points.values() if self.version >= (1, 4) else ():
                for entry in entries:
                    entry.interface = [*entry.interface, symbol]
        return self._tables[constant, type]

    @cached_property
    def _members(self) -> list[Operation]:
        return self.op.body.entry.ops if self.op else []

    @cached_property
    def _users(self) -> dict[Operation, set[Operation]]:
        """Of each symbol, the members of the module that need it as the shader runs."""
        users = defaultdict(set)
        remarks = spirv.EntryPointOp | spirv.ExecutionModeOp | spirv.ExecutionModeIdOp
        for member in self._members:
            for op in () if isinstance(member, remarks) else member.walk():
                for attribute in op.attributes.values():
                    for reference in references_in(attribute):
                        symbol = self.op and symbol_in(self.op, reference.name)
                        if symbol and not is_debug_info(op):
                            users[symbol].add(member)
        return dict(users)

    @cached_property
    def _own(self) -> set[Operation]:
        """The variables that nobody else can see, and that only functions name."""
        hidden = hidden_symbols(self.op) if self.op else ()
        own = (symbol for symbol in hidden if storage_of(symbol) in _OWN)
        return {v for v in own if all("function" in op.traits for op in self._users.get(v, ()))}

    @cached_property
    def _unread(self) -> set[Operation]:
        read = set()
        for op in self.op.walk(spirv.AddressOfOp) if self.op else ():
            variable = find_symbol(op, op.variable)
            uses = Uses([op.pointer] if variable in self._own and variable not in read else [])
            if uses.loads or uses.others:
                read.add(variable)
        return self._own - read
