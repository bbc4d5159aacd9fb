"""The kernels that host functions launch, each compiled once for each size of block."""

from __future__ import annotations

from collections.abc import Sequence
from operator import le
from typing import Any, TypeAlias

from spvdialect.dialects import gpu, memref
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.layouts import StridedLayout
from spvdialect.ir.symbols import find_symbol, symbol_name
from spvdialect.ir.types import MemRefType
from spvdialect.meaning.lanes import constant_bits
from spvdialect.passes.lower.views.buffers import append_arguments
from spvdialect.passes.lower.views.reach import may_be_reinterpreted
from spvdialect.passes.to_spirv.block_size import ONE_INVOCATION, state_size, stated_size
from spvdialect.rewrite.builder import Builder
from spvdialect.runner.device import Device, Groups
from spvdialect.runner.host.launches import Launcher
from spvdialect.runner.host.tiles import can_be_tiled, take_tile, tiles_of
from spvdialect.runner.locks import preparing
from spvdialect.runner.shader import reflect
from spvdialect.runner.signature import KernelSignature
from spvdialect.runner.source import standalone
from spvdialect.types.gpu_attributes import KERNEL

Block: TypeAlias = tuple[int, ...]


class Kernels:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._launchers: dict[tuple[Operation, Block, bool], Launcher] = {}
        self._by_launch: dict[tuple[Operation, Block, bool], Launcher] = {}
        self._signatures: dict[tuple[Operation, Block, bool], KernelSignature] = {}

    def prepare(self, op: gpu.LaunchFuncOp) -> KernelSignature:
        """Does all that can be done before the launch is reached, and so finds what is wrong."""
        kernel = _kernel_of(op)
        if op.cluster_x:
            raise op.error("has clusters, which no device here offers")
        sizes = [constant_bits(size) for size in (op.block_x, op.block_y, op.block_z)]
        block = tuple([bits[0] for bits in sizes if bits and 0 < bits[0] < 1 << 31])
        if len(block) == 3:
            return self._launcher(op, block, is_tiled=False).signature
        with preparing:
            return self._signature(kernel, stated_size(kernel) or ONE_INVOCATION, is_tiled=False)

    def launch(
        self, op: gpu.LaunchFuncOp, grid: Groups, block: Block, arguments: Sequence[Any]
    ) -> None:
        most = self._device.max_groups
        if all(map(le, grid, most)):
            self._launcher(op, block, is_tiled=False).launch(arguments, grid)
        elif can_be_tiled(_kernel_of(op)):
            launcher = self._launcher(op, block, is_tiled=True)
            for place, groups in tiles_of(grid, most):
                launcher.launch([*arguments, *place], groups)
        else:
            raise Error(
                f"has {grid} blocks, but {self._device.name} takes at most {most}, and a grid "
                "cannot be split where a helper function asks about it"
            )

    def _launcher(self, op: gpu.LaunchFuncOp, block: Block, *, is_tiled: bool) -> Launcher:
        if launcher := self._by_launch.get((op, block, is_tiled)):
            return launcher
        kernel = _kernel_of(op)
        key = kernel, block, is_tiled
        if (stated := stated_size(kernel)) not in (None, block):
            raise op.error(f"has blocks of {block} threads, but its kernel states {stated}")
        with preparing:
            if key not in self._launchers:
                signature = self._signature(kernel, block, is_tiled=is_tiled)
                try:
                    code = signature.shader.compile_on(self._device)
                except Diagnostic:
                    raise
                except Error as error:
                    raise op.error(f"cannot launch its kernel: {error}") from None
                self._launchers[key] = Launcher(self._device, code, signature)
            return self._by_launch.setdefault((op, block, is_tiled), self._launchers[key])

    def _signature(self, kernel: Operation, block: Block, *, is_tiled: bool) -> KernelSignature:
        key = kernel, block, is_tiled
        if key not in self._signatures:
            module, copy = _alone(kernel)
            state_size(copy, block)
            _state_layouts(copy)
            if is_tiled:
                take_tile(copy, block)
            self._signatures[key] = KernelSignature(copy, reflect(module))
        return self._signatures[key]


def _kernel_of(op: gpu.LaunchFuncOp) -> Operation:
    kernel = find_symbol(op, op.attributes["kernel"])
    if kernel is None or not isinstance(kernel.parent_op, gpu.GPUModuleOp):
        raise op.error("can launch only a kernel of a 'gpu.module'")
    return kernel


def _state_layouts(kernel: Operation) -> None:
    """Only with a layout can an argument be a part of the buffer that the kernel reinterprets."""
    entry = kernel.regions[0].entry
    b = Builder(entry, entry.first, kernel)
    for argument in entry.arguments[: len(function_type_of(kernel).inputs)]:
        type = argument.type
        if isinstance(type, MemRefType) and not type.layout and may_be_reinterpreted(argument):
            cast = memref.CastOp(argument, type)
            argument.replace_all_uses_with(b(cast))
            cast.set_operands([argument])
            argument.type = type.replace(layout=StridedLayout(type.strides))
    append_arguments(kernel, ())


def _alone(kernel: Operation) -> tuple[Operation, Operation]:
    """A copy of a kernel's module without the other kernels, and the kernel in there."""
    assert kernel.parent_op is not None
    module = standalone(kernel.parent_op)
    kernels = {symbol_name(op): op for op in module.regions[0].entry if KERNEL in op.attributes}
    copy = kernels.pop(symbol_name(kernel))
    for other in kernels.values():
        other.discard()
    return module, copy
