"""`spvdialect.run`: checks a launch against the shader's interface, then hands it to a device."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from operator import index
from typing import Any, Literal

import spvdialect
from spvdialect.analysis.layout import Layout
from spvdialect.analysis.requirements import is_listed
from spvdialect.analysis.visibility import entry_name
from spvdialect.dialects import gpu, spirv
from spvdialect.errors import Error
from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.strings import printable
from spvdialect.meaning.lanes import width_of
from spvdialect.reflection.interface import Interface, held_type, storage_class
from spvdialect.reflection.model import Binding, inside_out, parts_of
from spvdialect.reflection.source import spirv_module
from spvdialect.reflection.usage import may_write
from spvdialect.runner.buffers import BoundBuffer, BufferKind
from spvdialect.runner.constants import pack_push_constants, specialize
from spvdialect.runner.memory import Buffers, Slot, as_bytes, by_slot
from spvdialect.runner.printf import printf_warnings
from spvdialect.runner.vulkan import open_pipeline
from spvdialect.runner.vulkan_device import Device, open_device

_ADDRESSED = spirv.StorageClass.PhysicalStorageBuffer
DEVICES = ("cpu", "vulkan")
_KINDS: dict[str, BufferKind] = {"storage_buffer": "storage", "uniform_buffer": "uniform"}


def run(
    shader: Operation | bytes,
    buffers: Buffers = (),
    groups: int | Sequence[int] = (1, 1, 1),
    *,
    push_constants: Any = None,
    spec_constants: Mapping[Any, Any] | None = None,
    entry_point: str | None = None,
    device: Literal["cpu", "vulkan"] = "cpu",
) -> None:
    """Runs a compute shader on `buffers`, in place.

    `shader` holds gpu kernels or a `spirv.module`, or is a binary. A list of buffers binds set 0
    in order; a dict's keys are bindings or (set, binding). `push_constants` are numbers in a
    list or in a dict by name, or the block's bytes. `spec_constants` go by id or by name.
    """
    launch = prepare(shader, buffers, groups, push_constants, spec_constants, entry_point)
    for warning in launch.warnings:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    launch.run_on(device)


@dataclass(frozen=True)
class Launch:
    """All that a device needs, checked."""

    module: spirv.ModuleOp
    entry: spirv.EntryPointOp
    variables: list[spirv.GlobalVariableOp]
    workgroup_size: tuple[int, ...]
    workgroup_bytes: int
    groups: tuple[int, int, int]
    bindings: list[BoundBuffer]
    written: set[Slot]
    push_constants: bytes
    warnings: list[str]
    is_kernel: bool
    """Whether the module was lowered from gpu ops for this launch."""

    def run_on(self, device: str) -> None:
        if device not in DEVICES:
            raise Error(f"there is no device {device!r}; there are: {', '.join(DEVICES)}")
        if device == "cpu":
            self._run_on_cpu()
        else:
            self._run_on_vulkan()

    def _run_on_cpu(self) -> None:
        from spvdialect.runner.cpu import compile_kernel

        kernel = compile_kernel(self.module, entry_name(self.entry))
        kernel.dispatch(self.bindings, self.groups, self.push_constants)

    def _run_on_vulkan(self) -> None:
        from spvdialect.runner.vulkan_needs import possible_extensions
        from spvdialect.runner.vulkan_shader import shader_for

        self._check_listed()
        with open_device(possible_extensions(self.module)) as device:
            self._check_fits(device)
            module = shader_for(device, self.entry, self.bindings, is_kernel=self.is_kernel)
            binary = spvdialect.serialize(module, verify=False)
            parts = binary, entry_name(self.entry), self.bindings, self.push_constants
            with open_pipeline(device, *parts) as pipeline:
                pipeline.upload()
                pipeline.dispatch(self.groups)
                pipeline.download()

    def _check_listed(self) -> None:
        """A driver would say no more than that it failed."""
        triple, listed = self.module.vce_triple, set(self.entry.interface)
        for variable in self.variables:
            name = variable.sym_name
            if triple and is_listed(storage_class(variable), triple.version) and name not in listed:
                raise self.entry.error(f"must list {SymbolRefAttr(name)}, which its function uses")

    def _check_fits(self, device: Device) -> None:
        limits, size = device.properties.limits, self.workgroup_size
        most, each = limits.maxComputeWorkGroupInvocations, tuple(limits.maxComputeWorkGroupSize)
        if prod(size) > most or any(wanted > limit for wanted, limit in zip(size, each)):
            raise Error(
                f"the workgroup size is {size}, but {device.name} allows {each}, {most} in all"
            )
        if self.workgroup_bytes > limits.maxComputeSharedMemorySize:
            raise Error(
                f"the shader has {self.workgroup_bytes} bytes of workgroup memory, "
                f"but {device.name} allows at most {limits.maxComputeSharedMemorySize}"
            )


def prepare(
    shader: Operation | bytes,
    buffers: Buffers,
    groups: int | Sequence[int],
    push_constants: Any,
    spec_constants: Mapping[Any, Any] | None,
    entry_point: str | None,
) -> Launch:
    counts, given = _group_counts(groups), by_slot(buffers)
    module = spirv_module(shader)
    if spec_constants is not None:
        module = specialize(module, spec_constants)
    interface = Interface(module)
    entry = _choose_entry(interface.all(spirv.EntryPointOp), entry_point)
    used = interface.usage.addresses(entry)

    def layouts_in(storage: spirv.StorageClass) -> list[Layout]:
        return [interface.layouts.of(held_type(v)) for v in used if storage_class(v) is storage]

    if module.addressing_model is not spirv.AddressingModel.Logical:
        _refuse_addresses(module)
    blocks = layouts_in(spirv.StorageClass.PushConstant)
    resources = [(each, used[op]) for op in used if (each := interface.binding(op))]
    return Launch(
        module,
        entry,
        list(used),
        _workgroup_size(interface, entry),
        sum(map(_least_size, layouts_in(spirv.StorageClass.Workgroup))),
        counts,
        *_bind(resources, given),
        max((pack_push_constants(push_constants, each) for each in blocks), key=len, default=b""),
        list(printf_warnings(interface.usage.functions(entry))),
        isinstance(shader, Operation) and any(shader.walk(gpu.GPUModuleOp)),
    )


def _group_counts(groups: Any) -> tuple[int, int, int]:
    try:
        given = groups.tolist() if hasattr(groups, "tolist") else groups
        counts = [index(each) for each in (given if isinstance(given, Sequence) else [given])]
    except TypeError:
        counts = []
    if not 1 <= len(counts) <= 3 or not all(0 <= count < 1 << 32 for count in counts):
        raise Error(f"groups must be one to three counts from 0 to 2**32 - 1, not {groups!r}")
    x, y, z, *_ = (*counts, 1, 1)
    return x, y, z


def _choose_entry(entries: list[spirv.EntryPointOp], name: str | None) -> spirv.EntryPointOp:
    named = [entry for entry in entries if name in (None, entry_name(entry))]
    fitting = [entry for entry in named if entry.execution_model is spirv.ExecutionModel.GLCompute]
    if len(fitting) == 1:
        return fitting[0]
    known = ", ".join(f"'{printable(entry_name(e))}' ({e.execution_model.name})" for e in entries)
    if fitting:
        raise Error(f"there are several entry points; choose one of: {known}")
    wanted = "compute (GLCompute) entry point" + ("" if name is None else f" '{name}'")
    raise Error(f"the module has no {wanted}; it has {known or 'none'}")


def _refuse_addresses(module: spirv.ModuleOp) -> None:
    """No buffer has an address that the caller could pass, so any would be wild."""
    for op in module.walk():
        for type in (result.type for result in op.results):
            if isinstance(type, spirv.PointerType) and type.storage_class is _ADDRESSED:
                raise op.error("makes a PhysicalStorageBuffer address, which cannot be run")


def _workgroup_size(interface: Interface, entry: spirv.EntryPointOp) -> tuple[int, ...]:
    described = interface.entry_point(entry)
    size = tuple(filter(None, described.workgroup_size or ()))
    if len(size) != 3:
        raise Error(
            f"entry point '{described.name}' needs a workgroup size of at least 1 x 1 x 1, "
            f"but has {described.workgroup_size or 'none'}"
        )
    return size


def _least_size(whole: Layout) -> int:
    """In bytes, with no padding."""
    sizes: dict[int, int] = {}
    for layout in inside_out(whole):
        type, size = layout.type, sum(sizes[id(part)] for part in parts_of(layout))
        if layout.element:
            size *= layout.length or 0
        elif isinstance(type, spirv.MatrixType):
            size = type.rows * type.columns * width_of(type.element) // 8
        sizes[id(layout)] = size or layout.size or 0
    return sizes[id(whole)]


def _bind(
    resources: list[tuple[Binding, list[Value]]], given: dict[Slot, object]
) -> tuple[list[BoundBuffer], set[Slot]]:
    """The buffers that the shader uses, and those it may write. Variables may share one."""
    slots = [_slot_of(resource) for resource, _ in resources]
    bound: dict[Slot, BoundBuffer] = {}
    written: set[Slot] = set()
    for slot, (resource, pointers) in sorted(zip(slots, resources), key=lambda pair: pair[0]):
        kind = _KINDS[resource.kind]
        what = f"the buffer {_label(resource)} at set {slot[0]}, binding {slot[1]}"
        if given.get(slot) is None:
            raise Error(f"{what} is missing")
        data = as_bytes(given[slot], resource.layout, what)
        if kind == "storage" and may_write(pointers):
            if data.readonly:
                raise Error(f"{what} is read-only, but the shader may write to it")
            written.add(slot)
        if bound.setdefault(slot, BoundBuffer(*slot, kind, data)).kind != kind:
            raise Error(f"{what} is declared as both a storage and a uniform buffer")
    return [_writable(buffer) for buffer in bound.values()], written


def _writable(buffer: BoundBuffer) -> BoundBuffer:
    """Devices take only memory that they could write."""
    if not buffer.data.readonly:
        return buffer
    return BoundBuffer(buffer.set, buffer.binding, buffer.kind, memoryview(bytearray(buffer.data)))


def _label(resource: Binding) -> str:
    return f"'{printable(resource.name or resource.layout.name)}'"


def _slot_of(resource: Binding) -> Slot:
    what = f"{resource.kind.replace('_', ' ')} {_label(resource)}"
    if resource.kind not in _KINDS:
        raise Error(f"the shader uses the {what}, but only buffers can be bound")
    if resource.array:
        raise Error(f"the {what} is an array of descriptors, which cannot be bound")
    if resource.set is None or resource.binding is None:
        raise Error(f"the {what} needs a descriptor set and a binding")
    if resource.layout.size is None:
        raise Error(f"the {what} lacks offsets or strides, or has a size that is not known")
    return resource.set, resource.binding
