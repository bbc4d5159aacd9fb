"""Launches one compiled entry point on the arguments of `run`."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from spvdialect.errors import Error
from spvdialect.runner.binding import Bindings
from spvdialect.runner.device import Device, Groups
from spvdialect.runner.locks import preparing
from spvdialect.runner.memory import Buffers, by_slot
from spvdialect.runner.shader import Shader
from spvdialect.runner.signature import KernelSignature
from spvdialect.runner.staging import Staging

if TYPE_CHECKING:
    from spvdialect.runner.host.launches import Launcher

_COUNTS = struct.Struct("3I")


class Dispatcher:
    def __init__(self, device: Device, shader: Shader, signature: KernelSignature | None) -> None:
        self.device, self._shader, self._signature = device, shader, signature
        self._bindings, self._pushed = Bindings(shader), shader.packer()
        self.kernel = shader.compile_on(device)
        self._launcher: Launcher | None = None

    def dispatch(self, buffers: Buffers, groups: Any, push_constants: Any) -> None:
        counts, given, device = _group_counts(groups), by_slot(buffers), self.device
        if signature := self._signature:
            if signature.takes_views(given, push_constants):
                launcher = self._launcher or self._new_launcher(signature)
                return launcher.launch_on_arrays(given, counts, push_constants)
            if (block := signature.block) and given.get(block.slot) is None:
                given[block.slot] = signature.packers[block.slot].pack(push_constants)
        for may_lend in (True, False):
            staging = Staging(device, may_lend)
            bound = self._bindings.bind(given, staging)
            pushed = self._pushed.pack(push_constants, staging) if self._pushed else b""
            if not (staging.copies and staging.has_lent):  # the two might be the same memory
                break
        if staging.copies:
            staging.check_apart()
        addressed = staging.addressed() if self._shader.uses_addresses else ()
        self.kernel.dispatch(bound, counts, pushed, addressed)
        return staging.write_back()

    def _new_launcher(self, signature: KernelSignature) -> Launcher:
        with preparing:
            from spvdialect.runner.host.launches import Launcher  # it needs NumPy

            self._launcher = Launcher(self.device, self.kernel, signature)
            return self._launcher


def _group_counts(groups: Any) -> Groups:
    given = groups.tolist() if hasattr(groups, "tolist") else groups
    is_one = isinstance(given, int) or not isinstance(given, (tuple, list, Sequence))
    counts = (given, 1, 1) if is_one else (*given, 1, 1)
    try:
        if len(counts) <= 5:
            return _COUNTS.unpack(_COUNTS.pack(*counts[:3]))
    except (struct.error, TypeError):
        pass
    raise Error(f"groups must be one to three counts from 0 to 2**32 - 1, not {groups!r}")
