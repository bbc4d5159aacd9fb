"""Launches and prints from the host."""

from __future__ import annotations

from spvdialect.dialects import gpu
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, i1
from spvdialect.meaning.lanes import width_of
from spvdialect.runner.host.arguments import python_number
from spvdialect.runner.host.elements import element_for
from spvdialect.runner.host.interpreter import Frame, Handlers, Values

HANDLERS = Handlers()


@HANDLERS.on(gpu.LaunchFuncOp)
def _launch(op: gpu.LaunchFuncOp, frame: Frame) -> Values:
    x, y, z = grid = frame.integers((op.grid_x, op.grid_y, op.grid_z))
    block = frame.integers((op.block_x, op.block_y, op.block_z))
    if not all(0 <= count < 1 << 31 for count in (*grid, *block)):
        raise Error(f"cannot launch {tuple(grid)} blocks of {tuple(block)} threads")
    if all(grid) and all(block):
        frame.machine.kernels.launch(op, (x, y, z), tuple(block), frame.all(op.arguments))
    return [None]


@HANDLERS.on(gpu.PrintfOp)
def _printf(op: gpu.PrintfOp, frame: Frame) -> Values:
    from spvdialect.runner.printf_text import Argument, Message, show

    arguments, numbers = [], []
    for value in op.values:
        type = element_for(value.type).lane
        never_has_sign = type is i1 or getattr(type, "signed", None) is False
        width = max(width_of(type), 32) if never_has_sign else width_of(type)
        arguments.append(Argument(isinstance(type, FloatType), width))
        numbers.append(python_number(frame[value], type))
    show(b"".join(Message(op.format, arguments).pieces(numbers)))
    return ()


@HANDLERS.on(gpu.SetDefaultDeviceOp)
def _choose_device(op: gpu.SetDefaultDeviceOp, frame: Frame) -> Values:
    if frame[op.device]:
        raise Error(f"asks for device {frame[op.device].signed}, but a program has only device 0")
    return ()
