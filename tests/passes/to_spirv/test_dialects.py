"""The dialects that kernels are written in, against mlir-opt."""

from pathlib import Path

import pytest

import spvdialect
from spvdialect.dialects import math
from support import kernels, oracles, random_kernels

SYNTAX = Path(__file__).with_name("dialects.mlir").read_text()


def mlir_opt(text, *flags):
    return oracles.tool("mlir-opt", *flags, data=text.encode()).decode().strip()


def ours(text, **options):
    op = spvdialect.parse(text)
    op.verify()
    return spvdialect.to_text(op, **options).strip()


def test_custom_syntax_is_mlirs():
    assert ours(SYNTAX) == mlir_opt(SYNTAX)


def every_float_function():
    unary = [getattr(math, name) for name in math.__all__ if name.endswith("Op")]
    unary = [op for op in unary if "fastmath" in op.signature.properties]
    lines = [
        f"%r{n} = {op.name} {', '.join(['%x'] * len(op.signature.operands))} : f32"
        for n, op in enumerate(unary)
        if op not in (math.ClampFOp, math.FPowIOp, math.SincosOp)
    ]
    return kernels.kernel("%x: f32", "\n".join(lines))


@pytest.mark.parametrize(
    "text", [SYNTAX, every_float_function(), random_kernels.kernel(1).text], ids=range(3)
)
def test_each_reads_what_the_other_prints(text):
    generic = mlir_opt(text, "--mlir-print-op-generic")
    assert ours(text, generic=True) == generic
    assert mlir_opt(ours(generic), "--mlir-print-op-generic") == generic


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%0 = arith.addi %f, %f : f32", "signless-integer-like"),
        ("%0 = arith.extsi %i : i32 to i16", "wider"),
        ("%0 = arith.truncf %f : f32 to f32", "shorter"),
        ("%0 = arith.bitcast %f : f32 to i64", "as wide"),
        ("%0 = arith.index_cast %i : i32 to i64", "index"),
        ("%0 = arith.sitofp %i : i32 to vector<2xf32>", "same shape"),
        ("%0 = arith.constant 1 : si32", "must be signless"),
        ("%0 = memref.load %m[%c0] : memref<2x2xf32>", "expected 2 but got 1"),
        ("memref.store %f, %m[] : memref<2x2xf32>", "expected 2 but got 0"),
        ("%0 = memref.alloca() : memref<?xf32>", "dynamic dimension count"),
        (
            "%0 = memref.atomic_rmw addi %f, %m[%c0, %c0] : (f32, memref<2x2xf32>) -> f32",
            "expects an integer type",
        ),
        ("%0 = scf.if %b -> i32 { scf.yield %i : i32 }", "must have an else block"),
        ("scf.if %b { scf.yield %i : i32 }", "1 values yielded"),
        (
            "%0 = scf.for %n = %c0 to %c1 step %c1 iter_args(%a = %i) -> i32 {scf.yield %f : f32}",
            "'f32' for #0 of the yielded values",
        ),
        ("scf.for %n = %f to %f step %f : f32 {}", "signless integer or index"),
        ("scf.while : () -> () { scf.yield } do { scf.yield }", "terminate with 'scf.condition'"),
        (
            "scf.index_switch %c0 case 1 {scf.yield} case 1 {scf.yield} default {}",
            "duplicate case value: 1",
        ),
    ],
)
def test_both_refuse(body, message):
    text = kernels.kernel("%b: i1, %i: i32, %f: f32, %m: memref<2x2xf32>", body)
    with pytest.raises(spvdialect.Error, match=message):
        ours(text)
    oracles.require("mlir-opt")
    with pytest.raises(pytest.fail.Exception, match="error"):
        mlir_opt(text)
