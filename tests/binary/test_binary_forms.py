"""Constants, decorations, headers and numbers in the forms that other tools insist on."""

import array
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import spvdialect
from support import extremes, oracles

NEEDS = """#spirv.vce<v1.4, [Shader, Linkage, TensorsARM, ReplicatedCompositesEXT],
    [SPV_ARM_tensors, SPV_EXT_replicated_composites]>"""
ROW, GRID, CUBE = (f"!spirv.arm.tensor<{shape}xi32>" for shape in ("3", "2x3", "4x2x3"))
SPEC = "spirv.SpecConstant @n = 5 : i32\n"


def module(body):
    return spvdialect.parse(f"spirv.module Logical GLSL450 requires {NEEDS} {{\n{body}\n}}")


def returning(constant, type):
    return f"""spirv.func @f() -> {type} "None" {{
        %k = spirv.{constant} : {type}
        spirv.ReturnValue %k : {type} }}"""


def checked(body):
    binary = spvdialect.serialize(module(body))
    oracles.validate(binary)
    oracles.assert_round_trips(binary)
    return binary


def replicate(value):
    return f"EXT.ConstantCompositeReplicate [{value}]"


@pytest.mark.parametrize(
    ("constant", "type"),
    [
        (replicate("9 : i32"), ROW),
        (replicate("9 : i32"), CUBE),
        (replicate("9 : i32"), f"!spirv.array<2 x {GRID}>"),
        (replicate("9 : i32"), "!spirv.array<2 x !spirv.array<3 x vector<2xi32>>>"),
        (
            replicate("dense<[1, 2]> : vector<2xi32>"),
            "!spirv.array<2 x !spirv.array<3 x vector<2xi32>>>",
        ),
        (
            replicate("[1 : i32, 2 : i32]"),
            "!spirv.array<4 x !spirv.array<3 x !spirv.array<2 x i32>>>",
        ),
        ("Constant dense<[1, 2, 3]>", ROW),
        ("Constant dense<[[1, 1, 1], [0, 0, 0]]>", GRID),
        ("Constant dense<6>", CUBE),
        ("Constant dense<0>", "!spirv.arm.tensor<100000xi32>"),
    ],
)
def test_a_constant_comes_back_as_mlir_reads_it(constant, type):
    text = str(spvdialect.deserialize(checked(returning(constant, type))))
    assert f"spirv.{constant} : {type}" in text
    oracles.tool("mlir-opt", data=text.encode())


@pytest.mark.parametrize(
    ("body", "instruction"),
    [
        (returning(replicate(f"dense<[1, 2, 3]> : {ROW}"), CUBE), "OpConstantComposite "),
        (returning(replicate("#spirv.undef"), GRID), "OpConstantCompositeReplicateEXT"),
        (returning(replicate("@n"), GRID), "OpSpecConstantCompositeReplicateEXT"),
        (
            returning("Constant [[@n]]", "!spirv.array<1 x !spirv.array<1 x i32>>"),
            "OpSpecConstantComposite ",
        ),
        (
            f"spirv.EXT.SpecConstantCompositeReplicate @t (@n) : {CUBE}",
            "OpSpecConstantCompositeReplicateEXT",
        ),
        (
            f"""spirv.EXT.SpecConstantCompositeReplicate @row (@n) : {ROW}
            spirv.EXT.SpecConstantCompositeReplicate @t (@row) : {GRID}""",
            "OpSpecConstantComposite ",
        ),
    ],
)
def test_a_composite_gets_the_instruction_that_suits_its_parts(body, instruction):
    assert instruction in oracles.disassemble(checked(SPEC + body))


@pytest.mark.parametrize(
    ("type", "message"),
    [
        ("!spirv.struct<(i32, f32)>", "members differ"),
        ("!spirv.arm.tensor<?x?xi32>", "no fixed size"),
        ("!spirv.array<2 x !spirv.arm.tensor<*xi32>>", "no fixed size"),
    ],
)
def test_what_one_value_cannot_fill(type, message):
    with pytest.raises(spvdialect.Error, match=message):
        module(returning(replicate("1 : i32"), type)).verify()


@pytest.mark.parametrize(
    "target",
    [
        "OpConstant %int 11",
        "OpSpecConstant %int 11",
        "OpSpecConstantOp %int Not %one",
        "OpConstantComposite %pair %one %one",
        "OpUndef %int",
        "OpVariable %pointer Private",
    ],
)
def test_the_ids_in_a_decoration_precede_its_target(target):
    binary = oracles.assemble(
        f"""OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450
        OpDecorateId %target UniformId %scope
        %int = OpTypeInt 32 0\n%pair = OpTypeVector %int 2\n%pointer = OpTypePointer Private %int
        %one = OpConstant %int 1\n%scope = OpConstant %int 2\n%target = {target}""",
        "spv1.4",
    )
    oracles.validate(binary)
    oracles.assert_round_trips(binary)


def test_a_decoration_may_name_a_later_symbol():
    buffer = "!spirv.ptr<!spirv.struct<($ [0]), Block>, StorageBuffer>"
    binary = checked(f"""
        spirv.GlobalVariable @data {{counter_buffer = @count}} : {buffer.replace("$", "f32")}
        spirv.GlobalVariable @count : {buffer.replace("$", "i32")}""")
    assert spvdialect.serialize(spvdialect.deserialize(binary)) == binary


@pytest.mark.parametrize(
    "before", ["", "spirv.Branch ^next(%c, %k : i1, i32)\n^next(%d: i1, %j: i32):"]
)
@pytest.mark.parametrize(
    "branch", ["BranchConditional %c, ^arm, ^end", "Switch %k : i32, [default: ^end, 4: ^arm]"]
)
def test_mlir_reads_a_selection_that_starts_its_block(before, branch):
    if before:
        branch = branch.replace("%c", "%d").replace("%k", "%j")
    binary = checked(f"""spirv.func @f(%c: i1, %k: i32) -> i32 "None" {{ {before}
        spirv.mlir.selection {{ spirv.{branch}
        ^arm: spirv.Branch ^end
        ^end: spirv.mlir.merge }}
        spirv.ReturnValue %k : i32 }}""")
    assert b"spirv.mlir.selection" in oracles.tool(
        "mlir-translate", "--deserialize-spirv", data=binary
    )
    assert spvdialect.serialize(spvdialect.deserialize(binary)) == binary


BIG = 2**32 + 1
CACHED = f"#spirv.cache_control_load_intel<cache_level = {BIG}, load_cache_control = Cached>"


def variable(attributes="", type="f32"):
    return f"spirv.GlobalVariable @v {{{attributes}}} : !spirv.ptr<{type}, Private>"


def function(body):
    return f'spirv.func @f(%a: vector<2xi32>, %k: i32) "None" {{ {body}\n spirv.Return }}'


@pytest.mark.parametrize(
    "body",
    [
        variable(f"component = {BIG}"),
        variable("component = -1"),
        variable(f"cache_control_load_intel = [{CACHED}]"),
        variable(type=f"!spirv.array<{BIG} x f32>"),
        variable(type=f"!spirv.array<2 x f32, stride={BIG}>"),
        variable(type=f"!spirv.struct<(f32 [0, MatrixStride={BIG} : i64])>"),
        variable(type=f"!spirv.arm.tensor<{BIG}xf32>"),
        variable(type=f"!spirv.coopmatrix<{BIG}x2xf32, Subgroup, MatrixA>"),
        f"spirv.GlobalVariable @v bind(0, {BIG}) : !spirv.ptr<f32, Private>",
        f"spirv.SpecConstant @s spec_id({BIG}) = 1 : i32",
        function("") + f'spirv.ExecutionMode @f "LocalSize", {BIG}, 1, 1',
        function(f"%x = spirv.CompositeExtract %a[{BIG}] : vector<2xi32>"),
        function(f"""spirv.mlir.selection {{ spirv.Switch %k : i32, [default: ^e, {BIG}: ^e]
            ^e: spirv.mlir.merge }}"""),
        function(f"""spirv.mlir.loop control(MinIterations, {BIG}) {{ spirv.Branch ^h
            ^h: spirv.Branch ^c  ^c: spirv.Branch ^h  ^e: spirv.mlir.merge }}"""),
        f""""spirv.GlobalExtInst"() <{{sym_name = "e", set = "NonSemantic.X", type = none,
            instruction = 1 : i32, words = [#spirv.literal<{BIG}>]}}> : () -> ()""",
    ],
)
def test_a_number_is_never_cut_to_fit_a_word(body):
    with pytest.raises(spvdialect.Error, match=r"32.bit|out of range|ArrayStride must"):
        spvdialect.serialize(module(body))


def test_a_word_may_have_its_top_bit_set():
    binary = spvdialect.serialize(module(variable(f"component = {2**32 - 1}, index = -2 : i32")))
    assert {2**32 - 1, 2**32 - 2} <= set(array.array("I", binary))


@pytest.mark.parametrize("write", [spvdialect.serialize, spvdialect.to_text])
@pytest.mark.parametrize("key", ["relaxed_precision", "component", "value", "debug.name"])
def test_a_value_that_is_no_attribute_is_named(write, key):
    op = module(returning("Constant 4", "i32"))
    (constant,) = (each for each in op.walk() if each.name == "spirv.Constant")
    dict.__setitem__(constant.attributes, key, True)
    with pytest.raises(spvdialect.Error, match=f"'{key}'"):
        write(op)


def test_any_bytes_like_object_is_read():
    binary = spvdialect.serialize(spvdialect.parse(extremes.loops(1)))
    words = np.frombuffer(binary, "<u4")
    forms = [bytearray(binary), memoryview(binary), array.array("I", binary), words]
    forms += [words.astype(">u4"), words.view(np.uint8), np.repeat(words, 2)[::2]]
    assert {str(spvdialect.deserialize(each)) for each in forms} == {
        str(spvdialect.deserialize(binary))
    }


def test_reading_and_writing_keep_no_constant_alive():
    def through_every_form():
        type = "!spirv.array<2 x vector<2xi32>>"
        parts = ", ".join(f"dense<[{n}, 770077]> : vector<2xi32>" for n in (1, 2))
        op = module(variable("component = 770078 : i32") + returning(f"Constant [{parts}]", type))
        op = spvdialect.parse(str(spvdialect.deserialize(spvdialect.serialize(op))))
        op.verify()
        values = [each.attributes.get(key) for each in op.walk() for key in ("value", "component")]
        return [weakref.ref(value) for value in values if value]

    references = through_every_form()
    for _ in range(3):
        gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_threads_read_and_write_at_once():
    def round_trip(depth):
        binary = spvdialect.serialize(spvdialect.parse(extremes.structs(depth)))
        return spvdialect.serialize(spvdialect.parse(str(spvdialect.deserialize(binary))))

    depths = [70, 71, 72] * 3
    with ThreadPoolExecutor(len(depths)) as pool:
        together = list(pool.map(round_trip, depths))
    assert together == list(map(round_trip, depths[:3])) * 3
