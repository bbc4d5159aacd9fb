"""Adds to what a module declares, in step with the ops that are put into it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from spvdialect.analysis.calls import ShaderCalls, storage_of, symbols_named_by
from spvdialect.analysis.requirements import (
    Choice,
    Need,
    OpNeeds,
    Version,
    interface_of,
    is_listed,
    needs_of,
    with_implied,
)
from spvdialect.analysis.requirements.need import one_of
from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir.attributes import ArrayAttr, Attribute, SymbolRefAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.ir.types import IntegerType, Type, element_of, f64, i1
from spvdialect.rewrite.module_index import ModuleIndex
from spvdialect.rewrite.older_versions import widen_condition
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_target import VerCapExtAttr
from spvdialect_generated.spirv.enums import Capability, ExecutionModel, StorageClass


def needs_vulkan_model(triple: VerCapExtAttr) -> bool:
    enabled = with_implied(triple.capabilities)
    has_matrices = Capability.CooperativeMatrixKHR in enabled and Capability.Shader in enabled
    return has_matrices or Capability.VulkanMemoryModel in enabled


def cannot_be_interpolated(type: Type) -> bool:
    element = element_of(type)
    return element is f64 or (isinstance(element, IntegerType) and element is not i1)


def _misuse(op: Operation, message: str) -> MisuseError:
    return MisuseError(f"'{op.name}' {message}")


class Upkeep:
    """It reads no more of the module than the new ops call for, and nothing twice."""

    def __init__(self, module: spirv.ModuleOp) -> None:
        self.module = module
        self._calls = ShaderCalls(module)
        self._has_read_calls = False
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._finder = OpNeeds(self.module)
        self.setting = self._finder.setting
        self._met: set[Need] = set()
        self._triple = self.module.vce_triple

    @cached_property
    def index(self) -> ModuleIndex:
        return ModuleIndex(self.module)

    @property
    def _version(self) -> Version:
        return self._triple.version if self._triple else (1, 0)

    def admit(self, op: Operation, holder: Operation | None) -> None:
        """Takes in an op that was just put into `holder`, or else into the module itself."""
        if self._triple is not self.module.vce_triple:
            self._start_afresh()
        ops = list(op.walk()) if op.regions else [op]
        for each in ops:
            if isinstance(each, spirv.SelectOp) and self._version < (1, 4):
                widen_condition(each)
        self.declare(ops)
        if holder is not None:
            self._list_variables(symbol_name(holder) or "", op)
            return
        if "index" in vars(self):
            self.index.add(op)
        if isinstance(op, spirv.EntryPointOp):
            if op not in self._entry_points.setdefault(op.fn, []):
                self._entry_points[op.fn].append(op)
            self.setting.stages.add(op.execution_model)
            self._relist([op])
        elif isinstance(op, spirv.FuncOp):
            self._list_variables(op.sym_name, op)

    def entry_points_of(self, function: str) -> list[spirv.EntryPointOp]:
        """Those that run a function."""
        entries = self._entry_points
        if function not in entries:
            self._read_calls()
        reaching = [function] if function in entries else self._calls.reaching(function)
        return [entry for name in reaching for entry in entries.get(name, ())]

    # Version, capabilities and extensions.

    def declare(self, ops: Iterable[Operation]) -> None:
        """A module that has no `#spirv.vce` is left for `spirv-update-vce`."""
        old = self._triple
        needs = {need: op for op in ops for need in self._finder.of(op) if need not in self._met}
        if not needs or old is None:
            return
        choice = Choice(None, old, blame=_misuse)
        choice.meet(needs)
        if choice.version > old.version:
            limits = needs_of(self.module).items()
            choice.meet({need: op for need, op in limits if need.last_version})
        self._fit_models(choice, next(iter(needs.values())))
        self._met.update(needs)
        self._triple = self.module.vce_triple = choice.triple()
        if choice.version > old.version:
            self._relist(self._every_entry_point())

    def _fit_models(self, choice: Choice, op: Operation) -> None:
        module, triple = self.module, choice.triple()
        if module.memory_model is spirv.MemoryModel.Vulkan:
            choice.meet({one_of(Capability.VulkanMemoryModel): op})
        elif needs_vulkan_model(triple) and not (self._triple and needs_vulkan_model(self._triple)):
            # It changes what the module's other ops mean, so that is for the user to decide.
            raise _misuse(op, "requires the module's `memory_model` to be `Vulkan`")
        is_logical = module.addressing_model is spirv.AddressingModel.Logical
        if is_logical and Capability.PhysicalStorageBufferAddresses in triple.capabilities:
            module.addressing_model = spirv.AddressingModel.PhysicalStorageBuffer64

    # Interfaces.

    def _list_variables(self, function: str, op: Operation) -> None:
        if not op.attributes and not op.regions:
            return
        inside = op.walk() if op.regions else (op,)
        names = [name for each in inside for name in symbols_named_by(each)]
        if not names:
            return
        entries, grown = self._entry_points, self._calls.add(function, op)
        if function in entries:
            gaining = entries[function]
        elif self._has_read_calls:
            gaining = [entry for name in grown for entry in entries.get(name, ())]
        else:
            # It takes the whole module to find who runs a helper, so first see if that matters.
            every = self._every_entry_point()
            if any(self._unlisted(entry, names) for entry in every):
                self._read_calls()
            return
        for entry in gaining:
            if new := self._unlisted(entry, names):
                listed = (*_listed(entry), *(SymbolRefAttr(each.sym_name) for each in new))
                entry.attributes["interface"] = ArrayAttr(listed)
                for variable in new:
                    _fit_to_stage(variable, entry)

    def _unlisted(
        self, entry: spirv.EntryPointOp, names: list[str]
    ) -> list[spirv.GlobalVariableOp]:
        """What an entry point would have to add to its interface in order to use these symbols."""
        used = dict.fromkeys(each for name in names for each in self._calls.variables(name))
        return [
            variable
            for variable in used
            if is_listed(storage_of(variable), self._version)
            and SymbolRefAttr(variable.sym_name) not in _listed(entry)
        ]

    @cached_property
    def _entry_points(self) -> dict[str, list[spirv.EntryPointOp]]:
        """By the name of their function."""
        found: dict[str, list[spirv.EntryPointOp]] = {}
        for op in self.module.body.entry:
            if isinstance(op, spirv.EntryPointOp):
                found.setdefault(op.fn, []).append(op)
        return found

    def _every_entry_point(self) -> Iterator[spirv.EntryPointOp]:
        return chain.from_iterable(self._entry_points.values())

    def _read_calls(self) -> None:
        """From here on, the call graph tells which entry points a new op matters to."""
        if not self._has_read_calls:
            self._has_read_calls = True
            self._relist(self._every_entry_point())

    def _relist(self, entries: Iterable[spirv.EntryPointOp]) -> None:
        for entry in entries:
            old, new = set(entry.interface), interface_of(entry, self._version, self._calls)
            entry.interface = new
            for name in new:
                if name not in old:
                    _fit_to_stage(symbol_in(self.module, name), entry)


def _listed(entry: spirv.EntryPointOp) -> Sequence[Attribute]:
    listed = entry.attributes["interface"]
    return listed.elements if isinstance(listed, ArrayAttr) else ()


def _fit_to_stage(variable: Operation | None, entry: spirv.EntryPointOp) -> None:
    is_fragment = entry.execution_model is ExecutionModel.Fragment
    if is_fragment and isinstance(variable, spirv.GlobalVariableOp):
        match variable.type:
            case PointerType(held, StorageClass.Input) if cannot_be_interpolated(held):
                variable.attributes["flat"] = unit
