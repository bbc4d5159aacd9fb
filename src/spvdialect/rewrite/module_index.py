"""Finds what stands directly in a `spirv.module`, without a search for each question."""

from __future__ import annotations

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from spvdialect.analysis.calls import storage_of
from spvdialect.analysis.descriptors import without_arrays
from spvdialect.analysis.requirements.decorations import built_in_among
from spvdialect.analysis.requirements.variables import is_storage_buffer
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_struct import StructType

_STAGE_TO_STAGE = (spirv.StorageClass.Input, spirv.StorageClass.Output)


class BuiltInPlace(NamedTuple):
    """A symbol that is a built-in, or a block that has one as a member."""

    symbol: Operation
    member: int | None = None


class ModuleIndex:
    def __init__(self, module: spirv.ModuleOp) -> None:
        self._body = module.body.entry
        self._body.symbols = {}
        self._built_ins: dict[spirv.BuiltIn, list[BuiltInPlace]] = defaultdict(list)
        self._bound: dict[tuple[int | None, int], spirv.GlobalVariableOp] = {}
        for op in self._body:
            self.add(op)

    def add(self, op: Operation) -> None:
        if (name := symbol_name(op)) is not None and self._body.symbols is not None:
            self._body.symbols[name] = op
        if given := op.attributes.get("built_in"):
            if built_in := built_in_among([(spirv.Decoration.BuiltIn, given)]):
                self._built_ins[built_in].append(BuiltInPlace(op))
        elif isinstance(op, spirv.GlobalVariableOp) and isinstance(op.type, PointerType):
            block = without_arrays(op.data_type or op.type.pointee)
            if op.binding is not None and not is_storage_buffer(block, op.type.storage_class):
                self._bound[op.descriptor_set, op.binding] = op
            if isinstance(block, StructType) and storage_of(op) in _STAGE_TO_STAGE:
                for member, decorations in enumerate(block.member_decorations):
                    if built_in := built_in_among(decorations):
                        self._built_ins[built_in].append(BuiltInPlace(op, member))

    def has_symbol(self, name: str) -> bool:
        known = (self._body.symbols or {}).get(name)
        return known is not None and known.parent is self._body and symbol_name(known) == name

    def fresh_name(self, wanted: str) -> str:
        names = (f"{wanted}_{serial}" if serial else wanted for serial in count())
        return next(name for name in names if not self.has_symbol(name))

    def places_of(self, built_in: spirv.BuiltIn) -> list[BuiltInPlace]:
        return [each for each in self._built_ins[built_in] if each.symbol.parent is self._body]

    def other_than_buffer(self, set: int, binding: int) -> spirv.GlobalVariableOp | None:
        """What is bound there that a storage buffer cannot share its descriptor with."""
        found = self._bound.get((set, binding))
        is_there = found and (found.descriptor_set, found.binding) == (set, binding)
        return found if found and is_there and found.parent is self._body else None
