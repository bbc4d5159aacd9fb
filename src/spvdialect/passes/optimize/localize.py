"""`--spirv-localize-globals`: a private global that one function has to itself becomes local."""

from __future__ import annotations

from spvdialect.analysis.places import Uses, is_fixed
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.meaning.lanes import constant_in
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.passes.optimize.split import is_within_values
from spvdialect.types.spirv_facts import pointee, pointer_to

_KEPT = ("relaxed_precision", "aliased_pointer", "restrict_pointer", "non_uniform")


@function_pass
def localize_globals(function: Function) -> None:
    """Makes an entry point's private globals local, where they can then become values."""
    for variable, pointers in function.globals_in(spirv.StorageClass.Private).items():
        if function.module.is_unshared(variable):
            uses, type = Uses(pointers), pointee(variable.type)
            if uses.others or not (uses.loads and _is_plain(variable)):
                continue
            is_table = all(
                is_fixed(store.path) and constant_in(store.value) for store in uses.stores
            )
            if is_within_values(type, uses.accesses) or (uses.stores and is_table):
                _localize(function, variable, pointers, uses)


def _is_plain(variable: spirv.GlobalVariableOp) -> bool:
    return variable.data_type is None and not isinstance(variable.initializer, SymbolRefAttr | str)


def _localize(
    function: Function, variable: spirv.GlobalVariableOp, pointers: list[Value], uses: Uses
) -> None:
    type, first = pointee(variable.type), variable.attributes.get("initializer")
    value = function.constant(first, type, variable) if first else None
    if first and not value:
        return
    local = spirv.VariableOp(pointer_to(type, spirv.StorageClass.Function), value)
    local.attributes.update((k, v) for k, v in variable.attributes.items() if k in _KEPT)
    function.put_at_top(local)
    for pointer in pointers:
        function.replace(pointer, local.pointer)
    move_parts(uses.parts, spirv.StorageClass.Function)


def move_parts(parts: list[Operation], storage: spirv.StorageClass) -> None:
    """Retypes the pointers into a variable that has changed its storage class."""
    for part in parts:
        part.result.type = pointer_to(pointee(part.result.type), storage)
