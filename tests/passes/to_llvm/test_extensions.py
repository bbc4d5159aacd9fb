"""Conversions of what extensions add, run on the CPU device against Python's own arithmetic."""

import itertools

import numpy as np
import pytest

import spvdialect
from spvdialect.passes import PassManager
from support.oracles import assemble

SHADER = """
OpCapability Shader
OpCapability Int8
OpCapability Int16
OpCapability Float16
%amd = OpExtInstImport "SPV_AMD_shader_trinary_minmax"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %id BuiltIn GlobalInvocationId
OpDecorate %row ArrayStride 4
OpDecorate %rows ArrayStride 256
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
{decorations}
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%ushort = OpTypeInt 16 0
%float = OpTypeFloat 32
%half = OpTypeFloat 16
%uint3 = OpTypeVector %uint 3
%ushort2 = OpTypeVector %ushort 2
{numbers}
%row = OpTypeArray %uint %64
%rows = OpTypeRuntimeArray %row
%block = OpTypeStruct %rows
%to_block = OpTypePointer StorageBuffer %block
%to_uint = OpTypePointer StorageBuffer %uint
%to_id = OpTypePointer Input %uint3
%buffer = OpVariable %to_block StorageBuffer
%id = OpVariable %to_id Input
%main = OpFunction %void None %signature
%start = OpLabel
%xyz = OpLoad %uint3 %id
%n = OpCompositeExtract %uint %xyz 0
{body}
OpReturn
OpFunctionEnd
"""
WORDS = [0, 1, 0x7F80FF01, 0x7FFFFFFF, 0x80000000, 0x80808080, 0xFFFF8000, 0xFFFFFFFF]


def results(rows, instructions, before="", decorations=""):
    """For each row of %x, %y and %z, the word that each instruction gives."""

    def cell(n):
        return f"%at{n} = OpAccessChain %to_uint %buffer %0 %n %{n}"

    lines = [f"{cell(n)}\n%{name} = OpLoad %uint %at{n}" for n, name in enumerate("xyz")]
    lines += ["%short_x = OpBitcast %ushort2 %x", "%short_y = OpBitcast %ushort2 %y", before]
    for n, instruction in enumerate(instructions, 3):
        lines += [cell(n), f"%r{n} = {instruction}", f"OpStore %at{n} %r{n}"]
    numbers = "\n".join(f"%{n} = OpConstant %uint {n}" for n in range(65))
    text = SHADER.format(numbers=numbers, body="\n".join(lines), decorations=decorations)
    table = np.zeros((len(rows), 64), np.uint32)
    table[:, :3] = rows
    spvdialect.run(assemble(text, "spv1.6"), [table], len(rows))
    return table[:, 3 : 3 + len(instructions)]


def signed(x, width=32):
    return (x + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def dot(x, y, signs, width=8):
    def factors(word, sign):
        fields = [word >> bit & (1 << width) - 1 for bit in range(0, 32, width)]
        return [signed(field, width) if sign == "S" else field for field in fields]

    return sum(a * b for a, b in zip(factors(x, signs[0]), factors(y, signs[-1])))


def to_signed(x):
    return sorted([-(2**31), x, 2**31 - 1])[1]


PACKED = "PackedVectorFormat4x8Bit"
INTEGER_FUNCTIONS = {
    f"OpSDot %uint %x %y {PACKED}": lambda x, y, z: dot(x, y, "S"),
    f"OpUDot %uint %x %y {PACKED}": lambda x, y, z: dot(x, y, "U"),
    f"OpSUDot %uint %x %y {PACKED}": lambda x, y, z: dot(x, y, "SU"),
    "OpSUDot %uint %short_x %short_y": lambda x, y, z: dot(x, y, "SU", 16),
    f"OpSDotAccSat %uint %x %y %z {PACKED}": lambda x, y, z: to_signed(dot(x, y, "S") + signed(z)),
    f"OpUDotAccSat %uint %x %y %z {PACKED}": lambda x, y, z: min(dot(x, y, "U") + z, 2**32 - 1),
    "OpUCountLeadingZerosINTEL %uint %x": lambda x, y, z: 32 - x.bit_length(),
    "OpUCountTrailingZerosINTEL %uint %x": lambda x, y, z: (x & -x).bit_length() - 1 if x else 32,
    "OpAbsISubINTEL %uint %x %y": lambda x, y, z: abs(signed(x) - signed(y)),
    "OpAbsUSubINTEL %uint %x %y": lambda x, y, z: abs(x - y),
    "OpIAddSatINTEL %uint %x %y": lambda x, y, z: to_signed(signed(x) + signed(y)),
    "OpUAddSatINTEL %uint %x %y": lambda x, y, z: min(x + y, 2**32 - 1),
    "OpISubSatINTEL %uint %x %y": lambda x, y, z: to_signed(signed(x) - signed(y)),
    "OpUSubSatINTEL %uint %x %y": lambda x, y, z: max(x - y, 0),
    "OpIAverageINTEL %uint %x %y": lambda x, y, z: signed(x) + signed(y) >> 1,
    "OpUAverageINTEL %uint %x %y": lambda x, y, z: x + y >> 1,
    "OpIAverageRoundedINTEL %uint %x %y": lambda x, y, z: signed(x) + signed(y) + 1 >> 1,
    "OpUAverageRoundedINTEL %uint %x %y": lambda x, y, z: x + y + 1 >> 1,
    "OpIMul32x16INTEL %uint %x %y": lambda x, y, z: x * signed(y, 16),
    "OpUMul32x16INTEL %uint %x %y": lambda x, y, z: x * (y & 0xFFFF),
    "OpExtInst %uint %amd UMin3AMD %x %y %z": min,
    "OpExtInst %uint %amd SMax3AMD %x %y %z": lambda *xyz: max(map(signed, xyz)),
    "OpExtInst %uint %amd UMid3AMD %x %7 %z": lambda x, y, z: sorted([x, 7, z])[1],
    "OpExtInst %uint %amd SMid3AMD %x %y %z": lambda *xyz: sorted(map(signed, xyz))[1],
}


def test_integer_functions():
    rows = list(itertools.product(WORDS, repeat=3))
    for column, (name, function) in zip(
        results(rows, INTEGER_FUNCTIONS).T, INTEGER_FUNCTIONS.items()
    ):
        assert column.tolist() == [function(*row) % 2**32 for row in rows], name


def test_a_float_is_narrowed_in_each_direction():
    sizes = np.float32([0, 1, 1.0004, 1.0008, 1e-9, 65519, 1e9, np.inf])
    given, modes = np.concatenate([sizes, -sizes]), ("RTZ", "RTP", "RTN")
    steps = [f"%{m} = OpFConvert %half %real\n%wide{m} = OpFConvert %float %{m}" for m in modes]
    got = results(
        np.tile(given.view(np.uint32)[:, None], 3),
        [f"OpBitcast %uint %wide{mode}" for mode in modes],
        "\n".join(["%real = OpBitcast %float %x", *steps]),
        "\n".join(f"OpDecorate %{mode} FPRoundingMode {mode}" for mode in modes),
    )
    halves = np.arange(0x7C01, dtype=np.uint16).view(np.float16).astype(np.float32)
    halves = np.concatenate([-halves[::-1], halves])
    up, down = halves[halves.searchsorted(given)], halves[halves.searchsorted(given, "right") - 1]
    assert np.array_equal(got.view(np.float32).T, [np.where(given < 0, up, down), up, down])


def test_another_set_of_instructions_is_refused():
    text = SHADER.replace("SPV_AMD_shader_trinary_minmax", "SPV_AMD_gcn_shader").format(
        numbers="%64 = OpConstant %uint 64",
        body="%t = OpExtInst %uint %amd TimeAMD",
        decorations="",
    )
    module = spvdialect.deserialize(assemble(text, "spv1.6"))
    with pytest.raises(spvdialect.Error, match=r"'spirv\.ExtInst' op has no conversion"):
        PassManager("convert-spirv-to-llvm").run(module)
