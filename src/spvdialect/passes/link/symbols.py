"""Decides which symbols give way to which: imports to exports, and copies to the first."""

from __future__ import annotations

from collections.abc import Hashable

from spvdialect.analysis import debug_names
from spvdialect.analysis.calls import storage_of
from spvdialect.analysis.decorations import is_decoration
from spvdialect.analysis.visibility import is_entry_point, is_import, linkage_of
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic
from spvdialect.ir.attributes import Attribute, IntegerAttr, TypeAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import i32
from spvdialect.passes.link.twins import Twins
from spvdialect.passes.link.units import Homes

_NAMES = ("sym_name", debug_names.NAME)
_PLACES = frozenset({"built_in", "location", "binding"})


class Resolver:
    def __init__(self, module: spirv.ModuleOp, homes: Homes) -> None:
        self.losers: list[Operation] = []
        self.winners: dict[str, str] = {}
        self.twins = Twins(module, self.winners)
        self._homes = homes
        self._ops = module.body.entry.ops
        self._programs = {homes[op].module for op in self._ops if is_entry_point(op)}

    def _give_way(self, loser: Operation, winner: Operation) -> None:
        self.losers.append(loser)
        self.winners[symbol_name(loser) or ""] = symbol_name(winner) or ""

    # Constants, and variables that the client or the device provides.

    def merge_copies(self) -> None:
        kinds: dict[Hashable, list[Operation]] = {}
        for op in filter(_may_merge, self._ops):
            earlier = kinds.setdefault(self._key(op), [])
            if not any(self._merged(op, each) for each in earlier):
                earlier.append(op)

    def _key(self, symbol: Operation) -> Hashable:
        inside = [*symbol.walk()]
        places = {result: place for place, op in enumerate(inside) for result in op.results}
        shapes = map(self.twins.shapes.replaced, _contents(symbol))
        outline = [(op.name, *_keys(op), *map(places.get, op.operands)) for op in inside]
        return *outline, *shapes

    def _merged(self, op: Operation, first: Operation) -> bool:
        if self._homes[op] is self._homes[first] or self._differ_to_reflection(op, first):
            return False
        found = [self.twins.pairs(*both) for both in zip(_contents(first), _contents(op))]
        if None in found:
            return False
        self.twins.join([pair for pairs in found for pair in pairs or ()])
        self._give_way(op, first)
        return True

    def _differ_to_reflection(self, op: Operation, first: Operation) -> bool:
        """A library's variable is its caller's, but two programs may each have their own."""
        is_named_alike = debug_names.name_of(op) == debug_names.name_of(first)
        if isinstance(op, spirv.SpecConstantOp):
            return not (is_named_alike or "spec_id" in op.attributes)
        if storage_of(op) is None or "built_in" in op.attributes:
            return False
        if not {self._homes[op].module, self._homes[first].module} <= self._programs:
            return False
        return not (is_named_alike and self.twins.are_namesakes(_type_of(first), _type_of(op)))

    # Imports and exports.

    def resolve(self, allow_partial: bool) -> None:
        named: dict[str, list[Operation]] = {}
        for op in self._ops:
            if linkage := linkage_of(op):
                named.setdefault(linkage.linkage_name, []).append(op)
        for name, ops in named.items():
            winner, *others = sorted(ops, key=is_import)
            # OpenCL imports its built-in variables from the device.
            if is_import(winner) and not (allow_partial or "built_in" in winner.attributes):
                raise self._missing(name, winner)
            for other in others:
                if not (is_import(other) or (_is_link_once(winner) and _is_link_once(other))):
                    message = f"'{name}' is exported {self._homes.both(winner, other)}"
                    raise self._homes.clash(winner, other, message)
                self._match(name, winner, other)
                self._give_way(other, winner)

    def _missing(self, name: str, op: Operation) -> Diagnostic:
        home = self._homes[op]
        others = " or ".join(unit.name for unit in self._homes.units if unit is not home)
        lack = f"it is not exported by {others}" if others else "nothing exports it"
        return Diagnostic(op.location, f"{home.name} imports '{name}', but {lack}")

    def _match(self, name: str, winner: Operation, other: Operation) -> None:
        pairs = self.twins.pairs(_type_of(winner), _type_of(other))
        if pairs is None or type(winner) is not type(other):
            one, another = (f"'{_type_of(op)}' in {self._homes[op].name}" for op in (other, winner))
            raise self._homes.clash(winner, other, f"'{name}' has type {one}, but {another}")
        self.twins.join(pairs)


def _may_merge(op: Operation) -> bool:
    if linkage_of(op) or isinstance(op, spirv.GlobalExtInstOp):
        return False
    if "global_value" in op.traits:  # some declarations are unlike all others
        steps = (each for each in op.walk() if each.results and "declaration" in each.traits)
        return all("pure" in each.traits for each in steps)
    storage, classes = storage_of(op), spirv.StorageClass
    is_shared = storage in (classes.Input, classes.Output, classes.PushConstant)
    return is_shared or (storage is not None and not _PLACES.isdisjoint(op.attributes))


def _keys(op: Operation) -> list[str]:
    return sorted(key for key in op.attributes if key not in _NAMES)


def _contents(symbol: Operation) -> list[Attribute]:
    found: list[Attribute] = []
    for op in symbol.walk():
        found += [_plain(key, op.attributes[key]) for key in _keys(op)]
        found += [TypeAttr(result.type) for result in op.results]
    return found


def _plain(key: str, value: Attribute) -> Attribute:
    """Text may give a decoration's number any type."""
    is_literal = isinstance(value, IntegerAttr) and is_decoration(key)
    return value.replace(type=i32) if is_literal else value


def _type_of(symbol: Operation) -> Attribute:
    attributes = symbol.attributes
    return attributes.get("function_type") or attributes.get("type") or attributes["default_value"]


def _is_link_once(op: Operation) -> bool:
    linkage = linkage_of(op)
    return linkage is not None and linkage.linkage_type is spirv.LinkageType.LinkOnceODR
