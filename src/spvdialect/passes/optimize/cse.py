"""`--cse`: an op gives way to an earlier value that it must equal.

That is the result of an equal op, or for a load what was last read or stored at its place.
"""

from __future__ import annotations

from collections.abc import Hashable

from spvdialect.analysis.aliasing import UNCHANGING, Place
from spvdialect.analysis.control_graph import Stretch, is_opaque
from spvdialect.analysis.memory_states import MemoryStates
from spvdialect.analysis.places import as_access, is_fixed, path_of
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import PartLike, StoreLike
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.misuse import expect
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import i1
from spvdialect.meaning.effects import effects_of, is_convergent, is_removable
from spvdialect.passes.optimize.choices import condition_of
from spvdialect.passes.optimize.function import Function, function_pass, work_on
from spvdialect.passes.optimize.module import Module
from spvdialect.passes.optimize.speculation import is_harmless, needs_uniform_index


def eliminate_common_subexpressions(root: Operation) -> None:
    """Replaces an op with an equal one before it, and a load with what its place must hold."""
    expect(root, Operation, "what a pass runs on")
    modules: dict[Operation | None, Module] = {}
    for op in root.walk():
        if op.regions and (op is root or is_opaque(op)) and "sealed" not in op.traits:
            table = op.enclosing("symbol_table")
            module = modules.get(table) or modules.setdefault(table, Module(table))
            for region in op.regions:
                if region.blocks:
                    work_on(Function(region, module), share_values)


@function_pass
def share_values(function: Function) -> None:
    _Numbering(function).run()


class _Numbering:
    """It goes down the dominator tree, so of all equal ops only the latest can still dominate."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._graph = function.graph
        self._memory = MemoryStates(function.graph)
        self._known: dict[Hashable, tuple[Operation, Stretch]] = {}
        self._moved: dict[object, Stretch] = {}
        self._truths: dict[Value, tuple[Stretch, bool]] = {}

    def run(self) -> None:
        substitute, truths = self._function.substitute, self._truths
        for stretch in self._graph.preorder:
            self._enter(stretch)
            for op in stretch.ops:
                substitute(op)
                operands, traits = op.operands, op.traits
                if operands and operands[0] in truths:
                    self._decide(op, stretch)
                if op.regions and "sealed" not in traits:
                    continue
                if "pure" in traits:
                    self._share(op, stretch, stretch if "block_local" in traits else None)
                elif "terminator" not in traits:
                    self._impure(op, stretch)

    def _enter(self, stretch: Stretch) -> None:
        """Learns from the way that control came."""
        function, ways = self._function, stretch.ways
        if len(ways) == 1:
            if ways[0].sender.operands and (selector := condition_of(ways[0].sender)):
                self._truths[selector] = stretch, ways[0].edge == 0
        elif stretch.receivers[1:] and ways and function.is_pliable and len(stretch.twins) == 1:
            firsts: dict[Hashable, Value] = {}
            for value, passed in zip(stretch.receivers, zip(*[way.values for way in ways])):
                first = firsts.setdefault(tuple(map(function.current, passed)), value)
                if first is not value and function.is_relaxed(first) <= function.is_relaxed(value):
                    function.replace(value, first)

    def _decide(self, op: Operation, stretch: Stretch) -> None:
        """For a choice on a condition that has been branched on already."""
        where, truth = self._truths[op.operands[0]]
        is_choice = "selects" in op.traits or condition_of(op) is op.operands[0]
        if not (is_choice and where.dominates(stretch)):
            return
        if constant := self._function.constant(number(int(truth), i1), i1, op):
            op.set_operand(0, constant)
            self._function.changed = True

    def _impure(self, op: Operation, stretch: Stretch) -> None:
        if access := as_access(op):
            place = self._memory.aliasing.place(access.address, access.indices)
            state = self._memory.state(place, op)
            if isinstance(access, StoreLike):
                if self._content(place, state, stretch) is access.value:
                    self._function.remove(op)
            elif not self._forward(op, place, state, stretch):
                self._share(op, stretch, state, place)
        elif op.results and is_removable(op):
            effects = list(effects_of(op))
            if all(effect.kind == "read" for effect in effects):
                places = (self._memory.aliasing.place(effect.value) for effect in effects)
                states = [self._memory.state(place._replace(path=()), op) for place in places]
                # Other invocations take part, and only here are they sure to be the same ones.
                company = (stretch, self._memory.last_write(op)) if is_convergent(op) else None
                if states or company or not op.regions:
                    self._share(op, stretch, (company, *states))

    def _content(self, place: Place, state: object, stretch: Stretch) -> Value | None:
        """What is known to be at a place, without a new op."""
        if isinstance(state, Operation) and self._memory.stores.get(state) == place:
            return self._function.current(self._memory.stored[state])
        load, where = self._known.get((place, state, stretch.host), (None, stretch))
        return load.results[0] if load and where.dominates(stretch) else None

    def _forward(self, load: Operation, place: Place, state: object, stretch: Stretch) -> bool:
        if not isinstance(state, Operation) or (written := self._memory.stores.get(state)) is None:
            return False
        function, rest = self._function, place.path[len(written.path) :]
        value = function.current(self._memory.stored[state])
        if not written.covers(place) or value.is_block_local or _decorations(load):
            return False
        if rest and is_fixed(rest) and isinstance(load, spirv.LoadOp):
            if not function.module.permissions.can_compute(value.type):
                return False
            indices = [step for step in rest if isinstance(step, int)]
            if not all(0 <= step < 1 << 31 for step in indices):
                return False
            extract = spirv.CompositeExtractOp.create((value,), (load.value.type,), {})
            extract.indices = indices
            if not _verifies(extract):
                return False
            value, rest = function.compute(extract, load), ()
        if rest or value.type is not load.results[0].type:
            return False
        function.remove(load, value)
        return True

    def _share(
        self, op: Operation, stretch: Stretch, moment: Hashable, place: Place | None = None
    ) -> None:
        """Equal ops give equal results at the same `moment`."""
        if not op.results or (op.regions and "pure" not in op.traits):
            return
        host = None if moment is None else stretch.host
        if place is None:
            key: Hashable = (_key(op), moment, host)
        elif op.attributes and (
            extra := _decorations(op) or op.attributes.keys() & {"relaxed_precision"}
        ):
            key = (place, moment, host, *sorted(extra), op.operands)
        else:
            key = (place, moment, host)
        first, where = self._known.setdefault(key, (op, stretch))
        if first is op:
            return
        if first.results[0].type is op.results[0].type and (
            where.dominates(stretch) or self._hoist(key, first, where, stretch, place)
        ):
            self._function.remove(op, *first.results)
        else:
            self._known[key] = op, stretch

    def _hoist(
        self, key: Hashable, first: Operation, where: Stretch, stretch: Stretch, place: Place | None
    ) -> bool:
        """Moves an op up to where it serves two, if both arms need it or it costs nothing."""
        common = stretch.first_dominator_after(where.begin).parent
        if common is None or not self._function.is_pliable or first.regions:
            return False
        if not (common.host is where.host is stretch.host and common.dominates(where)):
            return False
        if is_convergent(first) or needs_uniform_index(first):
            return False
        for value in first.operands:
            home = self._moved.get(value.owner) or self._graph.defining(value)
            if value.is_block_local or (home is not None and not home.dominates(common)):
                return False
        is_steady = "pure" in first.traits or (place is not None and place.space == UNCHANGING)
        if not (is_steady and (_is_free(first) or self._are_all_arms(common, where, stretch))):
            return False
        first.move_before(common.ops[-1])
        self._known[key] = first, common
        self._moved[first] = common
        return True

    def _are_all_arms(self, common: Stretch, *arms: Stretch) -> bool:
        """Whether control goes on to one of them at once, and then gets to its end."""
        targets = {target for way in common.ways_out for target in way.targets}
        return targets == set(arms) and not any(map(self._memory.may_stop, arms))


def _is_free(op: Operation) -> bool:
    """Drivers make no instruction of it, so it may run where it is not needed."""
    is_plumbing = PartLike.covers(op) or "extracts_part" in op.traits or "declaration" in op.traits
    return (is_plumbing or isinstance(op, spirv.LoadOp)) and is_harmless(op)


def _verifies(op: Operation) -> bool:
    try:
        op.verify_self()
    except Mismatch:
        op.discard()
        return False
    return True


def _decorations(load: Operation) -> list[str]:
    """Those that say more of the value than a name, an alignment or its precision."""
    hints = ("debug.", "relaxed_precision", "memory_access", "alignment")
    return [key for key in load.attributes if not key.startswith(hints)]


def _key(op: Operation) -> Hashable:
    """All that decides an op's results. Decorations do; debug names do not."""
    operands: Hashable = op.operands
    if "commutative" in op.traits:
        operands = frozenset(op.operands)
    elif part := PartLike.of(op):
        operands = part.base, path_of(part.indices)
    elif op.regions:
        inside = (each for each in op.walk() if each.results and each is not op)
        operands = tuple([_key(each) for each in inside])
    said: Hashable = None
    if op.attributes:
        said = frozenset([i for i in op.attributes.items() if i[0][:6] != "debug."]) or None
    results = op.results
    types = results[0].type if len(results) == 1 else types_of(results)
    return op.name, operands, op.segments, said, types
