"""Extreme shapes of a given size, to show how cost grows."""

from __future__ import annotations

from collections.abc import Callable

_MODULE = "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []>"
_BUFFER = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>"
_ELEMENT = "!spirv.ptr<f32, StorageBuffer>"

_VEC4, _VEC3 = "vector<4xf32>", "vector<3xf32>"
_LIGHT = (
    f"!spirv.ptr<!spirv.struct<Light, ({_VEC4} [0], {_VEC4} [16], "
    f"!spirv.matrix<4 x {_VEC4}> [32, ColMajor, MatrixStride=16]), Block>, Uniform>"
)
_MATRIX = f"!spirv.matrix<4 x {_VEC4}>"

_SHADING = f"""
    %l#p = spirv.AccessChain %light[%one] : {_LIGHT}, i32 -> !spirv.ptr<{_VEC4}, Uniform>
    %l#c = spirv.Load "Uniform" %l#p : {_VEC4}
    %l#q = spirv.AccessChain %light[%two] : {_LIGHT}, i32 -> !spirv.ptr<{_MATRIX}, Uniform>
    %l#m = spirv.Load "Uniform" %l#q : {_MATRIX}
    %l#w = spirv.MatrixTimesVector %l#m, %v : {_MATRIX}, {_VEC4} -> {_VEC4}
    %l#d = spirv.FSub %l#w, %l#c : {_VEC4}
    %l#s = spirv.VectorShuffle [0 : i32, 1 : i32, 2 : i32] %l#d, %l#w : {_VEC4}, {_VEC4} -> {_VEC3}
    %l#n = spirv.GL.Normalize %l#s : {_VEC3}
    %l#z = spirv.CompositeExtract %l#n[2 : i32] : {_VEC3}
    %l#f = spirv.GL.FMax %l#z, %half : f32
    %l#g = spirv.CompositeConstruct %l#n, %l#f : ({_VEC3}, f32) -> {_VEC4}
    %l#h = spirv.FMul %l#g, %l#c : {_VEC4}
    %l#o = spirv.Load "Function" %colour : {_VEC4}
    %l#a = spirv.FAdd %l#o, %l#h : {_VEC4}
    spirv.Store "Function" %colour, %l#a : {_VEC4}"""

# Twelve instructions to a block, as in real shaders.
_SPIRV_FUNCTION = f"""
  spirv.func @f$(%n: i32, %x: f32, %v: vector<4xf32>) -> f32 "None" {{
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %salt = spirv.Constant $ : i32
    %half = spirv.Constant 0.5 : f32
    %sum = spirv.Variable : !spirv.ptr<f32, Function>
    %data = spirv.mlir.addressof @data : {_BUFFER}
    %two = spirv.Constant 2 : i32
    %colour = spirv.Variable : !spirv.ptr<{_VEC4}, Function>
    %light = spirv.mlir.addressof @light : {_LIGHT}
    spirv.Store "Function" %sum, %x : f32{_SHADING.replace("#", "0")}
    %w = spirv.FMul %v, %v : vector<4xf32>
    %e = spirv.CompositeExtract %w[1 : i32] : vector<4xf32>
    spirv.mlir.loop {{
      spirv.Branch ^header(%zero : i32)
    ^header(%i: i32):
      %more = spirv.SLessThan %i, %n : i32
      spirv.BranchConditional %more, ^body, ^merge
    ^body:
      %a = spirv.IMul %i, %salt : i32
      %b = spirv.IAdd %a, %n : i32
      %at = spirv.BitwiseAnd %b, %n : i32
      %p = spirv.AccessChain %data[%zero, %at] : {_BUFFER}, i32, i32 -> {_ELEMENT}
      %y = spirv.Load "StorageBuffer" %p : f32
      %z = spirv.FMul %y, %e : f32{_SHADING.replace("#", "1")}
      %small = spirv.FOrdLessThan %z, %half : f32
      %t = spirv.mlir.selection -> f32 {{
        spirv.BranchConditional %small, ^yes, ^no
      ^yes:
        %s1 = spirv.FAdd %z, %x : f32
        %s2 = spirv.GL.Sqrt %s1 : f32
        spirv.Store "StorageBuffer" %p, %s2 : f32
        spirv.Branch ^join(%s2 : f32)
      ^no:
        %f = spirv.ConvertSToF %b : i32 to f32
        %d = spirv.FSub %z, %f : f32
        %u = spirv.CompositeInsert %d, %w[0 : i32] : f32 into vector<4xf32>
        %dot = spirv.Dot %u, %v : vector<4xf32> -> f32
        spirv.Branch ^join(%dot : f32)
      ^join(%joined: f32):
        spirv.mlir.merge %joined : f32
      }}
      %old = spirv.Load "Function" %sum : f32
      %new = spirv.FAdd %old, %t : f32
      spirv.Store "Function" %sum, %new : f32
      spirv.Branch ^continue
    ^continue:
      %next = spirv.IAdd %i, %one : i32
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge
    }}
    %total = spirv.Load "Function" %sum : f32{_SHADING.replace("#", "2")}
    %result = spirv.FDiv %total, %x : f32
    spirv.ReturnValue %result : f32
  }}"""
_SPIRV_OPS = 91


def _copies(template: str, count: int) -> str:
    return "".join(template.replace("$", str(number)) for number in range(count))


def _module(body: str) -> str:
    return f"{_MODULE} {{\n{body}\n}}\n"


def _function(body: str) -> str:
    return _module(f'spirv.func @f(%c: i1, %v0: i32) -> i32 "None" {{\n{body}\n}}')


def many_functions(ops: int) -> str:
    """Functions that each have a selection inside a loop."""
    data = f"  spirv.GlobalVariable @data bind(0, 0) : {_BUFFER}\n"
    data += f"  spirv.GlobalVariable @light bind(0, 1) : {_LIGHT}"
    return _module(data + _copies(_SPIRV_FUNCTION, max(ops // _SPIRV_OPS, 1)))


def _return(value: str) -> str:
    return f"spirv.ReturnValue {value} : i32"


def one_block(size: int) -> str:
    adds = "".join(f"%v{n + 1} = spirv.IAdd %v{n}, %v{n} : i32\n" for n in range(size))
    return _function(adds + _return(f"%v{size}"))


def one_value(size: int) -> str:
    uses = "".join(f"%v{n + 1} = spirv.IAdd %v{n}, %v0 : i32\n" for n in range(size))
    return _function(uses + _return(f"%v{size}"))


def many_blocks(size: int) -> str:
    blocks = "".join(
        f"%v{n + 1} = spirv.IAdd %v{n}, %v{n // 2} : i32\n"
        f"spirv.BranchConditional %c, ^b{n}, ^out\n^b{n}:\n"
        for n in range(size)
    )
    return _function(f"{blocks}spirv.Branch ^out\n^out:\n{_return('%v0')}")


def switch_cases(size: int) -> str:
    cases = "".join(f", {n}: ^case{n}" for n in range(size))
    blocks = "".join(
        f"^case{n}:\n%w{n} = spirv.IAdd %v0, %v0 : i32\nspirv.Branch ^out(%w{n} : i32)\n"
        for n in range(size)
    )
    return _function(
        f"%r = spirv.mlir.selection -> i32 {{\n"
        f"spirv.Switch %v0 : i32, [default: ^out(%v0 : i32){cases}]\n"
        f"{blocks}^out(%x: i32):\nspirv.mlir.merge %x : i32\n}}\n{_return('%r')}"
    )


def many_phis(size: int) -> str:
    types = ", ".join(["i32"] * size)
    arguments = ", ".join(f"%p{n}: i32" for n in range(size))
    steps = "".join(f"%q{n} = spirv.IAdd %p{n}, %v0 : i32\n" for n in range(size))
    results = ", ".join(f"%q{n}" for n in range(size))
    total = "".join(f"%v{n + 1} = spirv.IAdd %v{n}, %r#{n} : i32\n" for n in range(size))
    return _function(
        f"%r:{size} = spirv.mlir.loop -> {types} {{\n"
        f"spirv.Branch ^head({', '.join(['%v0'] * size)} : {types})\n"
        f"^head({arguments}):\n{steps}spirv.BranchConditional %c, ^next, ^out\n"
        f"^next:\nspirv.Branch ^head({results} : {types})\n"
        f"^out:\nspirv.mlir.merge {results} : {types}\n}}\n{total}{_return(f'%v{size}')}"
    )


def deep_nesting(size: int) -> str:
    opening = "".join(
        "spirv.mlir.selection {\nspirv.BranchConditional %c, ^in, ^out\n^in:\n"
        f"%v{n + 1} = spirv.IAdd %v{n}, %v0 : i32\n"
        for n in range(size)
    )
    closing = "spirv.Branch ^out\n^out:\nspirv.mlir.merge\n}\n" * size
    return _function(f"{opening}{_return(f'%v{size}')}\n^dead:\n{closing}{_return('%v0')}")


def deep_exits(size: int) -> str:
    opening = (
        "spirv.mlir.selection {\nspirv.BranchConditional %c, ^in, ^leave\n"
        "^leave:\nspirv.mlir.break\n^in:\nspirv.FunctionCall @f(%c, %v0) : (i1, i32) -> i32\n"
    )
    closing = "spirv.Branch ^out\n^out:\nspirv.mlir.merge\n}\n"
    return _function(
        "spirv.mlir.loop {\nspirv.Branch ^head\n^head:\nspirv.Branch ^body\n^body:\n"
        f"{opening * size}{closing * size}spirv.Branch ^next\n^next:\nspirv.Branch ^head\n"
        f"^end:\nspirv.mlir.merge\n}}\n{_return('%v0')}"
    )


def huge_constant(size: int) -> str:
    type = f"!spirv.array<{size} x i32>"
    return _function(
        f"%t = spirv.Constant [{', '.join(f'{n} : i32' for n in range(size))}] : {type}\n"
        f"%p = spirv.Variable init(%t) : !spirv.ptr<{type}, Function>\n"
        f"%e = spirv.AccessChain %p[%v0] : !spirv.ptr<{type}, Function>, i32"
        ' -> !spirv.ptr<i32, Function>\n%x = spirv.Load "Function" %e : i32\n' + _return("%x")
    )


def many_specs(size: int) -> str:
    ops = "".join(
        f"  op{n}:\n    operands: {{a{n}: AnyInteger, b: AnyInteger}}\n    results: {{out: Any}}\n"
        for n in range(size)
    )
    return f"ops:\n{ops}"


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "many functions": (many_functions, 100_000),
    "one huge block": (one_block, 100_000),
    "many blocks": (many_blocks, 20_000),
    "many switch cases": (switch_cases, 16_000),
    "many phis": (many_phis, 20_000),
    "deep nesting": (deep_nesting, 1_020),
    "deep nesting, with exits and calls": (deep_exits, 1_020),
    "one value, many uses": (one_value, 100_000),
    "a huge constant": (huge_constant, 60_000),
}
"""Each with its larger size."""
