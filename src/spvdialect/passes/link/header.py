"""What the linked module says of itself: its models, its needs and its tables."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis.requirements import Choice, needs_of
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr
from spvdialect.passes.link.units import Unit

_LOGICAL = {spirv.AddressingModel.Logical, spirv.AddressingModel.PhysicalStorageBuffer64}


def joint_module(units: Sequence[Unit]) -> spirv.ModuleOp:
    """As yet without ops."""
    first = units[0]
    addressing = {unit.module.addressing_model for unit in units}
    for unit in units[1:]:
        _check_same(first, unit, "memory_model")
        if not addressing <= _LOGICAL:
            _check_same(first, unit, "addressing_model")
    widest = max(addressing, key=lambda model: model.value)
    module = spirv.ModuleOp(widest, first.module.memory_model, _joint_triple(units))
    for unit in units:
        for key, value in unit.module.attributes.items():
            if key not in module.signature.properties:
                module.attributes[key] = _joined(module.attributes.get(key, value), value)
    return module.locate_at(first.module)


def _check_same(first: Unit, other: Unit, key: str) -> None:
    one, another = (unit.module.attributes[key].bare for unit in (first, other))
    if one != another:
        what = key.replace("_", " ")
        message = f"the {what} is {one} in {first.name}, but {another} in {other.name}"
        raise Diagnostic(other.module.location, message)


def _joined(first: Attribute, second: Attribute) -> Attribute:
    if isinstance(first, ArrayAttr) and isinstance(second, ArrayAttr):
        return ArrayAttr([*first, *(each for each in second if each not in first.elements)])
    if isinstance(first, DictionaryAttr) and isinstance(second, DictionaryAttr):
        return DictionaryAttr.of({**second.mapping, **first.mapping})
    return first


def _joint_triple(units: Sequence[Unit]) -> spirv.VerCapExtAttr | None:
    stated = [(unit, triple) for unit in units if (triple := unit.module.vce_triple)]
    if not stated:
        return None
    newest, top = max(stated, key=lambda each: each[1].version)
    joint = spirv.VerCapExtAttr(
        top.version,
        [*dict.fromkeys(each for _, triple in stated for each in triple.capabilities)],
        [*dict.fromkeys(each for _, triple in stated for each in triple.extensions)],
    )
    choice = Choice(None, joint)
    for unit in units:
        if unit.module.vce_triple is None:
            choice.meet(needs_of(unit.module))
    for unit, triple in stated:
        if triple.version < top.version:
            _check_may_rise(unit, newest, top.version)
    return choice.triple()


def _check_may_rise(unit: Unit, newest: Unit, version: tuple[int, int]) -> None:
    for need, op in needs_of(unit.module).items():
        if need.last_version and need.last_version < version:
            last, wanted = (
                f"SPIR-V {major}.{minor}" for major, minor in (need.last_version, version)
            )
            raise op.error(f"in {unit.name} needs {last} or earlier, but {newest.name} is {wanted}")
