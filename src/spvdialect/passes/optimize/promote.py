"""`--mem2reg`: a variable that is only loaded and stored becomes values."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis import debug_info
from spvdialect.analysis.control_graph import ControlGraph, Stretch, Way
from spvdialect.analysis.places import Access, Path, Uses, is_fixed
from spvdialect.analysis.versions import Version, Versions
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import VariableLike
from spvdialect.ir.attributes import DictionaryAttr
from spvdialect.ir.core import Value
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.rewrite.spirv_inlining import keep_non_uniform, may_pass_phi

_RELAXED = DictionaryAttr([("spirv.decoration", spirv.Decoration.RelaxedPrecision)])


@function_pass
def promote_variables(function: Function) -> None:
    """Turns variables that are only loaded and stored, at fixed places, into values."""
    graph, changed = function.graph, []
    for variable in map(VariableLike, graph.ops(VariableLike)):
        uses = Uses([variable.address])
        if _is_plain(variable, uses, graph):
            by_path: dict[Path, list[Access]] = defaultdict(list)
            for access in uses.accesses:
                by_path[access.path].append(access)
            cells = [_Cell(function, variable, each) for each in by_path.values()]
            if all(cell.is_possible() for cell in cells):
                _keep_describing(function, variable, uses)
                for cell in cells:
                    changed += cell.promote()
                for op in (*reversed(uses.parts), variable.op):
                    if not op.results[0].is_used:
                        function.remove(op)
    graph.resend(changed)


def _is_plain(variable: VariableLike, uses: Uses, graph: ControlGraph) -> bool:
    """Whether any two accesses are to the same cell or apart, and run when the graph says."""
    accesses, stretch_of = uses.accesses, graph.stretch_of
    home, depths = stretch_of[variable.op], {len(access.path) for access in accesses}
    if variable.initializer and (depths - {0} or home is not graph.stretches[0]):
        return False
    return (
        not uses.others
        and len(depths) < 2
        and not (home.host and "variable" in variable.op.traits)
        and all(is_fixed(each.path) and not each.value.is_block_local for each in accesses)
        and all(
            each.op in stretch_of and stretch_of[each.op].host is home.host for each in accesses
        )
    )


class _Cell:
    """One place in a variable. Its joins are found from the loads, so no dead one is made."""

    def __init__(self, function: Function, variable: VariableLike, accesses: list[Access]) -> None:
        self._function = function
        self._graph = function.graph
        self._variable = variable
        self._accesses = accesses
        self._type = accesses[0].value.type
        self._values: dict[Version, Value] = {a.op: a.value for a in accesses if a.is_store}
        # A SPIR-V variable lives from the start of its function, wherever it stands.
        births = [] if "variable" in variable.op.traits else [variable.op]
        versions = Versions(self._graph, [*births, *(a.op for a in accesses if a.is_store)])
        self._loads = {a.op: versions.before(a.op) for a in accesses if not a.is_store}
        self._joins: dict[Stretch, list[Version]] = {}
        pending = list(self._loads.values())
        for version in pending:
            if isinstance(version, Stretch) and version not in self._joins:
                self._joins[version] = [versions.at_end(way.source) for way in version.ways]
                pending += self._joins[version]
                pending += version.twins
        self._reads_first_value = None in pending or variable.op in pending

    def is_possible(self) -> bool:
        if any(access.value.type is not self._type for access in self._accesses):
            return False
        has_phi = self._reads_first_value or any(join.ways[1:] for join in self._joins)
        if has_phi and not may_pass_phi(self._type, self._variable.op):
            return False
        return all(join.may_change for join in self._joins)

    def promote(self) -> list[Way]:
        """Gives the ways that have gained a value."""
        function, values = self._function, self._values
        if self._reads_first_value:
            values[None] = values[self._variable.op] = self._first_value()
        is_relaxed = "relaxed_precision" in self._variable.op.attributes
        for join in self._joins:
            values[join] = self._graph.add_receiver(join, self._type)
            if is_relaxed and join.ways[1:]:
                function.argument_attrs[values[join]] = _RELAXED
        passed = {
            way: each for join, all in self._joins.items() for way, each in zip(join.ways, all)
        }
        for way, version in passed.items():
            way.values.append(values[version])
        for op, version in self._loads.items():
            value = values[version]
            if "non_uniform" in op.attributes:
                value = keep_non_uniform(value, op.attributes, op)
            if function.current(value) is not op.results[0]:  # as unreachable code may have it
                function.remove(op, value)
        for access in self._accesses:
            if access.is_store:
                function.remove(access.op)
        return list(passed)

    def _first_value(self) -> Value:
        """Where no op says "undefined", a load from the untouched variable does."""
        function, variable = self._function, self._variable
        if value := variable.initializer or function.undefined(self._type, variable.op):
            return value
        load = next(access for access in self._accesses if not access.is_store)
        indices = {index: function.at_hand(index) for index in load.indices}
        assert variable.op.next is not None
        return function.compute(load.op.clone(indices), variable.op.next)


def _keep_describing(function: Function, variable: VariableLike, uses: Uses) -> None:
    """What told a debugger where a variable is now tells it each value that the variable gets."""
    for note in uses.notes:
        is_whole = note.operands == (variable.address,) and not uses.parts
        if (
            is_whole
            and isinstance(note, spirv.ExtInstOp)
            and note.instruction == debug_info.DECLARE
        ):
            for store in uses.stores:
                twin = note.clone({variable.address: store.value})
                twin.instruction = debug_info.VALUE
                function.insert(twin, store.op)
        function.remove(note)
