"""Spares shallow input, which is nearly all, the cost of `recursive`."""

from __future__ import annotations

from collections.abc import Callable

from spvdialect.recursion import Arguments, Returned, with_room

SHALLOW = 8
"""Levels of nesting that any stack has room for."""


def at_depth(depth: int, function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """`function`, fit to recurse where `depth` levels lie around it, or else within it."""
    return function if depth < SHALLOW else with_room(function)


def at_level(level: int, function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """As `at_depth`, where `level` grows by one or two with each call: most need no check then."""
    return function if level < SHALLOW or level % SHALLOW > 1 else with_room(function)
