"""`--spirv-widen-loads`: lanes of a vector that cannot change are taken from one load of it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from spvdialect.analysis.aliasing import UNCHANGING, Aliasing
from spvdialect.analysis.control_graph import Stretch
from spvdialect.analysis.places import as_access, path_of, type_at
from spvdialect.dialects import spirv
from spvdialect.ir.core import Value
from spvdialect.ir.types import VectorType
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.types.spirv_facts import pointee

_HINTS = {"relaxed_precision", "debug.name", "debug.label"}


class _Read(NamedTuple):
    """Of the vector at `base` and `indices`: one lane, or for None all of it."""

    load: spirv.LoadOp
    base: Value
    indices: tuple[Value, ...]
    lane: int | None


@function_pass
def widen_loads(function: Function) -> None:
    """Loads an input or uniform vector once, where that takes fewer ops than its lanes do."""
    aliasing = Aliasing()
    groups: list[list[_Read]] = []
    latest: dict[Hashable, tuple[Stretch, list[_Read]]] = {}
    for stretch in function.graph.preorder:
        for op in stretch.ops:
            if isinstance(op, spirv.LoadOp) and (read := _as_read(op, aliasing)):
                key = read.base, path_of(read.indices)
                if key not in latest or not latest[key][0].dominates(stretch):
                    groups.append([])
                    latest[key] = stretch, groups[-1]
                latest[key][1].append(read)
    for reads in groups:
        lanes = {read.lane for read in reads}
        # A lane takes a chain and a load, or an extract. The vector takes a load, and a chain.
        if (None in lanes and len(lanes) > 1) or len(lanes) > 1 + bool(reads[0].indices):
            _widen(function, reads)


def _as_read(load: spirv.LoadOp, aliasing: Aliasing) -> _Read | None:
    chain = load.ptr.owner if isinstance(load.ptr.owner, spirv.AccessChainOp) else None
    base, indices = (chain.base_ptr, tuple(chain.indices)) if chain else (load.ptr, ())
    read: _Read | None = None
    if isinstance(load.value.type, VectorType):
        read = _Read(load, base, indices, None)
    elif indices and isinstance(lane := path_of(indices)[-1], int):
        whole = type_at(pointee(base.type), path_of(indices[:-1]))
        if isinstance(whole, VectorType) and 0 <= lane < whole.length:
            read = _Read(load, base, indices[:-1], lane)
    said = {*load.attributes, *(chain.attributes if chain else ())} - _HINTS
    is_steady = read and not said and aliasing.place(load.ptr).space == UNCHANGING
    return read if is_steady and as_access(load) else None


def _widen(function: Function, reads: list[_Read]) -> None:
    first, base, indices, _ = reads[0]
    if not function.module.permissions.can_compute(first.value.type):
        return
    pointer = function.compute(spirv.AccessChainOp(base, indices), first) if indices else base
    whole = spirv.LoadOp(pointer)
    if all("relaxed_precision" in read.load.attributes for read in reads):
        whole.attributes.update(first.attributes)
    function.insert(whole, first)
    for load, _, _, lane in reads:
        value = whole.value
        if lane is not None:
            extract = spirv.CompositeExtractOp(value, [lane])
            extract.attributes.update(load.attributes)
            value = function.compute(extract, load)
        function.remove(load, value)
