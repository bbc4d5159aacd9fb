"""Every `computes` against lavapipe or mlir-runner. SPVDIALECT_SEEDS adds random rows."""

import pytest

import spvdialect
from spvdialect.ir.types import FloatType, bf16, f16, f32, index
from spvdialect.meaning import evaluate, is_speculatable
from support.computes import edges, lavapipe, mlir
from support.computes.uses import computing_ops, uses_of

ORACLES = {"lavapipe": lavapipe, "mlir": mlir}

# How many floats apart an oracle may be: by Vulkan's limits, or the C library's.
ULPS = {
    "spirv.FDiv": 2,
    "spirv.GL.Sqrt": 2,
    **dict.fromkeys([*mlir.IN_THE_C_LIBRARY, "math.sincos"], 2),
    **{
        name.replace("math.", "llvm.intr.").replace("powf", "pow"): 2
        for name in mlir.IN_THE_C_LIBRARY
    },
}


def agree(use, ours, theirs):
    return all(
        a == b or (isinstance(type, FloatType) and abs(a - b) <= ULPS.get(use.name, 0))
        for a, b, type in zip(ours, theirs, use.output_lanes, strict=True)
    )


def shown(lanes, types):
    return [
        edges.as_float(bits, type) if isinstance(type, FloatType) else hex(bits)
        for bits, type in zip(lanes, types)
    ]


@pytest.mark.parametrize("oracle", ORACLES.values(), ids=ORACLES)
@pytest.mark.long
def test_an_oracle_agrees_wherever_we_give_a_value(oracle):
    every = (use for op_class in computing_ops() for use in uses_of(op_class))
    uses, wrong = [use for use in every if oracle.covers(use) and use.cases], {}
    for use, answers in zip(uses, oracle.run(uses), strict=True):
        for (_, lanes, ours), theirs in zip(use.cases, answers, strict=True):
            if not agree(use, ours, theirs):
                given = shown(lanes, [type for type, _, _ in use.input_lanes])
                ours, theirs = (shown(each, use.output_lanes) for each in (ours, theirs))
                wrong[use] = f"{use} of {given} is {theirs}, not {ours}"
    assert not wrong, "\n".join(wrong.values())


def test_lavapipe_comes_close_to_the_approximations():
    """On numbers of moderate size, for which Vulkan states a precision."""

    def floats(lanes):
        return [edges.as_float(bits, f32) for bits in lanes]

    kinds = computing_ops(approximate=True)
    uses = [use for kind in kinds for use in uses_of(kind) if use.elements == {f32}]
    judged = set()
    for use, answers in zip(uses, lavapipe.run(uses), strict=True):
        for (_, lanes, ours), theirs in zip(use.cases, answers, strict=True):
            if all(each == 0 or 1e-2 < abs(each) < 50 for each in floats(lanes)):
                close = pytest.approx(floats(theirs), rel=2e-3, abs=2e-3)
                assert floats(ours) == close, (use, floats(lanes))
                judged.add(use.name)
    assert judged == {kind.name for kind in kinds}


def test_each_op_is_judged_at_each_width_and_on_a_vector():
    """But for halves and indices, which some oracles lack."""
    missing = []
    for op_class in computing_ops():
        uses = uses_of(op_class)
        judged = [use for use in uses if any(o.covers(use) for o in ORACLES.values()) and use.cases]
        widths = {use.input_lanes[0][0] for use in uses} - {f16, bf16, index}
        untried = widths - {use.input_lanes[0][0] for use in judged}
        needs_vector = not op_class.name.startswith("index.")
        if untried or not judged or (needs_vector and all(use.is_scalar for use in judged)):
            missing.append((op_class.name, untried))
    assert not missing


def op_on(name, operands, result):
    """`operands` are constants, such as `1 : i32`, with semicolons between."""
    constants = operands.split("; ")
    types = ", ".join(each.rpartition(" : ")[2] for each in constants)
    lines = [f"%{number} = arith.constant {each}" for number, each in enumerate(constants)]
    values = ", ".join(f"%{number}" for number in range(len(constants)))
    lines.append(f'%result = "{name}"({values}) : ({types}) -> {result}')
    module = spvdialect.parse("\n".join(lines))
    return module.body.entry.last


NAN, INF, LEAST = "0x7FC00000 : f32", "0x7F800000 : f32", "-2147483648 : i32"
DIVISIONS = "arith.divui arith.remui arith.ceildivui spirv.UDiv spirv.UMod"
SIGNED_DIVISIONS = (
    "arith.divsi arith.remsi arith.ceildivsi arith.floordivsi spirv.SDiv spirv.SRem spirv.SMod"
)
SHIFTS = "arith.shli arith.shrsi arith.shrui spirv.ShiftLeftLogical"
SHIFTS += " spirv.ShiftRightLogical spirv.ShiftRightArithmetic"
TO_UNSIGNED, TO_SIGNED = "arith.fptoui spirv.ConvertFToU", "arith.fptosi spirv.ConvertFToS"

WITHOUT_A_VALUE = [
    (f"{DIVISIONS} {SIGNED_DIVISIONS}", "7 : i32; 0 : i32", "i32"),
    (DIVISIONS, "dense<7> : vector<2xi8>; dense<[1, 0]> : vector<2xi8>", "vector<2xi8>"),
    (SIGNED_DIVISIONS, f"{LEAST}; -1 : i32", "i32"),
    (SHIFTS, "1 : i16; 16 : i16", "i16"),
    (SHIFTS, "1 : i16; -1 : i16", "i16"),
    ("arith.shli", "1 : index; 32 : index", "index"),
    ("spirv.BitFieldSExtract spirv.BitFieldUExtract", "1 : i32; 30 : i32; 3 : i32", "i32"),
    ("spirv.BitFieldInsert", "1 : i32; 1 : i32; 33 : i32; 0 : i32", "i32"),
    *((f"{TO_UNSIGNED} {TO_SIGNED}", each, "i8") for each in (NAN, INF, "256.0 : f32")),
    (TO_UNSIGNED, "-1.0 : f32", "i8"),
    (TO_SIGNED, "128.0 : f32", "i8"),
    ("spirv.FDiv spirv.FRem spirv.FMod", "1.0 : f32; 0.0 : f32", "f32"),
    ("spirv.FRem spirv.FMod", "1.0 : f32; 0.1 : f32", "f32"),
    ("spirv.FSub arith.subf", f"{INF}; {INF}", "f32"),
    ("spirv.GL.FMin spirv.GL.FMax spirv.CL.fmin_common", f"1.0 : f32; {NAN}", "f32"),
    ("spirv.GL.NMin spirv.CL.fmax arith.minnumf", "0.0 : f32; -0.0 : f32", "f32"),
    ("spirv.GL.FClamp spirv.GL.NClamp spirv.CL.fclamp", "0.0 : f32; 2.0 : f32; 1.0 : f32", "f32"),
    ("spirv.GL.SClamp spirv.GL.UClamp spirv.CL.s_clamp", "0 : i32; 2 : i32; 1 : i32", "i32"),
    ("spirv.GL.Round", "2.5 : f32", "f32"),
    ("spirv.GL.Sqrt", "-1.0 : f32", "f32"),
    ("spirv.GL.Sin spirv.GL.Exp spirv.CL.log spirv.QuantizeToF16", "0.1 : f32", "f32"),
    ("spirv.GL.Ldexp", "1.0 : f32; 128 : i32", "f32"),
    ("spirv.GL.Ldexp", "1.0 : f32; -127 : i32", "f32"),
    ("spirv.GL.FrexpStruct", INF, "!spirv.struct<(f32, i32)>"),
    ("spirv.GL.PackHalf2x16", "dense<[1.0, 0.1]> : vector<2xf32>", "i32"),
    ("spirv.GL.PackUnorm4x8", "dense<0.5> : vector<4xf32>", "i32"),
    ("spirv.GL.PackDouble2x32", "dense<[0, 0x7FF00000]> : vector<2xi32>", "f64"),
    ("spirv.CL.ilogb", "0.0 : f32", "i32"),
    ("spirv.CL.s_mul24 spirv.CL.u_mul24", "0x1000000 : i32; 1 : i32", "i32"),
    ("spirv.SDotAccSat", "dense<100> : vector<4xi8>; dense<1> : vector<4xi8>; 0 : i8", "i8"),
    ("spirv.VectorExtractDynamic", "dense<[1, 2]> : vector<2xi32>; 2 : i32", "i32"),
    ("math.ipowi", "0 : i32; -1 : i32", "i32"),
]


@pytest.mark.parametrize(("names", "operands", "result"), WITHOUT_A_VALUE)
def test_what_is_undefined_or_up_to_the_device_is_not_folded(names, operands, result):
    for name in names.split():
        op = op_on(name, operands, result)
        op.verify_self()
        assert evaluate(op) is None and op.fold() is None, name


@pytest.mark.parametrize(
    ("name", "operands", "result", "is_safe"),
    [
        ("spirv.UDiv", "7 : i32; 0 : i32", "i32", False),
        ("spirv.SMod", "7 : i32; 2 : i32", "i32", True),
        ("spirv.FRem", "7.0 : f32; 0.0 : f32", "f32", True),
        ("spirv.GL.Sqrt", "-1.0 : f32", "f32", True),
        ("spirv.VectorExtractDynamic", "dense<1> : vector<2xi32>; 2 : i32", "i32", False),
    ],
)
def test_only_undefined_behaviour_keeps_an_op_from_running_early(name, operands, result, is_safe):
    assert is_speculatable(op_on(name, operands, result)) == is_safe
