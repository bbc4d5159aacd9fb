"""Programs in linalg, each with what NumPy makes of its arguments.

A memref is declared as `a:mk:f32`, with a letter or a digit for each dimension. In a body, `$a` is
the type of `%a`, `%m` is the size `m`, and `{loops = N}` tells a transform script an op's rank.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view as windows


class Program(NamedTuple):
    arguments: str
    body: str
    expect: Callable
    """From the arguments, what the last of them hold afterwards."""
    temporaries: str = ""


def generic(spec, operands, body, outputs=1):
    """`spec` is as for einsum, and may have a digit as an index.

    In `body`, `%_a` is an element of `%a`, and `%r` is yielded unless something else is.
    """
    maps = re.split(",|->", spec)
    kept = re.findall("[a-z]", maps[-1])
    loops = list(dict.fromkeys([*kept, *re.findall("[a-z]", spec)]))
    affine = [f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in maps]
    kinds = ['"parallel"' if loop in kept else '"reduction"' for loop in loops]
    names = operands.split()
    ins = _operands("ins", names[:-outputs]) if names[:-outputs] else ""
    arguments = ", ".join(f"%_{name}: ${name}.element" for name in names)
    if "linalg.yield" not in body:
        body += f"\nlinalg.yield %r : ${names[-1]}.element"
    return f"""
linalg.generic {{indexing_maps = [{", ".join(affine)}], iterator_types = [{", ".join(kinds)}]}}
    {ins} {_operands("outs", names[-outputs:])} attrs = {{loops = {len(loops)}}} {{
  ^bb0({arguments}):
  {body}
}}"""


def named(op, loops, operands, attributes=""):
    *ins, out = operands.split()
    notes = ", ".join(filter(None, [f"loops = {loops}", attributes]))
    return f"\nlinalg.{op} {{{notes}}} {_operands('ins', ins)} {_operands('outs', [out])}"


def fill(name, loops, value):
    return f"""
%{name}_start = arith.constant {value} : ${name}.element
linalg.fill {{loops = {loops}}} ins(%{name}_start : ${name}.element) outs(%{name} : ${name})"""


def _operands(keyword, names):
    values, types = (", ".join(sign + name for name in names) for sign in "%$")
    return f"{keyword}({values} : {types})"


def _folded(spec, operands, op, type):
    first, second = operands.split()
    body = f"%r = arith.{op} %_{first}, %_{second} : {type}"
    return generic(spec, operands, body)


def _softmax(a):
    powers = np.exp(a - a.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


def _argmax(type, lowest, compare):
    body = f"""%j = linalg.index 1 : index
  %here = arith.index_cast %j : index to i32
  %wins = arith.{compare}, %_a, %_best : {type}
  %value = arith.select %wins, %_a, %_best : {type}
  %place = arith.select %wins, %here, %_at : i32
  linalg.yield %value, %place : {type}, i32"""
    return Program(
        f"a:mn:{type} best:m:{type} at:m:i32",
        fill("best", 1, lowest) + fill("at", 1, 0) + generic("ij->i,i", "a best at", body, 2),
        lambda a, *_: [a.max(1), a.argmax(1)],
    )


def _matmul(type, wide):
    return Program(
        f"a:mk:{type} b:kn:{type} out:mn:{wide}",
        named("matmul", 3, "a b out"),
        lambda a, b, out: [out + a.astype(out.dtype) @ b.astype(out.dtype)],
    )


_STEPS = "strides = dense<{}> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>"
_COLUMN = "memref<$a.0xi32, strided<[$a.1], offset: ?>>"

PROGRAMS = {
    "add": Program(
        "a:mn:f32 b:mn:f32 out:mn:f32", named("add", 2, "a b out"), lambda a, b, _: [a + b]
    ),
    "add_f64": Program(
        "a:m:f64 b:m:f64 out:m:f64", named("add", 1, "a b out"), lambda a, b, _: [a + b]
    ),
    "mul_f16": Program(
        "a:mn:f16 b:mn:f16 out:mn:f16", named("mul", 2, "a b out"), lambda a, b, _: [a * b]
    ),
    "sub_i64_4d": Program(
        "a:m2n3:i64 b:m2n3:i64 out:m2n3:i64", named("sub", 4, "a b out"), lambda a, b, _: [a - b]
    ),
    "saxpy": Program(
        "s=f32 x:m:f32 y:m:f32",
        generic("i->i", "x y", "%p = arith.mulf %s, %_x : f32\n%r = arith.addf %p, %_y : f32"),
        lambda s, x, y: [s * x + y],
    ),
    "activation": Program(
        "a:mn:f32 out:mn:f32",
        generic(
            "ij->ij",
            "a out",
            """%zero = arith.constant 0.0 : f32
  %t = math.tanh %_a : f32
  %p = arith.maximumf %_a, %zero : f32
  %q = math.sqrt %p : f32
  %r = arith.addf %t, %q : f32""",
        ),
        lambda a, _: [np.tanh(a) + np.sqrt(np.maximum(a, 0))],
    ),
    "floor_division": Program(
        "a:mn:i16 out:mn:i16",
        generic(
            "ij->ij",
            "a out",
            """%seven = arith.constant 7 : i16
  %r = arith.floordivsi %_a, %seven : i16""",
        ),
        lambda a, _: [a // 7],
    ),
    "compare": Program(
        "a:mn:f32 b:mn:f32 out:mn:i1",
        generic("ij,ij->ij", "a b out", "%r = arith.cmpf olt, %_a, %_b : f32"),
        lambda a, b, _: [a < b],
    ),
    "where": Program(
        "c:mn:i1 a:mn:i8 b:mn:i8 out:mn:i8",
        named("select", 2, "c a b out"),
        lambda c, a, b, _: [np.where(c, a, b)],
    ),
    "complex": Program(
        "a:m:complex<f32> b:m:complex<f32> out:m:f32",
        generic(
            "i,i->i",
            "a b out",
            """%p = complex.mul %_a, %_b : complex<f32>
  %r = complex.abs %p : complex<f32>""",
        ),
        lambda a, b, _: [abs(a * b)],
    ),
    "iota": Program(
        "out:mn:index",
        generic(
            "ij",
            "out",
            """%i = linalg.index 0 : index
  %j = linalg.index 1 : index
  %r = affine.apply affine_map<(i, j) -> ((i * 3 - j * 2) mod 5 + (j - i) floordiv 2)>(%i, %j)""",
        ),
        lambda out: [np.fromfunction(lambda i, j: (i * 3 - j * 2) % 5 + (j - i) // 2, out.shape)],
    ),
    "bias": Program(
        "a:n:f32 out:mn:f32", _folded("j->ij", "a out", "addf", "f32"), lambda a, out: [out + a]
    ),
    "broadcast_scalar": Program(
        "a::f32 out:mn:f32", _folded("->ij", "a out", "mulf", "f32"), lambda a, out: [out * a]
    ),
    "broadcast_unit": Program(
        "a:m1k:i32 out:mnk:i32",
        _folded("i0l->ijl", "a out", "addi", "i32"),
        lambda a, out: [out + a],
    ),
    "outer": Program(
        "a:m:f32 b:n:f32 out:mn:f32",
        generic("i,j->ij", "a b out", "%r = arith.mulf %_a, %_b : f32"),
        lambda a, b, _: [np.outer(a, b)],
    ),
    "transpose": Program(
        "a:mnk:i32 out:kmn:i32",
        generic("jli->ijl", "a out", "linalg.yield %_a : i32"),
        lambda a, _: [a.transpose(2, 0, 1)],
    ),
    "matmul": _matmul("f32", "f32"),
    "matmul_f64": _matmul("f64", "f64"),
    "matmul_f16": _matmul("f16", "f32"),
    "matmul_i8": _matmul("i8", "i32"),
    "matmul_i8_wraps": _matmul("i8", "i8"),
    "batch_matmul": Program(
        "a:3mk:f32 b:3kn:f32 out:3mn:f32",
        fill("out", 3, 0.0) + named("batch_matmul", 4, "a b out"),
        lambda a, b, _: [a @ b],
    ),
    "matvec": Program(
        "a:mk:f32 x:k:f32 out:m:f32", named("matvec", 2, "a x out"), lambda a, x, out: [out + a @ x]
    ),
    "two_layers": Program(
        "x:mk:f32 v:kn:f32 w:nk:f32 out:mk:f32",
        fill("h", 2, 0.0)
        + named("matmul", 3, "x v h")
        + generic("ij", "h", "%r = arith.maxnumf %_h, %h_start : f32")
        + named("matmul", 3, "h w out"),
        lambda x, v, w, out: [out + np.maximum(x @ v, 0) @ w],
        "h:mn:f32",
    ),
    "dot": Program(
        "a:k:f32 b:k:f32 out::f32",
        "linalg.dot ins(%a, %b : $a, $b) outs(%out : $out)",
        lambda a, b, out: [out + a @ b],
    ),
    "row_sum": Program(
        "a:mn:f32 out:m:f32",
        _folded("ij->i", "a out", "addf", "f32"),
        lambda a, out: [out + a.sum(1)],
    ),
    "column_min": Program(
        "a:mn:i8 out:n:i8",
        fill("out", 1, 127) + _folded("ij->j", "a out", "minsi", "i8"),
        lambda a, _: [a.min(0)],
    ),
    "plane_xor": Program(
        "a:mnk:i32 out:n:i32",
        _folded("ijl->j", "a out", "xori", "i32"),
        lambda a, out: [out ^ np.bitwise_xor.reduce(a, (0, 2))],
    ),
    "any": Program(
        "a:m2:i1 out:m:i1", _folded("ij->i", "a out", "ori", "i1"), lambda a, out: [out | a.any(1)]
    ),
    "argmax": _argmax("f32", "0xFF800000", "cmpf ogt"),
    "argmax_i8": _argmax("i8", -128, "cmpi sgt"),
    "softmax": Program(
        "a:mn:f32 out:mn:f32",
        fill("top", 1, "0xFF800000")
        + fill("sum", 1, 0.0)
        + _folded("ij->i", "a top", "maximumf", "f32")
        + generic("ij,i->ij", "a top e", "%d = arith.subf %_a, %_top : f32\n%r = math.exp %d : f32")
        + _folded("ij->i", "e sum", "addf", "f32")
        + generic("ij,i->ij", "e sum out", "%r = arith.divf %_e, %_sum : f32"),
        lambda a, _: [_softmax(a)],
        "top:m:f32 sum:m:f32 e:mn:f32",
    ),
    "rms_norm": Program(
        "a:mn:f32 out:mn:f32",
        fill("sum", 1, 0.0)
        + generic("ij->i", "a sum", "%r = math.fma %_a, %_a, %_sum : f32")
        + "\n%whole = arith.index_cast %n : index to i64\n%count = arith.sitofp %whole : i64 to f32"
        + generic(
            "ij,i->ij",
            "a sum out",
            """%mean = arith.divf %_sum, %count : f32
  %scale = math.rsqrt %mean : f32
  %r = arith.mulf %_a, %scale : f32""",
        ),
        lambda a, _: [a / np.sqrt((a * a).mean(1, keepdims=True))],
        "sum:m:f32",
    ),
    "conv_1d": Program(
        "a:M:f32 w:3:f32 out:m:f32",
        named("conv_1d", 2, "a w out"),
        lambda a, w, out: [out + windows(a, 3) @ w],
    ),
    "conv_2d": Program(
        "a:2MN3:f32 w:3332:f32 out:2mn2:f32",
        named("conv_2d_nhwc_hwcf", 7, "a w out", _STEPS.format(1)),
        lambda a, w, out: [out + np.einsum("nyxcij,ijcf->nyxf", windows(a, (3, 3), (1, 2)), w)],
    ),
    "depthwise": Program(
        "a:2MN3:i8 w:333:i8 out:2mn3:i32",
        named("depthwise_conv_2d_nhwc_hwc", 6, "a w out", _STEPS.format(1)),
        lambda a, w, out: [
            out + np.einsum("nyxcij,ijc->nyxc", windows(a, (3, 3), (1, 2)), w, dtype=int)
        ],
    ),
    "max_pool": Program(
        "a:2YX3:f32 out:2mn3:f32",
        fill("out", 4, "0xFF800000") + named("pooling_nhwc_max", 6, "a w out", _STEPS.format(2)),
        lambda a, _: [windows(a, (2, 2), (1, 2))[:, ::2, ::2].max((4, 5))],
        "w:22:f32",
    ),
    "gather": Program(
        "table:kn:f32 at:m:i32 out:mn:f32",
        generic(
            "i->ij",
            "at out",
            """%j = linalg.index 1 : index
  %far = math.absi %_at : i32
  %wide = arith.index_cast %far : i32 to index
  %row = arith.remui %wide, %k : index
  %r = memref.load %table[%row, %j] : $table""",
        ),
        lambda table, at, _: [table[abs(at) % len(table)]],
    ),
    "lookup": Program(
        "a:mn:i8 out:mn:f32",
        "%table = memref.get_global @table : memref<4xf32>"
        + generic(
            "ij->ij",
            "a out",
            """%three = arith.constant 3 : i8
  %low = arith.andi %_a, %three : i8
  %at = arith.index_cast %low : i8 to index
  %r = memref.load %table[%at] : memref<4xf32>""",
        ),
        lambda a, _: [np.array([0.5, -1, 2, 8])[a & 3]],
    ),
    "scan": Program(
        "a:mn:i32 out:mn:i32",
        fill("out", 2, 0)
        + generic(
            "il->ij",
            "a out",
            """%j = linalg.index 1 : index
  %l = linalg.index 2 : index
  %counts = arith.cmpi ule, %l, %j : index
  %more = arith.addi %_out, %_a : i32
  %r = arith.select %counts, %more, %_out : i32""",
        ),
        lambda a, _: [a.cumsum(1)],
    ),
    "scan_by_columns": Program(
        "a:mn:i32",
        f"""scf.for %j = %c1 to %n step %c1 {{
  %i = arith.subi %j, %c1 : index
  %last = memref.subview %a[0, %i] [$a.rows, 1] [1, 1] : $a to {_COLUMN}
  %this = memref.subview %a[0, %j] [$a.rows, 1] [1, 1] : $a to {_COLUMN}
  linalg.add {{loops = 1}} ins(%last, %this : {_COLUMN}, {_COLUMN}) outs(%this : {_COLUMN})
}}""",
        lambda a: [a.cumsum(1)],
    ),
}

GLOBALS = 'memref.global "private" constant @table : memref<4xf32> = dense<[0.5, -1.0, 2.0, 8.0]>'
