import random

import pytest

import spvdialect
from spvdialect.analysis import CallGraph
from spvdialect.errors import MisuseError

CALL = "call @{}() : () -> ()"


def graph_of(calls):
    functions = (
        f"func.func @{name}() {{ {' '.join(map(CALL.format, callees))} return }}"
        for name, callees in calls.items()
    )
    return CallGraph(spvdialect.parse("\n".join(functions)))


def test_calls_are_listed_and_callees_named_once():
    graph = graph_of({"a": "bcb", "b": "c", "c": ""})
    assert [call.callee for call in graph.calls("a")] == ["b", "c", "b"]
    assert (graph.callees("a"), graph.callers("c")) == (["b", "c"], ["a", "b"])
    assert graph.components() == [["c"], ["b"], ["a"]]


@pytest.mark.parametrize("seed", range(20))
def test_components_agree_with_reachability(seed):
    rng, names = random.Random(seed), "abcdefgh"
    calls = {name: rng.sample(names, rng.choice([0, 1, 1, 2])) for name in names}
    graph = graph_of(calls)
    place = {name: n for n, component in enumerate(graph.components()) for name in component}
    for name in names:
        assert graph.is_recursive(name) == (name in graph.reached(*calls[name]))
        for other in graph.reached(name):
            assert place[other] <= place[name]
            assert (place[other] == place[name]) == (name in graph.reached(other))
    assert bool(graph.cycle()) == any(map(graph.is_recursive, names))


def test_misuse():
    function = spvdialect.parse("func.func private @f()").regions[0].entry.first
    with pytest.raises(MisuseError, match="no symbol table"):
        CallGraph(function)
    with pytest.raises(MisuseError, match="a function's name"):
        CallGraph(function.parent_op).callees(function)
