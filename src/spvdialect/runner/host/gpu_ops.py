"""Launches and prints from the host."""

from __future__ import annotations

from spvdialect.dialects import gpu
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, i1
from spvdialect.runner.host.arguments import python_number
from spvdialect.runner.host.elements import Element, element_for
from spvdialect.runner.host.interpreter import Frame, Handlers, Values
from spvdialect.runner.printf_text import Argument, Message, show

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
    numbers = [python_number(frame[value], element_for(value.type).lane) for value in op.values]
    show(b"".join(frame.machine.messages[op].pieces(numbers)))
    return ()


def message_of(op: gpu.PrintfOp) -> Message:
    return Message(op.format, [_argument(element_for(value.type)) for value in op.values])


def _argument(element: Element) -> Argument:
    """The format says whether a narrow integer has a sign, unless its type cannot have one."""
    lane, is_float = element.lane, isinstance(element.lane, FloatType)
    is_promoted = is_float or lane is i1 or getattr(lane, "signed", None) is False
    return Argument(is_float, max(element.width, 32 * is_promoted))


@HANDLERS.on(gpu.SetDefaultDeviceOp)
def _choose_device(op: gpu.SetDefaultDeviceOp, frame: Frame) -> Values:
    if frame[op.device]:
        raise Error(f"asks for device {frame[op.device].signed}, but a program has only device 0")
    return ()
