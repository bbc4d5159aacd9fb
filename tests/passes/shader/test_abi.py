"""What stands between a kernel and a valid entry point: bindings, layouts, orders and modes."""

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.passes.shader.abi import lower_abi_attrs
from spvdialect.passes.to_spirv.gpu import convert_gpu_to_spirv
from spvdialect.passes.to_spirv.memref import convert_memref_to_spirv
from support import kernels, oracles

ENTRY = "attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}"
TARGET = """attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, TensorsARM, GraphARM], [SPV_ARM_tensors, SPV_ARM_graph]>,
    #spirv.resource_limits<>>}"""


def at(binding):
    return f"{{spirv.interface_var_abi = #spirv.interface_var_abi<(0, {binding})>}}"


def entry(arguments, body="", helpers=""):
    return f"""spirv.module Logical GLSL450 {TARGET} {{ {helpers}
        spirv.func @k({arguments}) "None" {ENTRY} {{ {body} \n spirv.Return }} }}"""


def lowered(text):
    module = spvdialect.parse(text)
    lower_abi_attrs(module)
    module.verify()
    return module


IMAGE = "!spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>"
TENSOR = "!spirv.arm.tensor<3x4xi32>"
GRAPH = f"""spirv.module Logical Vulkan {TARGET} {{
    spirv.ARM.Graph @swap(%a: {TENSOR} {at(4)}, %b: {TENSOR} {at(2)})
        -> ({TENSOR} {at(0)}, {TENSOR} {at(1)}) attributes {{entry_point = true}} {{
      spirv.ARM.GraphOutputs %b, %a : {TENSOR}, {TENSOR} }} }}"""
PLAIN = "!spirv.struct<(i32, !spirv.struct<(vector<2xf32>, f32)>, !spirv.rtarray<vector<4xf32>>)>"


@pytest.mark.parametrize(
    "text",
    [
        GRAPH,
        entry(f"%i: !spirv.ptr<!spirv.sampled_image<{IMAGE}>, UniformConstant> {at(3)}"),
        entry(f"%b: !spirv.ptr<{PLAIN}, StorageBuffer> {at(1)}"),
    ],
    ids=["graph", "image", "layout"],
)
def test_arguments_are_bound_as_mlir_binds_them(text):
    theirs = oracles.tool("mlir-opt", "--spirv-lower-abi-attrs", data=text.encode()).decode()
    assert str(lowered(text)) == str(spvdialect.parse(theirs))
    assert str(lowered(theirs)) == str(spvdialect.parse(theirs))


def test_a_graph_binds_all_or_nothing():
    with pytest.raises(spvdialect.Error, match="interface_var_abi' on result #1"):
        lowered(GRAPH.replace(at(1), ""))


MIXED = """!spirv.struct<(f32, !spirv.array<2 x vector<3xf32>>, !spirv.array<3 x f32>,
    !spirv.struct<(f32, !spirv.matrix<3 x vector<2xf32>>)>,
    !spirv.array<2 x !spirv.matrix<2 x vector<3xf32>>>,
    !spirv.matrix<2 x vector<3xf32>> [RowMajor], f32)>"""


@pytest.mark.parametrize(
    ("storage", "offsets"),
    [
        ("StorageBuffer", [0, 16, 48, 64, 96, 160, 184]),
        ("PushConstant", [0, 16, 48, 64, 96, 160, 184]),
        ("Uniform", [0, 16, 48, 96, 160, 224, 272]),
    ],
)
def test_a_block_without_a_layout_gets_that_of_glsl(storage, offsets):
    body = f'%all = spirv.Load "{storage}" %b : {MIXED}'
    binary = kernels.compiled(entry(f"%b: !spirv.ptr<{MIXED}, {storage}> {at(0)}", body))
    info = spvdialect.info(binary)
    (block,) = (*info.bindings, *info.push_constants)
    assert [member.offset for member in block.layout.members] == offsets


def test_values_move_between_layouts(device):
    row = "!spirv.array<2 x f32>"
    source = f"!spirv.ptr<!spirv.struct<({row})>, Uniform>"
    target = f"!spirv.ptr<!spirv.struct<({row}, {row})>, StorageBuffer>"
    body = f"""%0 = spirv.Constant 0 : i32  %1 = spirv.Constant 1 : i32
        %from = spirv.AccessChain %u[%0] : {source}, i32 -> !spirv.ptr<{row}, Uniform>
        %first = spirv.AccessChain %s[%0] : {target}, i32 -> !spirv.ptr<{row}, StorageBuffer>
        %second = spirv.AccessChain %s[%1] : {target}, i32 -> !spirv.ptr<{row}, StorageBuffer>
        spirv.CopyMemory "StorageBuffer" %first, "Uniform" %from : {row}
        %old = spirv.Load "Uniform" %from : {row}
        %nine = spirv.Constant 9.0 : f32
        %new = spirv.CompositeInsert %nine, %old[0 : i32] : f32 into {row}
        spirv.Store "StorageBuffer" %second, %new : {row}"""
    binary = kernels.compiled(entry(f"%u: {source} {at(0)}, %s: {target} {at(1)}", body))
    out = np.zeros(4, np.float32)
    spvdialect.run(binary, [np.arange(1, 9, dtype=np.float32), out], device=device)
    assert out.tolist() == [1, 5, 9, 5]


@pytest.mark.parametrize(
    ("members", "message"),
    [("i1", "has 'i1' in StorageBuffer memory"), ("!spirv.rtarray<f32>, f32", "no fixed length")],
)
def test_what_has_no_layout_is_refused(members, message):
    with pytest.raises(spvdialect.Error, match=message):
        lowered(entry(f"%b: !spirv.ptr<!spirv.struct<({members})>, StorageBuffer> {at(0)}"))


@pytest.mark.parametrize(("storage", "scope"), [("StorageBuffer", "Device"), ("Workgroup",) * 2])
def test_atomics_have_mlirs_order(storage, scope):
    buffer = f"memref<2xi32, #spirv.storage_class<{storage}>>"
    module = spvdialect.parse(f"""func.func @f(%m: {buffer}, %i: index, %x: i32) {{
        %old = memref.atomic_rmw maxu %x, %m[%i] : (i32, {buffer}) -> i32 \n return }}""")
    convert_memref_to_spirv(module)
    assert f"spirv.AtomicUMax <{scope}> <AcquireRelease> %" in str(module)


def test_an_entry_points_atomics_name_the_memory_that_they_order():
    body = "%old = memref.atomic_rmw addi %x, %m[%c0] : (i32, memref<2xi32>) -> i32"
    binary = kernels.compiled(kernels.kernel("%m: memref<2xi32>, %x: i32", body))
    assert "<AcquireRelease|UniformMemory|WorkgroupMemory>" in str(spvdialect.deserialize(binary))


@pytest.mark.parametrize(
    ("capability", "version", "extensions", "widths"),
    [
        (", SignedZeroInfNanPreserve", "v1.3", "SPV_KHR_float_controls", [32, 64]),
        (", SignedZeroInfNanPreserve", "v1.5", "", [32, 64]),
        (", SignedZeroInfNanPreserve", "v1.3", "", []),
        ("", "v1.5", "SPV_KHR_float_controls", []),
    ],
)
def test_special_floats_are_preserved_where_the_target_can(capability, version, extensions, widths):
    text = kernels.kernel(
        "%m: memref<1xf64>, %x: f32",
        "%y = arith.extf %x : f32 to f64 \n memref.store %y, %m[%c0] : memref<1xf64>",
        capabilities=f"Shader, Float64{capability}",
        version=version,
        extensions=extensions,
    )
    modes = spvdialect.deserialize(kernels.compiled(text)).walk(spirv.ExecutionModeOp)
    preserve = spirv.ExecutionMode.SignedZeroInfNanPreserve
    assert [op.values[0] for op in modes if op.execution_mode is preserve] == widths
    staged = spvdialect.parse(text)
    convert_gpu_to_spirv(staged)
    staged.verify()
    assert str(staged).count(preserve.name + '"') == len(widths)
