"""`spirv-lower-abi-attrs`: a kernel's arguments become variables, and it an entry point."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import spirv
from spvdialect.hooks.functions import attributes_at
from spvdialect.ir.attributes import IntegerAttr, TypeAttr, number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import NameSupply, symbol_name
from spvdialect.ir.types import (
    FloatType,
    FunctionType,
    IntegerType,
    Type,
    element_of,
    i1,
    i32,
    with_element,
)
from spvdialect.passes.to_spirv.types import LAID_OUT, byte_size, lanes
from spvdialect.rewrite.builder import Builder
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_struct import StructType
from spvdialect.types.spirv_target import InterfaceVarABIAttr

ENTRY_POINT_ABI = "spirv.entry_point_abi"
ARGUMENT_ABI = "spirv.interface_var_abi"
_Storage = spirv.StorageClass


def lower_abi_attrs(root: Operation) -> None:
    for module in list(root.walk(spirv.ModuleOp)):
        ops = module.body.entry.ops
        names = NameSupply({name for op in ops if (name := symbol_name(op))})
        kernels = [op for op in ops if isinstance(op, spirv.FuncOp)]
        kernels = [op for op in kernels if ENTRY_POINT_ABI in op.attributes]
        for kernel in kernels:
            _Arguments(kernel, names).lower()
        variables = UsedVariables(module)
        is_opencl = module.memory_model is spirv.MemoryModel.OpenCL
        model = spirv.ExecutionModel.Kernel if is_opencl else spirv.ExecutionModel.GLCompute
        for kernel in kernels:
            b, name = Builder(module.body.entry, None, kernel), kernel.sym_name
            b.insert(
                spirv.EntryPointOp(model, name, variables.of(name, _Storage.Input, _Storage.Output))
            )
            b.insert(
                spirv.ExecutionModeOp(name, spirv.ExecutionMode.LocalSize, workgroup_size(kernel))
            )
            del kernel.attributes[ENTRY_POINT_ABI]


def workgroup_size(kernel: Operation) -> tuple[int, ...]:
    abi = kernel.attributes[ENTRY_POINT_ABI]
    if not isinstance(abi, spirv.EntryPointABIAttr):
        raise kernel.error(f"needs '{ENTRY_POINT_ABI}' to be a #{ENTRY_POINT_ABI}")
    size = tuple(abi.workgroup_size or ())
    if len(size) > 3 or not all(0 < extent < 1 << 31 for extent in size):
        raise kernel.error(f"needs up to three positive workgroup sizes, but has {[*size]}")
    return (*size, 1, 1, 1)[:3]


class UsedVariables:
    """Which global variables a function uses, by itself or through those that it calls."""

    def __init__(self, module: spirv.ModuleOp) -> None:
        self._storage: dict[str, spirv.StorageClass] = {}
        self._mentions: dict[str, list[str]] = {}
        for op in module.body.entry.ops:
            if isinstance(op, spirv.GlobalVariableOp) and isinstance(op.type, PointerType):
                self._storage[op.sym_name] = op.type.storage_class
            elif isinstance(op, spirv.FuncOp):
                mentions = self._mentions[op.sym_name] = []
                for inner in op.walk():
                    if isinstance(inner, spirv.AddressOfOp):
                        mentions.append(inner.variable)
                    elif isinstance(inner, spirv.FunctionCallOp):
                        mentions.append(inner.callee)

    def of(self, function: str, *storage: spirv.StorageClass) -> list[str]:
        """Those in some storage classes, or in any."""
        reached, seen = [function], {function}
        for name in reached:
            for mention in self._mentions.get(name, ()):
                if mention not in seen:
                    seen.add(mention)
                    reached.append(mention)
        variables = [name for name in reached if name in self._storage]
        return [name for name in variables if not storage or self._storage[name] in storage]


class _Arguments:
    def __init__(self, kernel: spirv.FuncOp, names: NameSupply) -> None:
        if not kernel.body.blocks or kernel.function_type.results:
            raise kernel.error("needs a body and no result to be an entry point")
        self._kernel = kernel
        self._names = names
        self._entry = kernel.body.entry
        self._b = Builder(self._entry, self._entry.first, kernel)

    def lower(self) -> None:
        kernel, pushed = self._kernel, []
        for position, argument in enumerate(self._entry.arguments):
            abi = attributes_at(kernel, "arg_attrs", position).mapping.get(ARGUMENT_ABI)
            if not isinstance(abi, InterfaceVarABIAttr):
                raise kernel.error(f"needs a '{ARGUMENT_ABI}' on argument #{position}")
            type, name = argument.type, f"arg_{position}"
            if isinstance(type, PointerType) and isinstance(type.pointee, StructType):
                argument.replace_all_uses_with(self._variable(name, type, abi))
            elif not isinstance(element_of(type), IntegerType | FloatType):
                raise kernel.error(f"cannot bind argument #{position} of type '{type}'")
            elif abi.storage_class is _Storage.PushConstant:
                pushed.append(argument)
            elif abi.storage_class in LAID_OUT and abi.storage_class:
                self._load(name, [argument], abi.storage_class, abi)
            else:
                raise kernel.error(f"needs a buffer's storage class for argument #{position}")
        if pushed:
            self._load("push_constants", pushed, _Storage.PushConstant, None)
        self._entry.arguments = []
        kernel.attributes["function_type"] = TypeAttr(FunctionType((), ()))
        kernel.attributes.pop("arg_attrs", None)

    def _variable(self, name: str, type: Type, abi: InterfaceVarABIAttr | None) -> Value:
        name = self._names.fresh(f"{self._kernel.sym_name}_{name}")
        variable = Builder.before_op(self._kernel).insert(spirv.GlobalVariableOp(name, type))
        if abi:
            variable.descriptor_set, variable.binding = abi.descriptor_set, abi.binding
        return self._b(spirv.AddressOfOp(name, type))

    def _load(
        self,
        name: str,
        arguments: Sequence[Value],
        storage: spirv.StorageClass,
        abi: InterfaceVarABIAttr | None,
    ) -> None:
        """Reads numbers from one block, where each is aligned to its size."""
        b, members, offsets, end = self._b, [_for_host(a.type) for a in arguments], [], 0
        for member in members:
            alignment = byte_size(element_of(member)) * (4 if lanes(member) == 3 else lanes(member))
            offsets.append(end + -end % alignment)
            end = offsets[-1] + byte_size(member)
        block = StructType(tuple(members), tuple(offsets))
        base = self._variable(name, PointerType(block, storage), abi)
        for position, argument in enumerate(arguments):
            member_index = b(spirv.ConstantOp(IntegerAttr(position, i32)))
            value = b(spirv.LoadOp(b(spirv.AccessChainOp(base, (member_index,)))))
            if value.type is not argument.type:
                value = b(spirv.INotEqualOp(value, b(spirv.ConstantOp(number(0, value.type)))))
            argument.replace_all_uses_with(value)


def _for_host(type: Type) -> Type:
    """A boolean argument takes 32 bits, as in GLSL."""
    return with_element(type, i32) if element_of(type) is i1 else type
