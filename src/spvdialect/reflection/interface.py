"""Reads a module's entry points, resources, inputs, outputs and spec constants."""

from __future__ import annotations

from collections import defaultdict
from typing import TypeAlias

from spvdialect.analysis.debug_names import name_of
from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.layout import Layouts, built_in_name, number
from spvdialect.analysis.visibility import entry_name
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    FloatAttr,
    IntegerAttr,
    SymbolRefAttr,
    TypeAttr,
)
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.symbols import find_symbol, symbol_name
from spvdialect.ir.types import IntegerType, Type, i1
from spvdialect.reflection.model import Binding, EntryPoint, Mode, SpecConstant, Variable
from spvdialect.reflection.usage import Usage
from spvdialect.types.spirv import PointerType, TensorArmType
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import Decoration, Dim, ExecutionMode, StorageClass

_KIND_BY_STORAGE = {
    StorageClass.StorageBuffer: "storage_buffer",
    StorageClass.Uniform: "uniform_buffer",
    StorageClass.AtomicCounter: "atomic_counter",
    StorageClass.ShaderRecordBufferKHR: "shader_record_buffer",
}
_ModeOp: TypeAlias = "spirv.ExecutionModeOp | spirv.ExecutionModeIdOp"
_LOCAL_SIZES = (ExecutionMode.LocalSize, ExecutionMode.LocalSizeId)
_STAGES_WITH_WORKGROUPS = ("GLCompute", "Kernel", "TaskNV", "MeshNV", "TaskEXT", "MeshEXT")


def storage_class(variable: spirv.GlobalVariableOp) -> StorageClass:
    assert isinstance(variable.type, PointerType)
    return variable.type.storage_class


def held_type(variable: spirv.GlobalVariableOp) -> Type:
    assert isinstance(variable.type, PointerType)
    return variable.data_type or variable.type.pointee


class Interface:
    """Describes the parts of one verified module."""

    def __init__(self, module: spirv.ModuleOp) -> None:
        self._ops = module.body.entry.ops
        self._defaults = Defaults(module)
        self.layouts = Layouts(module, self._defaults)
        self.usage = Usage(module)
        self.users: dict[Operation | None, list[spirv.EntryPointOp]] = defaultdict(list)
        self.addresses = {op: self.usage.addresses(op) for op in self.all(spirv.EntryPointOp)}
        for entry, addresses in self.addresses.items():
            listed = [find_symbol(entry, name) for name in entry.interface]
            for variable in {*listed, *addresses}:
                self.users[variable].append(entry)
        self._modes: dict[str, list[_ModeOp]] = defaultdict(list)
        for op in self._ops:
            if isinstance(op, spirv.ExecutionModeOp | spirv.ExecutionModeIdOp):
                self._modes[op.fn].append(op)
        self._built_in_size = self._find_built_in_size()

    def all(self, kind: type[Op]) -> list[Op]:
        return [op for op in self._ops if isinstance(op, kind)]

    def entry_point(self, entry: spirv.EntryPointOp) -> EntryPoint:
        stage, sizes, ids = entry.execution_model.name, None, None
        parts = self._built_in_size or self._local_size(entry)
        if parts and stage in _STAGES_WITH_WORKGROUPS:
            sizes = tuple([self._defaults.number(part) for part in parts])
            ids = tuple([self._spec_id(part) for part in parts])
        modes = tuple(map(self._mode, self._modes[entry.fn]))
        return EntryPoint(entry_name(entry), stage, entry.fn, sizes, ids, modes)

    def _mode(self, op: _ModeOp) -> Mode:
        values = op.attributes["values"]
        assert isinstance(values, ArrayAttr)
        operands = [
            each.value.text if isinstance(each, TypeAttr) else self._defaults.number(each)
            for each in values
        ]
        return Mode(op.execution_mode.name, tuple(operands), tuple(map(self._spec_id, values)))

    def _local_size(self, entry: spirv.EntryPointOp) -> list[Attribute | None] | None:
        modes = [op for op in self._modes[entry.fn] if op.execution_mode in _LOCAL_SIZES]
        last = max(modes[::-1], key=lambda op: "takes_ids" in op.traits, default=None)
        return self._defaults.parts(last.attributes["values"], 3) if last else None

    def _find_built_in_size(self) -> list[Attribute | None] | None:
        """A constant that is the WorkgroupSize built-in overrides every execution mode."""
        for op in self._ops:
            is_size = built_in_name(op.attributes.get("built_in")) == "WorkgroupSize"
            if is_size and "global_value" in op.traits:
                return self._defaults.parts(SymbolRefAttr(symbol_name(op) or ""), 3)
        return None

    def _spec_id(self, part: Attribute | None) -> int | None:
        symbol = self._defaults.symbol(part)
        return number(symbol.attributes.get("spec_id")) if symbol else None

    def binding(self, variable: spirv.GlobalVariableOp) -> Binding | None:
        """None for a variable that is not a resource."""
        layout, array = self.layouts.of(held_type(variable)), []
        while layout.element:
            array.append(layout.length)
            layout = layout.element
        kind = _kind(storage_class(variable), layout.type)
        binding = number(variable.attributes.get("binding"))
        if kind is None:
            return None
        if kind == "uniform":  # OpenGL's loose uniforms; in OpenCL, constants
            if variable.initializer is not None and variable.location_ is None:
                return None
            layout, array = self.layouts.of(held_type(variable)), []
        in_set = number(variable.attributes.get("descriptor_set"))
        users = tuple(map(entry_name, self.users[variable]))
        return Binding(name_of(variable) or "", in_set, binding, kind, tuple(array), layout, users)

    def variable(self, variable: spirv.GlobalVariableOp) -> Variable:
        return Variable(
            name_of(variable) or "",
            number(variable.attributes.get("location")),
            number(variable.attributes.get("component")),
            variable.built_in,
            self.layouts.of(held_type(variable)),
            tuple(map(entry_name, self.users[variable])),
            number(variable.attributes.get("index")),
        )

    def spec_constant(self, constant: spirv.SpecConstantOp) -> SpecConstant:
        default = constant.default_value
        assert isinstance(default, IntegerAttr | FloatAttr)
        # In a binary, an integer that is not signed is unsigned.
        is_unsigned = isinstance(default.type, IntegerType) and not default.type.signed
        value = default.bits if is_unsigned else default.value
        return SpecConstant(
            name_of(constant) or "",
            number(constant.attributes.get("spec_id")),
            bool(value) if default.type is i1 else value,
            self.layouts.of(default.type),
        )


def _kind(storage: StorageClass, type: Type) -> str | None:
    if isinstance(type, StructType) and Decoration.BufferBlock in dict(type.decorations):
        return "storage_buffer" if storage in _KIND_BY_STORAGE else None
    if storage is not StorageClass.UniformConstant:
        return _KIND_BY_STORAGE.get(storage)
    match type:
        case spirv.SampledImageType(image=spirv.ImageType(dim=Dim.Buffer)):
            return "uniform_texel_buffer"
        case spirv.SampledImageType():
            return "combined_image_sampler"
        case spirv.ImageType(dim=Dim.SubpassData):
            return "input_attachment"
        case spirv.ImageType(sampler_use_info=spirv.ImageSamplerUseInfo.NoSampler):
            return "storage_texel_buffer" if type.dim is Dim.Buffer else "storage_image"
        case spirv.ImageType():
            return "uniform_texel_buffer" if type.dim is Dim.Buffer else "sampled_image"
        case spirv.SamplerType():
            return "sampler"
        case spirv.AccelerationStructureKHRType():
            return "acceleration_structure"
        case TensorArmType():
            return "tensor"
    return "uniform"
