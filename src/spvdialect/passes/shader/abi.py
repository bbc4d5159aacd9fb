"""`spirv-lower-abi-attrs`: a kernel's arguments become variables, and it an entry point."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis.calls import ShaderCalls
from spvdialect.analysis.requirements import interface_of
from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, DictionaryAttr, IntegerAttr, TypeAttr, number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import attributes_at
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
from spvdialect.passes.shader.explicit_layout import Placed, Placer, lay_out
from spvdialect.passes.shader.storage import LAID_OUT, ORDERED_MEMORY
from spvdialect.rewrite.builder import Builder
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_struct import StructType
from spvdialect.types.spirv_target import InterfaceVarABIAttr

ENTRY_POINT_ABI = "spirv.entry_point_abi"
ARGUMENT_ABI = "spirv.interface_var_abi"
_Storage = spirv.StorageClass
_WITHOUT_DESCRIPTOR = (_Storage.PushConstant, _Storage.Workgroup, _Storage.Private)


def lower_abi_attrs(root: Operation) -> None:
    """Turns kernels' arguments into variables, and declares entry points."""
    for module in list(root.walk(spirv.ModuleOp)):
        ops = module.body.entry.ops
        names = NameSupply({name for op in ops if (name := symbol_name(op))})
        kernels = [op for op in ops if isinstance(op, spirv.FuncOp)]
        kernels = [op for op in kernels if ENTRY_POINT_ABI in op.attributes]
        is_opencl = module.memory_model is spirv.MemoryModel.OpenCL
        if kernels and not is_opencl:
            _name_ordered_memory(module)
        if any(map(_lacks_layout, kernels)):
            lay_out(module)
        for kernel in kernels:
            if not is_opencl or "arg_attrs" in kernel.attributes:
                _Arguments(kernel, names).lower()
        for graph in ops:
            if isinstance(graph, spirv.ARMGraphOp) and graph.entry_point:
                _lower_graph(graph, names)
        calls, version = (
            ShaderCalls(module),
            module.vce_triple.version if module.vce_triple else (1, 0),
        )
        model = spirv.ExecutionModel.Kernel if is_opencl else spirv.ExecutionModel.GLCompute
        for kernel in kernels:
            b, name = Builder(module.body.entry, None, kernel), kernel.sym_name
            entry = b.insert(spirv.EntryPointOp(model, name, []))
            entry.interface = interface_of(entry, version, calls)
            size = workgroup_size(kernel)
            if not is_opencl or getattr(kernel.attributes[ENTRY_POINT_ABI], "workgroup_size", None):
                b.insert(spirv.ExecutionModeOp(name, spirv.ExecutionMode.LocalSize, size))
            del kernel.attributes[ENTRY_POINT_ABI]


def _name_ordered_memory(module: spirv.ModuleOp) -> None:
    """MLIR's atomics have an order and no memory for it to apply to, which Vulkan forbids."""
    bare = spirv.MemorySemantics.AcquireRelease
    for op in module.walk():
        if op.attributes.get("semantics") is bare:
            op.attributes["semantics"] = bare | ORDERED_MEMORY


def _lacks_layout(kernel: spirv.FuncOp) -> bool:
    try:
        return Placer().convert(kernel.function_type) is not kernel.function_type
    except Mismatch as mismatch:
        raise kernel.error(str(mismatch)) from None


def _lower_graph(graph: spirv.ARMGraphOp, names: NameSupply) -> None:
    """A graph keeps its arguments and results, and its entry point lists a variable for each."""
    type, b, interface = graph.function_type, Builder.before_op(graph), []
    sides = (("arg", "argument", type.inputs), ("res", "result", type.results))
    notes = {
        side: [dict(attributes_at(graph, f"{side}_attrs", n).mapping) for n in range(len(types))]
        for side, _, types in sides
    }
    if not any(ARGUMENT_ABI in note for side in notes.values() for note in side):
        return
    for side, noun, types in sides:
        for position, (tensor, note) in enumerate(zip(types, notes[side])):
            abi = note.pop(ARGUMENT_ABI, None)
            if not isinstance(abi, InterfaceVarABIAttr):
                raise graph.error(f"needs a '{ARGUMENT_ABI}' on {noun} #{position}")
            pointer = PointerType(tensor, abi.storage_class or _Storage.UniformConstant)
            interface.append(names.fresh(f"{graph.sym_name}_{side}_{position}"))
            b.insert(_bound(interface[-1], pointer, abi))
        graph.attributes.pop(f"{side}_attrs", None)
        if any(notes[side]):
            graph.attributes[f"{side}_attrs"] = ArrayAttr(
                tuple(map(DictionaryAttr.of, notes[side]))
            )
    b.insert(spirv.ARMGraphEntryPointOp(graph.sym_name, interface))


def _bound(name: str, type: PointerType, abi: InterfaceVarABIAttr | None) -> Operation:
    variable = spirv.GlobalVariableOp(name, type)
    if abi and type.storage_class not in _WITHOUT_DESCRIPTOR:
        variable.descriptor_set, variable.binding = abi.descriptor_set, abi.binding
    return variable


def workgroup_size(kernel: Operation) -> tuple[int, ...]:
    abi = kernel.attributes[ENTRY_POINT_ABI]
    if not isinstance(abi, spirv.EntryPointABIAttr):
        raise kernel.error(f"needs '{ENTRY_POINT_ABI}' to be a #{ENTRY_POINT_ABI}")
    size = tuple(abi.workgroup_size or ())
    if len(size) > 3 or not all(0 < extent < 1 << 31 for extent in size):
        raise kernel.error(f"needs up to three positive workgroup sizes, but has {[*size]}")
    return (*size, 1, 1, 1)[:3]


class _Arguments:
    def __init__(self, kernel: spirv.FuncOp, names: NameSupply) -> None:
        if not kernel.body.blocks or kernel.function_type.results:
            raise kernel.error("needs a body and no result to be an entry point")
        self._kernel = kernel
        self._names = names
        self._entry = kernel.body.entry
        self._b = Builder(self._entry, self._entry.first, kernel)

    def lower(self) -> None:
        kernel, pushed, arguments = self._kernel, [], self._entry.arguments
        places = [
            attributes_at(kernel, "arg_attrs", position).mapping.get(ARGUMENT_ABI)
            for position in range(len(arguments))
        ]
        sharing: dict[InterfaceVarABIAttr, list[Value]] = {}
        for position, (argument, abi) in enumerate(zip(arguments, places)):
            if not isinstance(abi, InterfaceVarABIAttr):
                raise kernel.error(f"needs a '{ARGUMENT_ABI}' on argument #{position}")
            type, name = argument.type, f"arg_{position}"
            if isinstance(type, PointerType) and _can_be_bound(type):
                argument.replace_all_uses_with(self._variable(name, type, abi))
            elif not isinstance(element_of(type), IntegerType | FloatType):
                raise kernel.error(f"cannot bind argument #{position} of type '{type}'")
            elif abi.storage_class is _Storage.PushConstant:
                pushed.append(argument)
            elif abi.storage_class in LAID_OUT and abi.storage_class:
                sharing.setdefault(abi, []).append(argument)
                if abi not in places[position + 1 :]:  # numbers of one binding share a block
                    self._load(name, sharing.pop(abi), abi.storage_class, abi)
            else:
                raise kernel.error(f"needs a buffer's storage class for argument #{position}")
        if sharing:
            raise kernel.error("has a number and a buffer at the same binding")
        if pushed:
            self._load("push_constants", pushed, _Storage.PushConstant, None)
        self._entry.arguments = []
        kernel.attributes["function_type"] = TypeAttr(FunctionType((), ()))
        kernel.attributes.pop("arg_attrs", None)

    def _variable(self, name: str, type: PointerType, abi: InterfaceVarABIAttr | None) -> Value:
        name = self._names.fresh(f"{self._kernel.sym_name}_{name}")
        Builder.before_op(self._kernel).insert(_bound(name, type, abi))
        return self._b(spirv.AddressOfOp(name, type))

    def _load(
        self,
        name: str,
        arguments: Sequence[Value],
        storage: spirv.StorageClass,
        abi: InterfaceVarABIAttr | None,
    ) -> None:
        """Reads numbers from one block, where each is aligned to its size."""
        b, block = self._b, _block_of([each.type for each in arguments], storage).type
        base = self._variable(name, PointerType(block, storage), abi)
        for position, argument in enumerate(arguments):
            member_index = b(spirv.ConstantOp(IntegerAttr(position, i32)))
            value = b(spirv.LoadOp(b(spirv.AccessChainOp(base, (member_index,)))))
            if value.type is not argument.type:
                value = b(spirv.INotEqualOp(value, b(spirv.ConstantOp(number(0, value.type)))))
            argument.replace_all_uses_with(value)


def _block_of(numbers: Sequence[Type], storage: spirv.StorageClass) -> Placed:
    return Placer().place(StructType(tuple(map(_for_host, numbers))), storage)


def block_bytes(types: Sequence[Type]) -> int:
    """What the numbers among these take as push constants."""
    numbers = [each for each in types if isinstance(element_of(each), IntegerType | FloatType)]
    return (_block_of(numbers, _Storage.PushConstant).size or 0) if numbers else 0


def _can_be_bound(pointer: PointerType) -> bool:
    """A buffer's struct, or an image, a sampler or the like."""
    if pointer.storage_class in (_Storage.Function, _Storage.PhysicalStorageBuffer):
        return False
    is_handle = pointer.storage_class is _Storage.UniformConstant
    return is_handle or isinstance(pointer.pointee, StructType)


def _for_host(type: Type) -> Type:
    """A boolean argument takes 32 bits, as in GLSL."""
    return with_element(type, i32) if element_of(type) is i1 else type
