"""`spvdialect.run` and `spvdialect.load`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from spvdialect.ir.core import Operation
from spvdialect.runner.memory import Buffers
from spvdialect.runner.program import Program
from spvdialect.runner.source import private_copy


def load(
    shader: Operation | bytes,
    device: str = "cpu",
    *,
    entry_point: str | None = None,
    spec_constants: Mapping[Any, Any] | None = None,
    threads: int | None = None,
) -> Program:
    """A program that is compiled once, for any number of launches.

    `shader` holds gpu kernels, perhaps with the host functions that launch them, or a
    `spirv.module`, or is a binary. Later changes to it do not reach the program.
    """
    program = Program(private_copy(shader), device, entry_point, spec_constants, threads)
    if entry_point is not None or spec_constants or not program.functions:
        program.compile()
    return program


def run(
    shader: Operation | bytes,
    buffers: Buffers = (),
    groups: int | Sequence[int] = (1, 1, 1),
    *,
    push_constants: Any = None,
    spec_constants: Mapping[Any, Any] | None = None,
    entry_point: str | None = None,
    device: str = "cpu",
    threads: int | None = None,
) -> None:
    """Runs a compute shader on `buffers`, in place.

    `shader` holds gpu kernels or a `spirv.module`, or is a binary. A list of buffers binds set 0
    in order; a dict's keys are bindings or (set, binding). `push_constants` are numbers in a
    list or in a dict by name, or the block's bytes. `spec_constants` go by id or by name.
    `threads` is how many cores the CPU device uses.
    """
    with Program(shader, device, entry_point, spec_constants, threads) as program:
        program(buffers, groups, push_constants=push_constants)
