"""Runs a host `func.func` on NumPy arrays, and its launches on a device."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from spvdialect.collector import collector_paused
from spvdialect.ir.core import Operation
from spvdialect.runner.device import Device
from spvdialect.runner.host import control_ops, gpu_ops, memory_ops, number_ops, view_ops
from spvdialect.runner.host.arguments import Arguments
from spvdialect.runner.host.interpreter import Machine
from spvdialect.runner.host.plan import Plan, Planner
from spvdialect.runner.locks import preparing
from spvdialect.runner.source import host_functions, outlined, standalone

_HANDLERS = {
    **control_ops.HANDLERS,
    **gpu_ops.HANDLERS,
    **memory_ops.HANDLERS,
    **number_ops.HANDLERS,
    **view_ops.HANDLERS,
}
_FREE = nullcontext()


class Host:
    def __init__(self, source: Operation, device: Device) -> None:
        self._module = standalone(outlined(source))  # its functions are lowered in place
        self._functions = host_functions(self._module)
        self._machine = Machine(device)
        self._planner = Planner(self._machine, _HANDLERS)
        self._plans: dict[str, Plan] = {}
        self._turns: dict[int, threading.Lock] = {}
        """By process: a child of a fork cannot wait for its parent's threads."""

    @property
    def can_go_on(self) -> bool:
        """Rather than start afresh on another device, which would lose what globals hold."""
        return self._machine.device.is_usable or any(p.has_state for p in [*self._plans.values()])

    def plan(self, name: str) -> Plan:
        if name not in self._plans:
            with preparing, collector_paused():
                self._plans[name] = self._planner.plan(self._functions[name])
        return self._plans[name]

    def call(self, name: str, given: Sequence[Any]) -> Any:
        plan = self.plan(name)
        arguments = Arguments(self._machine.device, plan.parameters, given)
        turn = self._turns.setdefault(os.getpid(), threading.Lock()) if plan.has_state else _FREE
        with turn:
            results = self._machine.run(plan.function, arguments.values)
            arguments.write_back()
            found = [arguments.to_python(*each) for each in zip(results, plan.type.results)]
        return tuple(found) if len(found) > 1 else next(iter(found), None)
