"""What the ops on numbers, and the extended instructions, ask of their types."""

import re

import pytest

import spvdialect


def pointer(pointee, storage_class="Function"):
    return f"!spirv.ptr<{pointee}, {storage_class}>"


def matrix(element="f32", shape="8x8", scope="Subgroup", use="MatrixA"):
    return f"!spirv.coopmatrix<{shape}x{element}, {scope}, {use}>"


def struct(members):
    return f"!spirv.struct<({members})>"


def verify(use):
    """`use` is an op's name, its operands' types between semicolons, `->` and its result's type."""
    name, attributes, operands, result = re.fullmatch(r"(\S+) (\{.*\})?(.*) -> (.*)", use).groups()
    types = operands.split("; ")
    arguments = ", ".join(f"%{number}: {type}" for number, type in enumerate(types))
    values = ", ".join(f"%{number}" for number in range(len(types)))
    spvdialect.parse(f"""
        spirv.module Physical64 OpenCL {{
          spirv.func @f({arguments}) "None" {{
            "spirv.{name}"({values}) {attributes or ""} : ({", ".join(types)}) -> {result}
            spirv.Return
          }}
        }}""").verify()


F2, F3, F4, F5, F8 = (f"vector<{length}xf32>" for length in (2, 3, 4, 5, 8))
I2, I4, BYTES, SIGNED_BYTES = "vector<2xi32>", "vector<4xi32>", "vector<4xi8>", "vector<4xsi8>"
BY_ID = "!spirv.vector_id_ext<f32, 4 : i32>"
HALVES, INPUT = pointer("f16"), pointer("f32", "Input")
PACKED = "{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}"
ARRAY, LAID_OUT = "!spirv.array<2 x f32>", "!spirv.array<2 x f32, stride=16>"

REFUSED = {
    "UDiv i32; si32 -> i32": "signless/unsigned",
    "UMod i32; i32 -> si32": "signless/unsigned",
    f"IAddCarry si32; si32 -> {struct('si32, si32')}": "signless/unsigned",
    f"FRem {matrix()}; {matrix()} -> {matrix()}": "operand #0 must be",
    "BitReverse i32 -> si32": "same type",
    "ConvertFToU f32 -> si32": "signless/unsigned",
    "UConvert i16 -> si32": "signless/unsigned",
    f"FConvert {matrix()} -> {matrix('f16', '8x16')}": "requires the same shape",
    f"FConvert {matrix()} -> {matrix('f16', scope='Workgroup')}": "requires the same shape",
    f"FConvert {matrix()} -> {matrix('f16', use='MatrixB')}": "requires the same shape",
    f"Bitcast {pointer('i32')} -> f64": "cannot cast a pointer to 'f64'",
    f"Bitcast vector<2xi64> -> {pointer('i32')}": "cannot cast 'vector<2xi64>' to a pointer",
    f"ConvertPtrToU {pointer('i32')} -> {I2}": "same number of components",
    "DPdx f64 -> f64": "must be Float32",
    f"UDot {SIGNED_BYTES}; {BYTES} -> i32": "the first vector must be signless or unsigned",
    f"SUDot {BYTES}; {SIGNED_BYTES} -> i32": "the second vector must be signless or unsigned",
    f"UDot {BYTES}; {BYTES} -> si32": "the result must be signless or unsigned",
    "SDot i32; i32 -> i32": "requires Packed Vector Format attribute",
    f"SDot {PACKED} {BYTES}; {BYTES} -> i32": "invalid format attribute for vector operands",
    f"SDot {PACKED} i64; i64 -> i32": "(PackedVectorFormat4x8Bit) requires integer vector operands",
    f"SDot {I4}; {I4} -> i16": "(16 bits) for the specified vector operand type (32 bits)",
    f"CompositeConstruct {matrix()}; f32 -> {F2}": "operand type mismatch",
    f"EXT.CompositeConstructReplicate i32 -> {F2}": "every part of",
    f"EXT.CompositeConstructReplicate i32 -> {struct('i32, f32')}": "every part of",
    f"CopyLogical {ARRAY} -> !spirv.array<3 x f32>": "only in layout and decorations",
    f"CopyLogical {struct(ARRAY)} -> {struct(F2)}": "only in layout and decorations",
    f"GL.Cross {F4}; {F4} -> {F4}": "of length 3",
    f"GL.Cross {BY_ID}; {BY_ID} -> {BY_ID}": "of length 3",
    f"GL.Modf f32; {pointer('!spirv.untyped')} -> f32": "must be a typed pointer",
    f"GL.Frexp f32; {pointer('i64')} -> f32": "integers of 32 or 16 bits",
    f"GL.FrexpStruct f32 -> {struct('f32, i1')}": "integers of 32 or 16 bits",
    f"GL.InterpolateAtCentroid {pointer('f32')} -> f32": "interpolates only an Input",
    f"GL.InterpolateAtSample {INPUT}; i64 -> f32": "must be Int32",
    f"CL.cos {F5} -> {F5}": "of length 2/3/4/8/16",
    f"CL.length {F8} -> f32": "up to four",
    "CL.s_max i32; si32 -> i32": "same type",
    "CL.s_mul24 i64; i64 -> i64": "must be Int32",
    "CL.ldexp f32; i64 -> f32": "must be Int32",
    "CL.nan i32 -> f64": "as wide as",
    "CL.select f32; f32; i8 -> f32": "as wide as",
    "CL.u_upsample i16; i16 -> i64": "twice as wide",
    f"CL.shuffle {F3}; {I4} -> {F4}": "of length 2/4/8/16",
    f"CL.shuffle {F2}; {I4} -> {I4}": "same component type",
    f"CL.modf f32; {pointer('f32', 'Private')} -> f32": "Workgroup or Function storage class",
    f"CL.vloadn {{n = 3 : i32}} i64; {pointer('f32')} -> {F4}": "reads 3 components",
    f"CL.vloadn {{n = 4 : i32}} i64; {HALVES} -> {F4}": "point to the component type",
    f"CL.vload_half i32; {HALVES} -> f32": "the offset must be as wide as an address",
    f"CL.vstore_half f32; i64; {pointer('f32')} -> none": "pointer to",
    f"CL.prefetch {HALVES}; i64 -> none": "fetches only from CrossWorkgroup",
    f"CL.printf {pointer('f32', 'UniformConstant')} -> i32": "pointer to 8-bit integer",
}
ACCEPTED = (
    "UDiv i32; ui32 -> ui32",
    f"UDiv {matrix('i32')}; {matrix('i32')} -> {matrix('i32')}",
    "UConvert si16 -> i32",
    f"FConvert {matrix(use='MatrixAcc')} -> {matrix('f16', use='MatrixB')}",
    f"UDot {PACKED} si32; si32 -> i8",
    f"SUDot {SIGNED_BYTES}; {BYTES} -> si32",
    f"EXT.CompositeConstructReplicate {ARRAY} -> {struct(f'{ARRAY}, {ARRAY}')}",
    f"CopyLogical {struct(ARRAY)} -> {struct(f'{LAID_OUT} [0]')}",
    f"GL.Frexp f16; {pointer('i16')} -> f16",
    f"CL.shuffle {F8}; {I2} -> {F2}",
    f"CL.vloadn {{n = 4 : i32}} i64; {pointer('!spirv.untyped', 'UniformConstant')} -> {F4}",
    f"CL.printf {pointer('!spirv.array<4 x i8>', 'CrossWorkgroup')}; f32 -> i32",
)


@pytest.mark.parametrize(("use", "message"), REFUSED.items(), ids=list(REFUSED))
def test_refused(use, message):
    with pytest.raises(spvdialect.Error, match=re.escape(message)):
        verify(use)


@pytest.mark.parametrize("use", ACCEPTED)
def test_accepted(use):
    verify(use)


def test_a_select_has_a_condition_for_each_lane():
    module = spvdialect.parse(f"""
        func.func @f(%c: vector<2xi1>, %x: {F4}) {{
          "arith.select"(%c, %x, %x) : (vector<2xi1>, {F4}, {F4}) -> {F4}
          return
        }}""")
    with pytest.raises(spvdialect.Error, match="same shape as the result, 'vector<4xi1>'"):
        module.verify()
