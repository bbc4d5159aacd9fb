"""What a kernel for OpenCL has in place of what a Vulkan shader has."""

from __future__ import annotations

from spvdialect.dialects import arith, math, spirv
from spvdialect.ir.attributes import TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import FunctionType, element_of, i1, i32, with_element
from spvdialect.passes.shader.storage import ORDERED_MEMORY
from spvdialect.passes.to_spirv.formulas import by_formula, exact
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.conversion import Conversion, Converters, OpConverter
from spvdialect.rewrite.expression import Expression

CONVERTERS = Converters.from_rules("arith-to-opencl", "math-to-opencl")
_Semantics = spirv.MemorySemantics


def _wide_product(high_half: str) -> OpConverter:
    """Not every driver takes the instructions that give two results."""
    return by_formula(
        lambda x, y: (x & y, x.like(0)) if x.is_bool else (x * y, x.apply(high_half, y))
    )


def _sum_and_carry(x: Expression, y: Expression) -> tuple[Expression, Expression]:
    return (x ^ y, x & y) if x.is_bool else (total := x + y, total.unsigned < x)


CONVERTERS.update(
    {
        arith.AddUIExtendedOp: by_formula(_sum_and_carry),
        arith.MulSIExtendedOp: _wide_product("CL.s_mul_hi"),
        arith.MulUIExtendedOp: _wide_product("CL.u_mul_hi"),
        math.SincosOp: by_formula(lambda x: (x.apply("CL.sin"), x.apply("CL.cos"))),
    }
)


def with_opencl_std(converters: Converters) -> Converters:
    """OpenCL's rules are tried before the others, and its formulas replace theirs."""
    return Converters.from_rules(*CONVERTERS.rule_sets) | converters | CONVERTERS


def adapt_to_opencl(module: spirv.ModuleOp, kernels: list[spirv.FuncOp]) -> None:
    """For a module that has been converted with OpenCL's types."""
    Conversion(Converters.from_rules("glsl-to-opencl")).run(module)
    forbids_fusing = False
    for op in module.walk():
        if op.name.startswith("spirv.GL."):
            raise op.error("is of GLSL.std.450, which OpenCL lacks")
        if isinstance(op, spirv.StoreOp) and _is_constant(op.operands[0]):
            raise op.error("writes to a private global, which OpenCL has only for constants")
        forbids_fusing |= op.attributes.pop("no_contraction", None) is not None
        for key, attribute in op.attributes.items():
            if isinstance(attribute, _Semantics):
                op.attributes[key] = _with_global_memory(attribute)
    for kernel in kernels:
        _take_parameters(kernel)
        if forbids_fusing:
            mode = spirv.ExecutionModeOp(kernel.sym_name, spirv.ExecutionMode.ContractionOff, ())
            Builder(module.body.entry, None, kernel).insert(mode)


def _is_constant(pointer: Value) -> bool:
    return getattr(pointer.type, "storage_class", None) is spirv.StorageClass.UniformConstant


def _with_global_memory(semantics: spirv.MemorySemantics) -> spirv.MemorySemantics:
    """An order that names no memory applies to all."""
    if semantics is _Semantics.AcquireRelease:
        semantics |= ORDERED_MEMORY
    if _Semantics.UniformMemory not in semantics:
        return semantics
    others = _Semantics(semantics.value & ~_Semantics.UniformMemory.value)
    return others | _Semantics.CrossWorkgroupMemory


def _take_parameters(kernel: Operation) -> None:
    """Arguments stay parameters, and a boolean takes 32 bits as it does for Vulkan."""
    entry = kernel.regions[0].entry
    b = Builder(entry, entry.first, kernel)
    for position, flag in enumerate(entry.arguments):
        if element_of(flag.type) is i1:
            word = entry.arguments[position] = Value(with_element(flag.type, i32), entry)
            flag.replace_all_uses_with((exact(b, word) != 0).value)
    kernel.attributes["function_type"] = TypeAttr(FunctionType(types_of(entry.arguments), ()))
    kernel.attributes.pop("arg_attrs", None)
