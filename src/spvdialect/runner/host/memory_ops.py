"""Making, reading, writing and copying memrefs on the host."""

from __future__ import annotations

import numpy as np

from spvdialect.dialects import gpu, memref
from spvdialect.errors import Error
from spvdialect.ir.attributes import Attribute, DenseAttr, UnitAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.elements import DenseComplexAttr, DenseResourceAttr
from spvdialect.ir.strings import printable
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import DYNAMIC, MemRefType, element_of, index
from spvdialect.meaning.lanes import width_of
from spvdialect.runner.device import Device
from spvdialect.runner.host.interpreter import Frame, Handlers, Steps, Values, as_index
from spvdialect.runner.host.memrefs import MemRef

HANDLERS = Handlers()

_TOKEN = None
"""All work is done by the time that its op is. An op without a token ignores this result."""


@HANDLERS.on(memref.AllocOp, memref.AllocaOp, gpu.AllocOp)
def _allocate(op: Operation, frame: Frame) -> Values:
    type = op.results[0].type
    assert isinstance(type, MemRefType)
    *_, sizes, symbols = op.operand_groups
    if symbols:
        raise Error("has symbols for its layout, which the host cannot follow")
    return [_allocated(op, frame, frame.mixed(type.shape, sizes, DYNAMIC)), _TOKEN]


def _allocated(op: Operation, frame: Frame, sizes: list[int]) -> MemRef:
    type = op.results[0].type
    assert isinstance(type, MemRefType)
    return MemRef.allocated(frame.machine.device, type, sizes, f"an allocated '{type}'")


@HANDLERS.on(memref.ReallocOp)
def _reallocate(op: memref.ReallocOp, frame: Frame) -> Values:
    assert isinstance(op.result.type, MemRefType)
    old = frame[op.source]
    new = _allocated(op, frame, frame.mixed(op.result.type.shape, op.operands[1:], DYNAMIC))
    kept = min(old.sizes, new.sizes)
    old.viewed(0, kept, [1]).copy_to(new.viewed(0, kept, [1]), frame.machine.device)
    old.storage.free()
    return [new]


@HANDLERS.on(memref.DeallocOp, gpu.DeallocOp)
def _deallocate(op: memref.DeallocOp | gpu.DeallocOp, frame: Frame) -> Values:
    frame[op.memref].storage.free()
    return [_TOKEN]


@HANDLERS.on(memref.LoadOp)
def _load(op: memref.LoadOp, frame: Frame) -> Values:
    return [frame[op.memref].load(frame.integers(op.indices))]


@HANDLERS.on(memref.StoreOp)
def _store(op: memref.StoreOp, frame: Frame) -> Values:
    frame[op.memref].store(frame.integers(op.indices), frame[op.value])
    return ()


@HANDLERS.on(memref.GenericAtomicRMWOp)
def _update(op: memref.GenericAtomicRMWOp, frame: Frame) -> Steps:
    indices = frame.integers(op.indices)
    old = frame[op.memref].load(indices)
    [new] = yield frame.enter(op.atomic_body, [old])
    frame[op.memref].store(indices, new)
    return [old]


@HANDLERS.on(memref.CopyOp, gpu.MemcpyOp)
def _copy(op: memref.CopyOp | gpu.MemcpyOp, frame: Frame) -> Values:
    frame[op.source].copy_to(frame[op.target], frame.machine.device)
    return [_TOKEN]


@HANDLERS.on(gpu.MemsetOp)
def _fill(op: gpu.MemsetOp, frame: Frame) -> Values:
    if op.value.type is not frame[op.target].element.type:
        raise Error(f"cannot fill '{op.target.type}' with '{op.value.type}' on the host")
    frame[op.target].fill(frame[op.value])
    return [_TOKEN]


@HANDLERS.on(gpu.WaitOp, gpu.HostRegisterOp, gpu.HostUnregisterOp, memref.PrefetchOp)
def _nothing(op: Operation, frame: Frame) -> Values:
    return [_TOKEN]


@HANDLERS.on(memref.DimOp)
def _size(op: memref.DimOp, frame: Frame) -> Values:
    sizes, axis = frame[op.source].sizes, frame[op.dimension].signed
    if not 0 <= axis < len(sizes):
        raise Error(f"asks for dimension {axis} of {len(sizes)}")
    return [as_index(sizes[axis])]


@HANDLERS.on(memref.RankOp)
def _rank(op: memref.RankOp, frame: Frame) -> Values:
    return [as_index(len(frame[op.memref].sizes))]


@HANDLERS.on(memref.GetGlobalOp)
def _global(op: memref.GetGlobalOp, frame: Frame) -> Values:
    return [frame.machine.globals[global_of(op)]]


def global_of(op: memref.GetGlobalOp) -> memref.GlobalOp:
    found = find_symbol(op, op.attributes["name"])
    assert isinstance(found, memref.GlobalOp)
    return found


def new_global(op: memref.GlobalOp, device: Device) -> MemRef:
    type, value = op.type, op.attributes.get("initial_value")
    assert isinstance(type, MemRefType)
    if value is None:
        raise op.error("is only declared, and the host has nothing to link it with")
    made = MemRef.allocated(device, type, type.shape, f"the global '{printable(op.sym_name)}'")
    if not isinstance(value, UnitAttr):
        _initialize(made, value)
    made.storage.is_global, made.storage.is_constant = True, bool(op.constant)
    return made


def _initialize(made: MemRef, value: Attribute) -> None:
    element, bits = made.element, made.bits(writes=True)
    if isinstance(value, DenseAttr) and element_of(element.type) is index:
        numbers = np.array([element.encode(as_index(n)) for n in value.values], element.bits)
    elif isinstance(value, DenseAttr | DenseComplexAttr):
        mask = (1 << width_of(element.lane)) - 1
        numbers = (np.array(value.values, object) & mask).astype(element.bits)
    elif isinstance(value, DenseResourceAttr) and len(value.data or b"") == bits.nbytes:
        numbers = np.frombuffer(value.data or b"", element.bits)
    else:
        raise Error("has an initial value that the host cannot read")
    bits[...] = numbers.reshape(bits.shape if numbers.size == bits.size else -1)
