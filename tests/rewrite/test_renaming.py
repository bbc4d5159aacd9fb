import pytest

import spvdialect
from spvdialect.analysis import symbol_users, symbol_uses, symbols_used_by
from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir import symbol_in
from spvdialect.rewrite import rename_symbol, rename_symbols

SHADER = """
!node = !spirv.struct<Node, (!spirv.array<@n x f32, stride=4> [0],
                             !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [64])>
spirv.module Logical GLSL450 {
  spirv.SpecConstant @n spec_id(0) = 4 : i32
  spirv.SpecConstant @m spec_id(1) = 5 : i32
  spirv.GlobalVariable @table : !spirv.ptr<!spirv.array<@n x f32>, Private>
  spirv.GlobalVariable @list : !spirv.ptr<!spirv.ptr<!node, PhysicalStorageBuffer>, Private>
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @table : !spirv.ptr<!spirv.array<@n x f32>, Private>
    %q = spirv.mlir.addressof @list : !spirv.ptr<!spirv.ptr<!node, PhysicalStorageBuffer>, Private>
    %m = spirv.mlir.referenceof @m : i32
    spirv.Return
  }
  spirv.ExecutionModeId @main "LocalSizeId" [@n, @m, @m]
}
"""
NESTED = """
module @inner { func.func private @f()  func.func @g() { call @f() : () -> ()  return } }
func.func private @f() attributes {note = {deep = [@inner::@f, @f]}}
"""


def shader(text=SHADER):
    return next(spvdialect.parse(text).walk(spirv.ModuleOp))


def test_uses_are_found_in_types_and_arrays():
    module = shader()
    users = [op.name.removeprefix("spirv.") for op in symbol_users(symbol_in(module, "n"))]
    assert users == [*["GlobalVariable"] * 2, *["mlir.addressof"] * 2, "ExecutionModeId"]
    mode = module.regions[0].entry.last
    assert {op.sym_name for op in symbols_used_by(mode)} == {"main", "n", "m"}
    assert symbol_uses(module)[symbol_in(module, "main")] == [mode]


def test_symbols_swap_names_inside_types_recursive_ones_too():
    module = shader()
    rename_symbols({symbol_in(module, "n"): "m", symbol_in(module, "m"): "n"})
    module.verify()
    swapped = SHADER.replace("@n", "@?").replace("@m ", "@n ").replace("@m, @m", "@n, @n")
    assert str(module) == str(shader(swapped.replace("@?", "@m")))


def test_a_name_means_what_its_table_says():
    module = spvdialect.parse(NESTED)
    inner = symbol_in(module, "inner")
    rename_symbol(symbol_in(inner, "f"), "h")
    rename_symbol(inner, "other")
    module.verify()
    assert "[@other::@h, @f]" in str(module) and "call @h()" in str(module)


def test_misuse_changes_nothing():
    module = shader()
    before = str(module)
    with pytest.raises(MisuseError, match="two symbols 'm'"):
        rename_symbol(symbol_in(module, "n"), "m")
    with pytest.raises(MisuseError, match="must be a string"):
        rename_symbol(symbol_in(module, "n"), 3)
    with pytest.raises(MisuseError, match="is no symbol"):
        symbol_users(module.regions[0].entry.last)
    assert str(module) == before
