"""The conversions one at a time, and what they leave."""

import pytest

import spvdialect
from spvdialect.passes import PassManager
from support import kernels, oracles, random_kernels

CAST = "unrealized_conversion_cast"
SUM = """
func.func @sum(%n: index, %b: memref<?xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> index {
    %v = memref.load %b[%i] : memref<?xindex>
    %w = math.absi %v : index
    %s = arith.addi %a, %w : index
    scf.yield %s : index
  }
  return %r : index
}
func.func @caller(%n: index, %b: memref<?xindex>) -> index {
  %r = call @sum(%n, %b) : (index, memref<?xindex>) -> index
  return %r : index
}"""


def converted(text, pipeline):
    op = spvdialect.parse(text, allow_unregistered=True)
    PassManager(pipeline).run(op)
    return str(op)


def conversions(dialects):
    return ", ".join(f"convert-{dialect}-to-spirv" for dialect in dialects.split())


@pytest.mark.parametrize("dialect", ["arith", "math", "func", "memref", "scf"])
def test_each_pass_alone_gives_what_mlir_accepts(dialect):
    text = converted(SUM, f"map-memref-spirv-storage-class, {conversions(dialect)}")
    assert f"{dialect}." not in text.replace("spirv.func", "") and CAST in text
    oracles.tool("mlir-opt", data=text.encode())


@pytest.mark.parametrize("order", ["math scf", "scf math", "memref func math arith scf"])
def test_no_cast_outlasts_the_last_pass(order):
    text = converted(SUM, f"map-memref-spirv-storage-class, {conversions(order)}")
    assert CAST not in text and "index" not in text


def test_a_pass_on_one_function_keeps_all_signatures():
    text = converted(SUM, "map-memref-spirv-storage-class, func.func(convert-scf-to-spirv)")
    assert "spirv.mlir.loop" in text and "call @sum" in text and "spirv.func" not in text


def test_memrefs_without_a_storage_class_stay():
    text = converted(SUM, "convert-scf-to-spirv")
    assert "memref.load" in text and "func.func @sum" in text and "scf.for" not in text


def test_a_use_may_come_before_its_definition():
    text = converted(
        """
        func.func @f(%n: index) -> index {
          spirv.Branch ^first(%n : index)
        ^second:
          %twice = arith.addi %early, %early : index
          "my.use"(%twice) : (index) -> ()
          return %twice : index
        ^first(%m: index):
          %early = arith.muli %m, %m : index
          spirv.Branch ^second
        }""",
        "convert-scf-to-spirv",
    )
    assert text.count(CAST) == 1 and "spirv.IAdd" in text and "spirv.IMul" in text


def test_casts_that_lead_back_are_reconciled():
    text = f"""
    func.func @f(%x: i32) -> (i32, f32) {{
      %0 = builtin.{CAST} %x : i32 to index
      %1 = builtin.{CAST} %0 : index to f32
      %2 = builtin.{CAST} %1 : f32 to i32
      %3 = builtin.{CAST} %x : i32 to f32
      return %2, %3 : i32, f32
    }}"""
    result = converted(text, "reconcile-unrealized-casts")
    assert result.count(CAST) == 1 and "return %arg0, %0" in result


def test_mlir_reads_a_lowered_kernel():
    pipeline = "convert-gpu-to-spirv, spirv-lower-abi-attrs, spirv-update-vce"
    text = converted(random_kernels.kernel(3).text, pipeline)
    assert b"spirv.EntryPoint" in oracles.tool("mlir-opt", data=text.encode())


@pytest.mark.parametrize(
    ("target", "wanted"),
    [
        ({"version": "v1.5"}, "v1.3, [Shader, Int64, Matrix], []"),
        (
            {"version": "v1.0", "extensions": "SPV_KHR_storage_buffer_storage_class"},
            "v1.0, [Shader, Int64, Matrix], [SPV_KHR_storage_buffer_storage_class]",
        ),
    ],
)
def test_a_module_asks_for_no_more_than_it_uses(target, wanted):
    text = kernels.kernel("%b: memref<2xi64>", "", capabilities="Shader, Int64, Float64", **target)
    pipeline = "convert-gpu-to-spirv, spirv-lower-abi-attrs, spirv-update-vce"
    assert f"requires #spirv.vce<{wanted}>" in converted(text, pipeline)


def test_a_later_version_lists_every_variable():
    body = "%v = memref.load %b[%c0] : memref<2xi8>"
    target = {"capabilities": "Shader, StorageBuffer8BitAccess", "version": "v1.5"}
    op = spvdialect.parse(kernels.kernel("%b: memref<2xi8>", body, **target))
    PassManager("convert-gpu-to-spirv, spirv-lower-abi-attrs, spirv-update-vce").run(op)
    assert "requires #spirv.vce<v1.5" in str(op)
    oracles.validate(spvdialect.serialize(op), "vulkan1.2")


def test_a_missing_version_is_named():
    text = kernels.kernel("%b: memref<2xi32>", "", capabilities="Shader", version="v1.0")
    with pytest.raises(spvdialect.Error, match=r"1\.3 or the extension SPV_KHR_storage_buffer"):
        converted(text, "convert-gpu-to-spirv, spirv-update-vce")


@pytest.mark.parametrize(
    ("block", "capability"),
    [("Block", "StorageUniform16"), ("BufferBlock", "StorageBuffer16BitAccess")],
)
def test_the_kind_of_buffer_decides_its_capability(block, capability):
    vce = f"#spirv.vce<v1.3, [Shader, {capability}], []>"
    text = f"""
    spirv.module Logical GLSL450 attributes {{
      spirv.target_env = #spirv.target_env<{vce}, #spirv.resource_limits<>>
    }} {{
      spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(f16 [0]), {block}>, Uniform>
    }}"""
    declared = converted(text, "spirv-update-vce").partition("attributes")[0]
    assert capability in declared and "Float16" not in declared


def test_an_extension_brings_the_ops_of_its_capability():
    extension = "SPV_EXT_demote_to_helper_invocation"
    vce = f"#spirv.vce<v1.0, [Shader, DemoteToHelperInvocation], [{extension}]>"
    text = f"""
    spirv.module Logical GLSL450 requires {vce} {{
      spirv.func @f() "None" {{
        "spirv.DemoteToHelperInvocation"() : () -> ()
        spirv.Return
      }}
    }}"""
    assert "requires #spirv.vce<v1.0" in converted(text, "spirv-update-vce")
