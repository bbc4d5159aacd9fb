"""What the attributes of a `gpu.func` or a `gpu.launch` say."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import function_type_of
from spvdialect_generated.gpu.enums import AddressSpace

KERNEL = "gpu.kernel"
WORKGROUP_COUNT = "workgroup_attributions"
ATTRIBUTION_KEYS = (WORKGROUP_COUNT, "workgroup_attrib_attrs", "private_attrib_attrs")


def launch_sizes(launch: Operation) -> Sequence[Value]:
    """Three each for the grid, a workgroup and, if it has them, a cluster."""
    return [size for group in launch.operand_groups[1:10] for size in group]


def attributions(op: Operation) -> dict[AddressSpace, Sequence[Value]]:
    """The memory that a function or a launch owns."""
    if not op.regions[0].blocks:
        raise Mismatch("expected body with at least one block")
    is_function = "function" in op.traits
    before = len(function_type_of(op).inputs) if is_function else 2 * len(launch_sizes(op))
    arguments, stated = op.regions[0].entry.arguments, op.attributes.get(WORKGROUP_COUNT)
    count = stated.value if isinstance(stated, IntegerAttr) else 0
    if len(arguments) < before:
        raise Mismatch(f"needs at least {before} arguments in its body, but has {len(arguments)}")
    if not 0 <= count <= len(arguments) - before:
        raise Mismatch(f"has fewer arguments in its body than '{WORKGROUP_COUNT}' counts")
    return {
        AddressSpace.workgroup: arguments[before : before + count],
        AddressSpace.private: arguments[before + count :],
    }
