"""Launches from the host."""

from __future__ import annotations

from spvdialect.dialects import gpu
from spvdialect.errors import Error
from spvdialect.runner.host.interpreter import Frame, Handlers, Values

HANDLERS = Handlers()


@HANDLERS.runs(gpu.LaunchFuncOp)
def _launch(op: gpu.LaunchFuncOp, frame: Frame) -> Values:
    x, y, z = grid = frame.integers((op.grid_x, op.grid_y, op.grid_z))
    block = frame.integers((op.block_x, op.block_y, op.block_z))
    if not all(0 <= count < 1 << 31 for count in (*grid, *block)):
        raise Error(f"cannot launch {tuple(grid)} blocks of {tuple(block)} threads")
    if all(grid) and all(block):
        frame.machine.kernels.launch(op, (x, y, z), tuple(block), frame.all(op.arguments))
    return [None]


@HANDLERS.runs(gpu.SetDefaultDeviceOp)
def _choose_device(op: gpu.SetDefaultDeviceOp, frame: Frame) -> Values:
    if frame[op.device]:
        raise Error(f"asks for device {frame[op.device].signed}, but a program has only device 0")
    return ()
