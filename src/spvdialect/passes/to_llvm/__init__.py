"""`--convert-spirv-to-llvm`. An op of SPIR-V that cannot be converted is an error."""

from __future__ import annotations

from collections.abc import Iterable

from spvdialect.collector import collector_paused
from spvdialect.dialects import builtin, spirv
from spvdialect.ir.core import Attributes, Operation, Value
from spvdialect.passes.to_llvm import (
    arithmetic,
    composites,
    constants,
    control_flow,
    glsl,
    integers,
    matrices,
    memory,
    pointers,
    structure,
    trinary,
)
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.conversion import Converters

_FAMILIES = (
    *(arithmetic, composites, constants, control_flow, glsl, integers, matrices, memory),
    *(pointers, structure, trinary),
)
_CONVERTERS = Converters.from_rules("spirv-to-llvm")
_CONVERTERS.update(item for family in _FAMILIES for item in family.converters.items())


def convert_spirv_to_llvm(root: Operation) -> None:
    """Lowers SPIR-V to the llvm dialect."""
    for table in reversed([op for op in root.walk() if "symbol_table" in op.traits]):
        lower_module(table)


def _retyped(lowering: Lowering, op: Operation, *operands: Value) -> Operation:
    return op.create(operands, lowering.types.of(op.results), dict(op.attributes))


def lower_module(module: Operation, kept: Iterable[type[Operation]] = ()) -> Lowering:
    """Converts what is inside a symbol table, in place. `kept` ops only get LLVM's types."""
    with collector_paused():
        lowering = Lowering(_CONVERTERS | dict.fromkeys(kept, _retyped), module)
        structure.drop_debug_info(module)
        for function in [op for op in module.walk() if "function" in op.traits]:
            control_flow.lower_constructs(function.regions[0])
        for op in module.walk():
            is_ours = op.name.startswith("spirv.") and op is not module
            if is_ours and not lowering.converter_for(type(op)):
                raise op.error("has no conversion to LLVM")
        lowering.run(module)
    for op, reason in lowering.declined:
        raise op.error(reason)
    if isinstance(module, spirv.ModuleOp):
        # It may be the root, which a pass cannot replace.
        module.__class__ = builtin.ModuleOp  # type: ignore[assignment]
        module.attributes = Attributes(
            {k: v for k, v in module.attributes.items() if k == "sym_name"}
        )
    return lowering
