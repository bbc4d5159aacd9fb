"""`remap-bindings`: moves resources to other sets and bindings."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from operator import index
from typing import Any, TypeAlias

from spvdialect.analysis.debug_info import Extended
from spvdialect.analysis.debug_names import name_of, struct_names
from spvdialect.analysis.descriptors import without_arrays
from spvdialect.analysis.layout import number
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import brief, expect
from spvdialect.ir.types import i32
from spvdialect.passes.shader.modules import modules_in
from spvdialect.types.spirv_facts import pointee
from spvdialect.types.spirv_struct import StructType

Slot: TypeAlias = tuple[int, int]
"""A set and a binding."""

_Slots: TypeAlias = dict[spirv.GlobalVariableOp, Slot]


def remap_bindings(
    root: Operation,
    sets: Mapping[int, int] | None = None,
    bindings: Mapping[Slot | str, Slot] | None = None,
) -> None:
    """Moves whole sets, and resources by SET.BINDING or name, all at the same time."""
    old = {op: slot for module in modules_in(root) for op, slot in _slots(module).items()}
    new = old | _moved_sets(old, {} if sets is None else sets)
    new |= _moved_resources(old, {} if bindings is None else bindings)
    _check_apart(old, new)
    for op, (in_set, binding) in new.items():
        op.attributes["binding"] = IntegerAttr(binding, i32)
        if in_set != old[op][0]:  # OpenGL has no sets, and is given none
            op.attributes["descriptor_set"] = IntegerAttr(in_set, i32)


def _slots(module: spirv.ModuleOp) -> _Slots:
    found = {}
    for op in module.body.entry:
        if isinstance(op, Extended) and op.set.startswith("NonSemantic.ClspvReflection."):
            raise op.error("tells the host of the bindings, so they cannot be remapped")
        binding = number(op.attributes.get("binding"))
        if isinstance(op, spirv.GlobalVariableOp) and binding is not None:
            found[op] = number(op.attributes.get("descriptor_set")) or 0, binding
    return found


def _moved_sets(old: _Slots, sets: Mapping[int, int]) -> _Slots:
    expect(sets, Mapping, "the sets")
    moves = {_word(source): _word(target) for source, target in sets.items()}
    for missing in sorted(moves.keys() - {in_set for in_set, _ in old.values()}):
        raise Error(f"the shader has nothing in set {missing}")
    return {op: (moves[s], binding) for op, (s, binding) in old.items() if s in moves}


def _moved_resources(old: _Slots, bindings: Mapping[Slot | str, Slot]) -> _Slots:
    expect(bindings, Mapping, "the bindings")
    known: dict[Slot | str | None, list[spirv.GlobalVariableOp]] = {}
    for op, slot in old.items():
        for handle in {slot, name_of(op) or None, _block_name(op)}:
            known.setdefault(handle, []).append(op)
    moved: _Slots = {}
    for given, wanted in bindings.items():
        key, target = given if isinstance(given, str) else _slot(given), _slot(wanted)
        what = f"called {key!r}" if isinstance(key, str) else f"at {_spell(key)}"
        if key not in known:
            raise Error(f"the shader has no resource {what}")
        if len(places := sorted({old[op] for op in known[key]})) > 1:
            raise Error(f"several resources are {what}: at {' and '.join(map(_spell, places))}")
        for op in known[key]:
            if moved.setdefault(op, target) != target:
                raise Error(f"the resource {what} is given two places")
    return moved


def _check_apart(old: _Slots, new: _Slots) -> None:
    """Those that shared a descriptor before may go on doing so."""
    holders: dict[tuple[Operation | None, Slot], spirv.GlobalVariableOp] = {}
    for op, slot in new.items():
        first = holders.setdefault((op.parent_op, slot), op)
        if old[first] != old[op]:
            both = " and ".join(f"{_label(each)} from {_spell(old[each])}" for each in (first, op))
            raise Diagnostic(op.location, f"{both} would both be at {_spell(slot)}")


def _block_name(op: spirv.GlobalVariableOp) -> str | None:
    block, module = without_arrays(op.data_type or pointee(op.type)), op.parent_op
    return struct_names(module, block)[0] if module and isinstance(block, StructType) else None


def _label(op: spirv.GlobalVariableOp) -> str:
    return repr(name_of(op) or _block_name(op) or op.sym_name)


def _spell(slot: Slot) -> str:
    return f"{slot[0]}.{slot[1]}"


def _slot(given: Any) -> Slot:
    if not (isinstance(given, tuple | list) and len(given) == 2):
        raise Error(f"expected a set and a binding, not {brief(given)}")
    return _word(given[0]), _word(given[1])


def _word(given: Any) -> int:
    with suppress(TypeError):
        if 0 <= index(given) < 1 << 32:
            return index(given)
    raise Error(f"a set or a binding is a whole number from 0 to 2^32 - 1, not {given!r}")
