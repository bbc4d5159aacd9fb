"""Attributes, types and places that no op's signature speaks of, and that `verify` refuses."""

import re

import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.ir.core import Block
from spvdialect.ir.types import f32, vector

ABI, BINDING = "#spirv.entry_point_abi<>", "#spirv.interface_var_abi<(0, 2)>"
POINTER = "!spirv.ptr<f32, Workgroup>"
TILE = "!spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>"


def refused(text, message):
    with pytest.raises(spvdialect.Error, match=re.escape(message)):
        spvdialect.parse(text).verify()


def in_module(body):
    return f"spirv.module Logical GLSL450 {{\n{body}\n}}"


def in_function(op, arguments=""):
    return f"func.func @f({arguments}) {{\n{op}\nreturn\n}}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("func.func private @f() attributes {spirv.entry_point_abi = [8, 8]}", "must be a #spirv"),
        (f"func.func private @f() attributes {{spirv.target_env = {ABI}}}", "#spirv.target_env"),
        (f"func.func private @f() attributes {{spirv.entry_point = {ABI}}}", "unsupported"),
        (f"func.func private @f() attributes {{spirv.interface_var_abi = {BINDING}}}", "operation"),
        ('func.func private @f(f32 {spirv.interface_var_abi = "0, 2"})', "must be a #spirv"),
        ("func.func private @f(f32 {spirv.decoration = 19})", "must be a #spirv.decoration"),
        ("func.func private @f(f32 {spirv.decorations})", "must be a dictionary"),
        (f"func.func private @f(f32 {{spirv.entry_point_abi = {ABI}}})", "on an argument"),
        (f"func.func private @f() -> (f32 {{spirv.interface_var_abi = {BINDING}}})", "on a result"),
        (
            "func.func private @f(memref<4xf32> "
            "{spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2), Uniform>})",
            "storage class for the non-scalar",
        ),
        (
            "gpu.module @m { gpu.func @k() attributes {spirv.entry_point_abi} { gpu.return } }",
            "must be a #spirv.entry_point_abi",
        ),
        ("spirv.module Logical GLSL450 attributes {spirv.target_env = 13} {}", "must be a #spirv"),
        ("module attributes {spirv.target_env = 13} {}", "must be a #spirv.target_env"),
        (f"gpu.module @m attributes {{spirv.target = {ABI}}} {{}}", "unsupported"),
        ("arith.constant {spirv.entry_point_abi = 8} 1 : i32", "must be a #spirv"),
    ],
)
def test_dialect_attribute_of_the_wrong_kind_or_in_the_wrong_place(text, message):
    refused(text, message)


def test_dialect_attributes_in_their_places():
    argument = f"f32 {{spirv.interface_var_abi = {BINDING}}}"
    other = f"{POINTER} {{spirv.decoration = #spirv.decoration<Aliased>}}"
    text = f"func.func private @f({argument}, {other}) attributes {{spirv.entry_point_abi = {ABI}}}"
    spvdialect.parse(text).verify()


@pytest.mark.parametrize(
    "op",
    [
        "%m = memref.alloca() : memref<f32>\nmemref.load %m[] {alignment = N} : memref<f32>",
        'spirv.Load "Workgroup" %p ["Aligned", N] : f32',
        'spirv.Store "Workgroup" %p, %x ["Volatile|Aligned", N] : f32',
        'spirv.CopyMemory "Workgroup" %p, "Workgroup" %p ["Aligned", 4], ["Aligned", N] : f32',
        "spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <Aligned>, N"
        f" : {POINTER}, i32 -> {TILE}",
    ],
)
def test_alignment_is_a_power_of_two(op):
    def aligned(number):
        return in_function(op.replace("N", str(number)), f"%p: {POINTER}, %x: f32, %i: i32")

    spvdialect.parse(aligned(16)).verify()
    for number in (0, 12, -4):
        refused(aligned(number), "power of two")


@pytest.mark.parametrize("element", ["bf16", "f8E5M2", "f8E4M3FN"])
def test_narrow_formats_are_moved_and_converted_but_not_computed_with(element):
    def using(op):
        aliases = f"!s = {element}\n!v = vector<2x{element}>\n!m = !spirv.matrix<2 x !v>\n"
        return aliases + in_function(f"spirv.{op}", "%s: !s, %v: !v, %m: !m, %f: f32, %c: i1")

    for op in (
        *("FMul %s, %s : !s", "FNegate %v : !v", "FOrdLessThan %s, %s : !s", "IsNan %v : !v"),
        *("GL.Sqrt %v : !v", "GL.Tanh %s : !s", "CL.fmax %s, %s : !s", "DPdx %s : !s"),
        *("MatrixTimesMatrix %m, %m : !m, !m -> !m", "GL.Determinant %m : !m -> !s"),
        "GroupNonUniformBroadcastFirst <Subgroup> %s : !s",
    ):
        refused(using(op), "operand #0 must be")
    for op in (
        *("FConvert %f : f32 to !s", "ConvertFToS %s : !s to i32", "Bitcast %v : !v to !v"),
        *("Select %c, %s, %s : i1, !s", "VectorShuffle [1 : i32, 2 : i32] %v, %v : !v, !v -> !v"),
    ):
        spvdialect.parse(using(op)).verify()


def image(element="f32", dim="Dim2D", use="NeedSampler", format="Unknown"):
    return f"!spirv.image<{element}, {dim}, NoDepth, NonArrayed, SingleSampled, {use}, {format}>"


@pytest.mark.parametrize(
    ("type", "message"),
    [
        ("!spirv.matrix<3 x vector<1xf16>>", "rows"),
        ("!spirv.matrix<3 x vector<7xf32>>", "rows"),
        ("!spirv.coopmatrix<8x8xi1, Subgroup, MatrixA>", "must be numbers"),
        ("!spirv.sampled_image<!spirv.sampler>", "using image type"),
        (f"!spirv.array<2 x !spirv.sampled_image<!spirv.sampled_image<{image()}>>>", "image type"),
        (f"!spirv.sampled_image<{image(use='NoSampler')}>", "NeedSampler or SamplerUnknown"),
        (image("vector<4xf32>"), "must be numbers"),
        (image("i1"), "must be numbers"),
        (image(dim="SubpassData"), "must be NoSampler"),
        (image(dim="SubpassData", use="NoSampler", format="Rgba8"), "format Unknown"),
    ],
)
def test_type_with_a_bad_parameter(type, message):
    refused(in_module(f"spirv.GlobalVariable @g : !spirv.ptr<{type}, UniformConstant>"), message)
    refused(in_module(f'spirv.func @f(%x: {type}) "None" {{ spirv.Return }}'), message)


@pytest.mark.parametrize(
    "type",
    ["!spirv.sampled_image<i32>", f"!spirv.sampled_image<{image(dim='SubpassData')}>", image("i1")],
)
def test_image_type_with_a_bad_part_is_refused_anywhere(type):
    refused(f"func.func private @f(!spirv.struct<({type})>)", "must")


FUNCTION = 'spirv.func @g() "None" { spirv.Return }'


@pytest.mark.parametrize(
    "op",
    [
        FUNCTION,
        "func.func private @g()",
        "llvm.func @g()",
        "llvm.mlir.global external @g() {addr_space = 0 : i32} : i32",
        "gpu.module @g {}",
        "builtin.module @g {}",
        "%c = arith.constant true\nscf.if %c {\nfunc.func private @g()\n}",
        "spirv.GlobalVariable @g : !spirv.ptr<f32, Private>",
        "spirv.SpecConstant @g = 1 : i32",
    ],
)
def test_module_level_op_inside_a_function(op):
    refused(in_function(op), "must appear in a module-like op's block")


@pytest.mark.parametrize("around", ["OP", 'spirv.func @f() "None" {\nOP\nspirv.Return\n}'])
def test_module_inside_a_module(around):
    refused(in_module(around.replace("OP", in_module(FUNCTION))), "inside another 'spirv.module'")


def test_alignment_is_checked_at_the_assignment():
    (pointer,) = Block([spirv.PointerType(vector(4, f32), spirv.StorageClass.Function)]).arguments
    with pytest.raises(spvdialect.Error, match="power of two"):
        spirv.LoadOp(pointer).alignment = 24


@pytest.mark.parametrize("field", ["binding", "descriptor_set", "location_"])
def test_a_slot_number_is_unsigned(field):
    module = spvdialect.parse(in_module("spirv.GlobalVariable @g : !spirv.ptr<f32, Input>"))
    (variable,) = (op for op in module.walk() if isinstance(op, spirv.GlobalVariableOp))
    setattr(variable, field, 2**32 - 2)
    assert getattr(variable, field) == 2**32 - 2
    with pytest.raises(spvdialect.Error, match="does not fit"):
        setattr(variable, field, -2)
