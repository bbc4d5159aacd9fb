"""Deep recursion and the paused collector leave the process's settings alone."""

import gc
import sys
import threading
from contextvars import ContextVar

import pytest

import spvdialect
from spvdialect.recursion import complete, recursive
from support import extremes
from support.commands import python

seen = ContextVar("seen")


@recursive
def descend(levels, at_the_bottom):
    return descend(levels - 1, at_the_bottom) if levels else at_the_bottom()


def test_recursion_goes_far_past_the_limit_without_changing_it():
    seen.set("the caller's")
    threads = threading.active_count()
    found = descend(20_000, lambda: (sys.getrecursionlimit(), seen.get()))
    assert found == (sys.getrecursionlimit(), "the caller's")
    assert threading.active_count() == threads


def test_an_error_comes_up_from_any_depth():
    with pytest.raises(ZeroDivisionError):
        descend(5000, lambda: 1 // 0)


def test_endless_recursion_ends():
    with pytest.raises(RecursionError):
        descend(-1, None)


def test_steps_run_in_the_order_of_calls():
    order = []

    def visit(levels):
        order.append(levels)
        if levels:
            yield visit(levels - 1)
            yield visit(0)
        order.append(-levels)

    complete(visit(2))
    assert order == [2, 1, 0, 0, 0, 0, -1, 0, 0, -2]


def test_steps_go_to_any_depth_and_an_error_comes_up():
    def visit(levels):
        yield visit(levels - 1) if levels else 1 // 0

    with pytest.raises(ZeroDivisionError):
        complete(visit(100_000))


@pytest.mark.parametrize("nest", [extremes.selections, extremes.loops])
def test_only_parsing_a_deep_nest_needs_threads(nest, monkeypatch):
    module = spvdialect.parse(nest(1000))
    monkeypatch.delattr(threading, "Thread")
    binary = spvdialect.serialize(module)
    again = spvdialect.deserialize(binary)
    again.verify()
    assert str(again).count("spirv.mlir.merge") == 1000


def test_the_collector_is_paused_only_in_a_process_with_one_thread():
    program = """
import gc, threading
from spvdialect.collector import collector_paused
def inside():
    with collector_paused():
        print(gc.isenabled())
inside()
threading.Thread(target=inside).start()
"""
    assert python(program).split() == ["False", "True"]
    assert gc.isenabled()
