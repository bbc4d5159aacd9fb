"""The variables that an entry point lists."""

from __future__ import annotations

from spvdialect.analysis.calls import ShaderCalls, storage_of
from spvdialect.analysis.requirements.need import Version, of_case
from spvdialect.dialects import spirv
from spvdialect.ir.symbols import find_symbol
from spvdialect_generated.spirv.enums import Feature, StorageClass


def is_listed(storage: StorageClass | None, version: Version) -> bool:
    """Whether an interface has the variables of a storage class. At first, few belonged there."""
    (need,) = of_case(Feature.FullInterface)
    is_full = need.version is not None and version >= need.version
    return is_full or storage in (StorageClass.Input, StorageClass.Output)


def interface_of(entry: spirv.EntryPointOp, version: Version, calls: ShaderCalls) -> list[str]:
    """What it lists already and may go on listing, then what else it uses."""
    storage = {name: storage_of(find_symbol(entry, name)) for name in entry.interface}
    used = (each for each in calls.variables(entry.fn) if each.parent is not None)
    storage |= {variable.sym_name: storage_of(variable) for variable in used}
    return [name for name in storage if is_listed(storage[name], version)]
