"""Gives spec constants the values that a user has chosen, by id or by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isfinite
from numbers import Real
from operator import index
from typing import Any

from spvdialect.analysis.debug_names import name_of
from spvdialect.analysis.layout import number
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.attributes import Attribute, FloatAttr, IntegerAttr, type_of
from spvdialect.ir.types import FloatType, IntegerType, Type, i1


def set_defaults(modules: Iterable[spirv.ModuleOp], values: Mapping[Any, Any]) -> None:
    """Changes nothing unless all the values can be set."""
    if not isinstance(values, Mapping):
        raise Error(f"spec constants must be a dict by id or name, not a {type(values).__name__}")
    ops = (op for module in modules for op in module.body.entry)
    constants = [op for op in ops if isinstance(op, spirv.SpecConstantOp)]
    chosen: dict[spirv.SpecConstantOp, tuple[int | str, Attribute]] = {}
    for given, value in values.items():
        key = _id_or_name(given)
        for op in _constants_for(key, constants):
            default = constant_for(value, type_of(op.default_value), f"spec constant {key!r}")
            first, earlier = chosen.setdefault(op, (key, default))
            if earlier is not default:
                raise Error(
                    f"spec constants {first!r} and {key!r} are one, with id {_id_of(op)}, "
                    "but are given different values"
                )
    for op, (_, value) in chosen.items():
        op.default_value = value


def constant_for(value: Any, type: Type | None, what: str) -> IntegerAttr | FloatAttr:
    """An integer may be given as signed or unsigned, but is never cut. No float overflows."""
    value = value.tolist() if hasattr(value, "tolist") else value
    try:
        if isinstance(type, FloatType) and isinstance(value, Real):
            rounded = FloatAttr.of(float(value), type)
            if isfinite(rounded.value) or not isfinite(value):
                return rounded
        if isinstance(type, IntegerType) and _fits(index(value), type):
            return IntegerAttr(int(value), type)
    except (TypeError, OverflowError):
        pass
    raise Error(f"{what} has type {type}, and cannot be {value!r}")


def _fits(value: int, type: IntegerType) -> bool:
    return value in (0, 1) if type is i1 else type.holds(value)


def _id_or_name(key: Any) -> int | str:
    try:
        return str(key) if isinstance(key, str) else index(key)
    except TypeError:
        raise Error(f"a spec constant's key must be an id or a name, not {key!r}") from None


def _id_of(constant: spirv.SpecConstantOp) -> int | None:
    return number(constant.attributes.get("spec_id"))


def _constants_for(
    key: int | str, constants: list[spirv.SpecConstantOp]
) -> list[spirv.SpecConstantOp]:
    """A name stands for its id, as a client can set nothing else, and several may share one."""
    named = [op for op in constants if key in (_id_of(op), name_of(op))]
    if not named:
        raise Error(f"the shader has no spec constant {key!r}")
    ids = {id for op in named if (id := _id_of(op)) is not None}
    if len(ids) > 1:
        raise Error(f"several spec constants are called {key!r}; give an id: {sorted(ids)}")
    return [op for op in constants if op in named or _id_of(op) in ids]
