"""Kernel modules for OpenCL targets, and an index of 64 bits."""

import numpy as np
import pytest

import spvdialect
from spvdialect.cli import run as command
from spvdialect.passes import PassManager
from support import kernels, oracles

OPENCL = "Kernel, Addresses, Int8, Int16, Int64, Float16, Float64, Int64Atomics, Groups"
TARGET = f"#spirv.target_env<#spirv.vce<v1.2, [{OPENCL}], []>, #spirv.resource_limits<>>"


def compiled(text, env="opencl2.2", **options):
    """Valid before and after optimising."""
    binary = spvdialect.compile(spvdialect.parse(text), **options)
    oracles.validate(binary, env)
    module = spvdialect.deserialize(binary)
    spvdialect.optimize(module)
    oracles.validate(spvdialect.serialize(module), env)
    return binary


def listing(arguments, body, helpers="", **options):
    text = kernels.kernel(arguments, body, helpers, capabilities=OPENCL, version="v1.2")
    return str(spvdialect.deserialize(compiled(text, **options)))


@pytest.mark.parametrize("bits", [32, 64])
def test_the_shared_programs(bits):
    paths = sorted(oracles.shared("pipeline").glob("*.mlir"))
    assert paths
    for path in paths:
        marked = f"{{gpu.container_module, spirv.target_env = {TARGET}}}"
        text = path.read_text().replace("{gpu.container_module}", marked)
        binary = compiled(text, use_64bit_index=bits == 64)
        assert f"OpMemoryModel Physical{bits} OpenCL" in oracles.disassemble(binary)


@pytest.mark.parametrize("bits", [32, 64])
def test_arguments_are_parameters(bits):
    body = """%n = memref.dim %a, %c0 : memref<?x4xf32>
        %i = gpu.global_id x
        scf.if %flag { memref.store %x, %a[%i, %n] : memref<?x4xf32> }"""
    text = listing("%a: memref<?x4xf32>, %flag: i1, %x: f32", body, use_64bit_index=bits == 64)
    (function,) = spvdialect.parse(text).walk(spvdialect.dialects.spirv.FuncOp)
    types = ["!spirv.ptr<f32, CrossWorkgroup>", "i32", "f32", f"i{bits}"]
    assert list(map(str, function.function_type.inputs)) == types
    assert f"vector<3xi{bits}>" in text and "LocalSize" not in text


def test_the_host_chooses_a_size_that_is_not_stated():
    body = """%n = gpu.block_dim y
        memref.store %n, %out[%c0] : memref<1xindex>"""
    assert 'built_in("WorkgroupSize")' in listing("%out: memref<1xindex>", body)


@pytest.mark.parametrize("type", ["f16", "f32", "f64", "vector<4xf32>"])
def test_math_is_opencl_std(type):
    same = "exp expm1 log log1p log10 erf cbrt tanh sqrt rsqrt floor round".split()
    ops = {f"math.{name} %x": name for name in same}
    ops |= {"math.powf %x, %x": "pow", "arith.remf %x, %x": "fmod", "math.absf %x": "fabs"}
    ops |= {
        "math.roundeven %x": "rint",
        "arith.maxnumf %x, %x": "fmax",
        "math.fma %x, %x, %x": "fma",
    }
    body = [f"%r{n} = {op} : {type}" for n, op in enumerate(ops)]
    text = listing(f"%x: {type}", "\n".join([*body, f"%s, %c = math.sincos %x : {type}"]))
    assert all(f"spirv.CL.{name} " in text for name in (*ops.values(), "sin", "cos"))


@pytest.mark.parametrize("type", ["i1", "i8", "i32", "i64", "index", "vector<2xi32>"])
def test_integer_ops_need_no_glsl(type):
    names = "remsi floordivsi ceildivsi maxsi minui".split()
    body = [f"%{name} = arith.{name} %x, %x : {type}" for name in names]
    body += [f"%{name} = math.{name} %x : {type}" for name in "absi ctlz cttz ctpop".split()]
    body += [f"%{s}:2 = arith.mul{s}i_extended %x, %x : {type}" for s in "su"]
    text = listing(f"%x: {type}", "\n".join(body))
    assert "spirv.GL." not in text and "Extended" not in text


@pytest.mark.parametrize(("flags", "may_fuse"), [("", False), ("fastmath<contract>", True)])
def test_fusing_is_forbidden_for_the_whole_kernel(flags, may_fuse):
    text = listing("%x: f32", f"%y = arith.mulf %x, %x {flags} : f32")
    assert ("ContractionOff" not in text) == may_fuse


def test_memory_of_every_kind():
    tables = """memref.global "private" constant @table : memref<4xi32> = dense<[3, 1, 4, 1]>
        memref.global "private" constant @flags : memref<2xi1> = dense<[true, false]>"""
    shared = "memref<4xi32, #gpu.address_space<workgroup>>"
    body = f"""%i = gpu.thread_id x
        %table = memref.get_global @table : memref<4xi32>
        %flags = memref.get_global @flags : memref<2xi1>
        %shared = memref.alloc() : {shared}
        %own = memref.alloca() : memref<4xi32>
        %x = memref.load %table[%i] : memref<4xi32>
        %flag = memref.load %flags[%i] : memref<2xi1>
        memref.store %flag, %said[%i] : memref<2xi1>
        memref.store %x, %own[%i] : memref<4xi32>
        %y = memref.atomic_rmw maxs %x, %shared[%c0] : (i32, {shared}) -> i32
        gpu.barrier
        %z = memref.atomic_rmw addi %y, %out[%c1] : (i32, memref<2xi32>) -> i32"""
    text = listing("%out: memref<2xi32>, %said: memref<2xi1>", body, tables)
    assert "UniformConstant" in text and "UniformMemory" not in text
    assert text.count("AcquireRelease|WorkgroupMemory|CrossWorkgroupMemory") == 3


@pytest.mark.parametrize(("capabilities", "api"), [("Kernel", ""), ("Int64", "api=OpenCL, ")])
def test_a_target_without_addresses_is_refused(capabilities, api):
    text = kernels.kernel("", "", capabilities=capabilities)
    with pytest.raises(spvdialect.Error, match="requires the capability Addresses"):
        spvdialect.compile(spvdialect.parse(text.replace("#spirv.res", f"{api}#spirv.res")))


def test_the_passes_give_a_kernel_module_too():
    body = "%x = memref.load %a[%c1] : memref<4xf32>"
    op = spvdialect.parse(kernels.kernel("%a: memref<4xf32>", body, capabilities=OPENCL))
    passes = "convert-gpu-to-spirv{use-64bit-index}, spirv-lower-abi-attrs, spirv-update-vce"
    PassManager(passes).run(op)
    oracles.validate(spvdialect.serialize(op), "opencl2.2")
    assert "Physical64 OpenCL" in str(op)


WIDE_INDEX = kernels.kernel(
    "%out: memref<?xindex>, %step: index",
    """%i = gpu.global_id x
    %width = gpu.block_dim x
    %n = memref.dim %out, %c0 : memref<?xindex>
    %far = arith.constant 4294967296 : index
    %at = arith.muli %i, %far : index
    %picked = scf.index_switch %at -> index
    case 4294967296 { scf.yield %n : index }
    default { scf.yield %width : index }
    %sum = scf.for %k = %c0 to %at step %step iter_args(%s = %picked) -> index {
      %t = arith.addi %s, %k : index
      scf.yield %t : index
    }
    memref.store %sum, %out[%i] : memref<?xindex>""",
)


def test_an_index_of_64_bits(device):
    binary, step = compiled(WIDE_INDEX, "vulkan1.1", use_64bit_index=True), 3 << 30
    out = np.zeros(3, np.int64)
    spvdialect.run(binary, buffers=[out], groups=3, push_constants=[step], device=device)
    assert out.tolist() == [1, 3 + step, 1 + 3 * step]


def test_the_command_takes_an_index_of_64_bits(tmp_path):
    source, output = tmp_path / "kernel.mlir", tmp_path / "kernel.spv"
    source.write_text(WIDE_INDEX)
    assert command(["compile", str(source), "-o", str(output)]) == 1
    assert command(["compile", str(source), "--use-64bit-index", "-o", str(output)]) == 0
    oracles.validate(output.read_bytes(), "vulkan1.1")


@pytest.mark.parametrize("type", ["ui8", "si16", "si32"])
def test_integers_with_a_sign_can_be_copied(type):
    buffer = f"memref<4x{type}>"
    body = f"%x = memref.load %m[%c0] : {buffer}\nmemref.store %x, %m[%c1] : {buffer}"
    assert f"ptr<{type[1:]}, CrossWorkgroup>" in listing(f"%m: {buffer}", body)
    assert "OpAtomic" not in oracles.disassemble(
        kernels.compiled(kernels.kernel(f"%m: {buffer}", body))
    )
