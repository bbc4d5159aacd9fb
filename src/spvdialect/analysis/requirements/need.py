"""One thing that a module needs, with the ways to meet it."""

from __future__ import annotations

from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from spvdialect.dialects import spirv
from spvdialect.ir.availability import ALWAYS, Availability
from spvdialect.ir.enums import Enum

Version = tuple[int, int]


class Force(IntEnum):
    """How sure it is that a module cannot do without something."""

    POSSIBLE = 0
    """It depends on what is not known here. It is declared where the target offers it."""
    SPECIFIED = 1
    """Vulkan demands it, but compilers leave it out and spirv-val by itself lets that pass."""
    VALIDATED = 2
    """No binary is valid without it."""


class Need(NamedTuple):
    """One of `capabilities`, if there are any; and `version`, or else one of `extensions`."""

    capabilities: tuple[spirv.Capability, ...] = ()
    version: Version | None = (1, 0)
    extensions: tuple[str, ...] = ()
    last_version: Version | None = None
    force: Force = Force.VALIDATED


def one_of(*capabilities: spirv.Capability, force: Force = Force.VALIDATED) -> Need:
    return Need(tuple(dict.fromkeys(capabilities)), force=force)


def of_case(case: Enum, force: Force = Force.VALIDATED) -> list[Need]:
    """What a value of an enum needs, by its spec. A `spirv.Feature` is such a value too."""
    return [of_spec(each, force) for each in case.availability if each is not ALWAYS]


@cache
def of_spec(spec: Availability, force: Force = Force.VALIDATED) -> Need:
    capabilities = tuple(map(spirv.Capability.named, spec.capabilities))
    return Need(capabilities, spec.version, spec.extensions, spec.last_version, force)


def of_instruction(spec: Availability) -> list[Need]:
    """Where a capability enables an instruction, that capability's extension is enough."""
    if spec is ALWAYS:
        return []
    need = of_spec(spec)
    if need.capabilities and need.extensions:
        return [one_of(*need.capabilities), need._replace(force=Force.SPECIFIED)]
    return [need]


class Setting:
    """What is true of the whole module, and decides what a part of it needs."""

    def __init__(self, module: spirv.ModuleOp) -> None:
        self.module = module

    @property
    def is_kernel(self) -> bool:
        return self.module.memory_model is spirv.MemoryModel.OpenCL

    @property
    def has_logical_pointers(self) -> bool:
        models = spirv.AddressingModel
        return self.module.addressing_model not in (models.Physical32, models.Physical64)

    @cached_property
    def stages(self) -> set[spirv.ExecutionModel]:
        ops = self.module.body.entry
        return {op.execution_model for op in ops if isinstance(op, spirv.EntryPointOp)}
