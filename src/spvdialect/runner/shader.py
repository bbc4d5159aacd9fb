"""An entry point, with all that a launch must know of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast, get_args

from spvdialect.analysis.layout import Layout
from spvdialect.analysis.visibility import entry_name
from spvdialect.dialects import gpu, spirv
from spvdialect.errors import Error
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.strings import printable
from spvdialect.meaning.lanes import width_of
from spvdialect.passes.shader.printf_format import DEBUG_PRINTF
from spvdialect.reflection.interface import Interface, held_type, storage_class
from spvdialect.reflection.model import Binding, inside_out, parts_of
from spvdialect.reflection.source import spirv_module
from spvdialect.reflection.usage import Usage, may_write, sampled_with
from spvdialect.runner.constants import Packer, specialize
from spvdialect.runner.device import Device, Kernel
from spvdialect.runner.memory import Slot
from spvdialect.runner.source import able_to_print

if TYPE_CHECKING:
    from spvdialect.runner.printf import Log

Kind: TypeAlias = Literal[
    "storage_buffer",
    "uniform_buffer",
    "storage_image",
    "sampled_image",
    "combined_image_sampler",
    "sampler",
    "storage_texel_buffer",
    "uniform_texel_buffer",
]
"""Vulkan's types of descriptor."""

_ADDRESSED = spirv.StorageClass.PhysicalStorageBuffer
_COMBINED = {"combined_image_sampler", "sampled_image", "sampler"}
"""What one combined descriptor can stand for."""


@dataclass(frozen=True)
class Resource:
    """A variable that the caller binds. Several may share a slot."""

    slot: Slot
    kind: Kind
    layout: Layout
    """Of one descriptor."""
    is_written: bool
    what: str
    variable: spirv.GlobalVariableOp
    is_array: bool
    count: int | None
    """Of its descriptors. None for a runtime array, which has as many as are bound."""

    sampled: list[spirv.ImageType]
    """The images that the shader samples with it, if it is a sampler."""

    @property
    def image(self) -> spirv.ImageType | None:
        """For an image, with or without a sampler, or a texel buffer."""
        type = self.layout.type
        type = type.image if isinstance(type, spirv.SampledImageType) else type
        return type if isinstance(type, spirv.ImageType) else None


@dataclass(frozen=True)
class Shader:
    module: spirv.ModuleOp
    entry: spirv.EntryPointOp
    variables: list[spirv.GlobalVariableOp]
    workgroup_size: tuple[int, ...]
    workgroup_bytes: int
    resources: list[Resource]
    kinds: dict[Slot, Kind]
    """An image and a sampler that share a slot make it a `combined_image_sampler`."""
    written: frozenset[Slot]
    pushed: list[Layout]
    uses_addresses: bool
    log: Log | None
    """Where it prints to. That buffer is one of its resources, but not the caller's to give."""
    is_kernel: bool
    """Whether the module was lowered from gpu ops."""

    @property
    def name(self) -> str:
        return entry_name(self.entry)

    @property
    def given(self) -> list[Resource]:
        """The resources that the caller binds."""
        return [each for each in self.resources if not self.log or each.slot != self.log.slot]

    def compile_on(self, device: Device) -> Kernel:
        if self.log is None:
            return device.compile(self)
        from spvdialect.runner.printf import PrintingKernel

        return PrintingKernel(device, device.compile(self), self.log)

    def packer(self) -> Packer | None:
        """For its push constants, if it has any."""
        return max(map(Packer, self.pushed), key=lambda each: each.size, default=None)


def reflect(
    source: Operation | bytes,
    entry_point: str | None = None,
    spec_constants: Mapping[Any, Any] | None = None,
) -> Shader:
    is_kernel = isinstance(source, Operation) and any(source.walk(gpu.GPUModuleOp))
    module = spirv_module(
        able_to_print(source) if isinstance(source, Operation) and is_kernel else source
    )
    if spec_constants is not None:
        module = specialize(module, spec_constants)
    interface = Interface(module)
    entry = _choose_entry(interface.all(spirv.EntryPointOp), entry_point)
    log = None
    if _printfs(interface.usage.functions(entry)):
        module, log = _with_log(entry, is_kernel)
        interface = Interface(module)
        [entry] = interface.all(spirv.EntryPointOp)
    used = interface.addresses[entry]

    def layouts_in(storage: spirv.StorageClass) -> list[Layout]:
        return [interface.layouts.of(held_type(v)) for v in used if storage_class(v) is storage]

    resources = [_resource(op, each, used[op]) for op in used if (each := interface.binding(op))]
    resources.sort(key=lambda resource: resource.slot)
    return Shader(
        module,
        entry,
        list(used),
        _workgroup_size(interface, entry),
        sum(map(_least_size, layouts_in(spirv.StorageClass.Workgroup))),
        resources,
        _kinds(resources),
        frozenset(resource.slot for resource in resources if resource.is_written),
        layouts_in(spirv.StorageClass.PushConstant),
        _uses_addresses(module),
        log,
        is_kernel,
    )


def _printfs(functions: list[Operation]) -> list[spirv.ExtInstOp]:
    ops = (op for function in functions for op in function.walk(spirv.ExtInstOp))
    return [op for op in ops if (op.set, op.instruction) == (DEBUG_PRINTF, 1)]


def _with_log(entry: spirv.EntryPointOp, is_kernel: bool) -> tuple[spirv.ModuleOp, Log]:
    """A copy of the module, with only this entry point."""
    from spvdialect.passes.shader.pick import pick_entry_point
    from spvdialect.runner.printf_rewrite import log_printfs

    assert isinstance(entry.parent_op, spirv.ModuleOp)
    module = entry.parent_op.clone()
    pick_entry_point(module, entry_name(entry), "GLCompute")
    [entry] = module.walk(spirv.EntryPointOp)
    ops = _printfs(Usage(module).functions(entry))
    return module, log_printfs(module, ops, are_lines=not is_kernel)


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


def _uses_addresses(module: spirv.ModuleOp) -> bool:
    return module.addressing_model is not spirv.AddressingModel.Logical and any(
        isinstance(result.type, spirv.PointerType) and result.type.storage_class is _ADDRESSED
        for op in module.walk()
        for result in op.results
    )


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


def _resource(
    variable: spirv.GlobalVariableOp, binding: Binding, pointers: list[Value]
) -> Resource:
    kind, layout, noun = cast(Kind, binding.kind), binding.layout, binding.kind.replace("_", " ")
    label = f"'{printable(binding.name or layout.name)}'"
    is_block = kind in ("storage_buffer", "uniform_buffer")
    if kind not in get_args(Kind):
        raise Error(f"the shader uses the {noun} {label}, which cannot be bound")
    if binding.set is None or binding.binding is None:
        raise Error(f"the {noun} {label} needs a descriptor set and a binding")
    if is_block and layout.size is None:
        raise Error(f"the {noun} {label} lacks offsets or strides, or has a size that is not known")
    slot = binding.set, binding.binding
    return Resource(
        slot,
        kind,
        layout,
        kind.startswith("storage") and may_write(pointers),
        f"the {'buffer' if is_block else noun} {label} at set {slot[0]}, binding {slot[1]}",
        variable,
        bool(binding.array),
        prod(length or 0 for length in binding.array) or None,
        sampled_with(pointers) if kind == "sampler" else [],
    )


def _kinds(resources: list[Resource]) -> dict[Slot, Kind]:
    kinds: dict[Slot, Kind] = {}
    for resource in resources:
        both = {kinds.setdefault(resource.slot, resource.kind), resource.kind}
        if len(both) > 1 and both <= _COMBINED:
            kinds[resource.slot] = "combined_image_sampler"
        elif len(both) > 1:
            first, second = (kind.replace("_", " ") for kind in sorted(both))
            raise Error(f"{resource.what} is declared as both a {first} and a {second}")
    return kinds
