"""Deep recursion and the paused collector leave the process's settings alone."""

import gc
import sys
import threading
from contextvars import ContextVar

import pytest

from spvdialect.recursion import recursive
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
