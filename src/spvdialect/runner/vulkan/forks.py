"""A driver's threads, locks and mappings do not follow a fork, so a child must leave it alone."""

from __future__ import annotations

import os
from contextlib import ExitStack

from spvdialect.errors import Error

is_shut_out = False
"""Whether a driver was loaded in the process that this one was forked from."""

_instances: set[object] = set()


def hold_driver(cleanup: ExitStack) -> None:
    """The loader keeps a driver loaded for as long as it has an instance."""
    check()
    _instances.add(token := object())
    cleanup.callback(_instances.discard, token)


def check() -> None:
    if is_shut_out:
        raise Error(
            "this process was forked while a Vulkan device was open, so it cannot use Vulkan: "
            "fork before the first load, or use multiprocessing's 'spawn' or 'forkserver'"
        )


def _enter_child() -> None:
    global is_shut_out
    is_shut_out = bool(_instances)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_enter_child)
