"""`symbol-dce` on other dialects by their visibility, and on shaders by their interface."""

import pytest

import spvdialect
from spvdialect.ir.symbols import symbol_name
from spvdialect.passes import PassManager
from support import oracles, shaders


def survivors(op):
    PassManager("symbol-dce").run(op)
    return {name for each in op.walk() if (name := symbol_name(each))}


NESTED = """
module {
  func.func private @ping() { func.call @pong() : () -> ()  return }
  func.func private @pong() { func.call @ping() : () -> ()  return }
  func.func private @used() { return }
  func.func private @declared()
  func.func nested @outermost() { return }
  func.func @open() attributes {also = [@inner::@reached]} { func.call @used() : () -> ()  return }
  module @inner {
    func.func nested @reached() { return }
    func.func private @used() { return }
  }
  module @shut attributes {sym_visibility = "private"} { func.func @inside() { return } }
}
"""


def test_visibility_is_that_of_mlir():
    ours = spvdialect.parse(NESTED)
    assert survivors(ours) == {"used", "open", "inner", "reached"}
    theirs = oracles.tool("mlir-opt", "--symbol-dce", data=NESTED.encode())
    assert str(ours) == str(spvdialect.parse(theirs.decode()))


def test_the_interface_stays():
    module = spvdialect.parse("""
    spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
      spirv.SpecConstant @set spec_id(1) = 1 : i32
      spirv.SpecConstant @length = 2 : i32
      spirv.SpecConstant @other_length = 3 : i32
      spirv.GlobalVariable @input {location = 0 : i32} : !spirv.ptr<f32, Input>
      spirv.GlobalVariable @sampler bind(0, 0) : !spirv.ptr<!spirv.sampler, UniformConstant>
      spirv.GlobalVariable @used : !spirv.ptr<!spirv.array<@length x f32>, Private>
      spirv.GlobalVariable @listed : !spirv.ptr<!spirv.array<@other_length x f32>, Private>
      spirv.func @dead() "None" { spirv.Return }
      spirv.func @exported() "None" attributes {linkage_attributes =
          #spirv.linkage_attributes<linkage_name = "e", linkage_type = <Export>>} { spirv.Return }
      spirv.func @main() "None" {
        %0 = spirv.mlir.addressof @used : !spirv.ptr<!spirv.array<@length x f32>, Private>
        %1 = spirv.Load "Private" %0 : !spirv.array<@length x f32>
        spirv.Return
      }
      spirv.EntryPoint "Vertex" @main, @input, @listed, @used
    }""")
    assert survivors(module) == {"set", "length", "input", "sampler", "used", "exported", "main"}
    oracles.validate(spvdialect.serialize(module))


def test_a_module_that_offers_nothing_keeps_its_functions():
    text = 'spirv.module Logical GLSL450 { spirv.func @f() "None" { spirv.Return } }'
    assert survivors(spvdialect.parse(text)) == {"f"}


def test_debug_information_keeps_nothing_alive():
    source = """#version 450
    float idle; shared float tile[4];
    float spare(float x) { return x * idle + tile[0]; }
    void main() {}"""
    module = spvdialect.deserialize(oracles.glslang(source, "comp", "-gVS", "--keep-uncalled"))
    assert {name for name in survivors(module) if "spirv_ext" not in name} == {"main"}
    binary = spvdialect.serialize(module)
    oracles.validate(binary, "vulkan1.1")
    assert "DebugInfoNone" in oracles.disassemble(binary)


@pytest.mark.parametrize("name", [name for name in shaders.names() if "debug" in name])
def test_other_compilers_debug_information_stays_valid(name):
    module = spvdialect.deserialize(shaders.build(name))
    assert survivors(module)
    oracles.validate(spvdialect.serialize(module))
