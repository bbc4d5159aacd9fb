"""What the attributes of a `gpu.func` say."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    IntegerAttr,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.types import i64
from spvdialect_generated.gpu.enums import AddressSpace

if TYPE_CHECKING:
    pass

KERNEL = "gpu.kernel"
WORKGROUP_COUNT = "workgroup_attributions"
ATTRIBUTION_KEYS = (WORKGROUP_COUNT, "workgroup_attrib_attrs", "private_attrib_attrs")


def attributions(op: Operation) -> dict[AddressSpace, Sequence[Value]]:
    """The memory that a function owns."""
    if not op.regions[0].blocks:
        raise Mismatch("expected body with at least one block")
    owned = op.regions[0].entry.arguments[len(function_type_of(op).inputs) :]
    count = op.attributes.get(WORKGROUP_COUNT, IntegerAttr(0, i64))
    if not (isinstance(count, IntegerAttr) and 0 <= count.value <= len(owned)):
        raise Mismatch(f"has fewer arguments in its body than '{WORKGROUP_COUNT}' counts")
    return {
        AddressSpace.workgroup: owned[: count.value],
        AddressSpace.private: owned[count.value :],
    }
