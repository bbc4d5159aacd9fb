"""`compile` on whole programs: names, workgroup sizes, and many arguments."""

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import gpu, spirv
from spvdialect.passes import PassManager
from support import kernels, oracles

SIZE_KERNEL = """
gpu.module @{module} {{
  gpu.func @{name}(%out: memref<64xi32>) kernel {{
    %x = gpu.thread_id x
    %w = gpu.block_dim x
    %h = gpu.block_dim y
    %n = arith.muli %w, %h : index
    %v = arith.index_cast %n : index to i32
    memref.store %v, %out[%x] : memref<64xi32>
    gpu.return
  }}
}}"""


def program(**launches):
    """A module `m_NAME` with a kernel `NAME` for each keyword, launched with these widths."""
    calls = [
        f"gpu.launch_func @m_{name}::@{name} blocks in (%c1, %c1, %c1) threads in ({x}, %c1, %c1)"
        " args(%out : memref<64xi32>)"
        for name, widths in launches.items()
        for x in widths
    ]
    constants = [f"%c{n} = arith.constant {n} : index" for n in (1, 4, 8)]
    modules = [SIZE_KERNEL.format(module=f"m_{name}", name=name) for name in launches]
    lines = [
        "module attributes {gpu.container_module} {",
        "func.func @main(%out: memref<64xi32>, %n: index) {",
        *(*constants, *calls, "return }", *modules, "}"),
    ]
    return "\n".join(lines)


def sizes(binary):
    entries = spvdialect.info(binary).entry_points
    return {each.name: tuple(each.workgroup_size) for each in entries}


def widths_seen(binary, device, name, **options):
    out = np.zeros(64, np.int32)
    spvdialect.run(binary, buffers=[out], groups=1, device=device, entry_point=name, **options)
    return out[out > 0].tolist()


def optimized(binary):
    module = spvdialect.deserialize(binary)
    spvdialect.optimize(module)
    return spvdialect.serialize(module)


def test_kernels_of_one_name_take_the_names_of_their_modules():
    pairs = [("a", "k"), ("b", "k"), ("c", "b"), ("d", "other")]
    text = "".join(SIZE_KERNEL.format(module=module, name=name) for module, name in pairs)
    assert list(sizes(kernels.compiled(text))) == ["a", "b_1", "b", "other"]


def test_launches_that_agree_give_the_size():
    binary = kernels.compiled(program(a=["%c4", "%c4"], b=["%c8"], idle=[]))
    assert sizes(binary) == {"a": (4, 1, 1), "b": (8, 1, 1), "idle": (1, 1, 1)}


@pytest.mark.parametrize("widths", [["%n"], ["%c4", "%c8"]])
def test_other_sizes_are_spec_constants(device, widths):
    binary = kernels.compiled(program(k=widths))
    for each in (binary, optimized(binary)):
        oracles.validate(each, "vulkan1.1")
        assert widths_seen(each, device, "k") == [1]
        assert widths_seen(each, device, "k", spec_constants={0: 5, 1: 3}) == [15] * 5


def test_a_fixed_size_holds_beside_a_free_one(device):
    binary = kernels.compiled(program(fixed=["%c4"], free=["%n"]))
    assert widths_seen(binary, device, "fixed") == [4] * 4
    assert widths_seen(binary, device, "free", spec_constants={0: 7}) == [7] * 7


def test_several_fixed_sizes_hold_beside_a_free_one(device):
    binary = spvdialect.compile(spvdialect.parse(program(a=["%c4"], b=["%c8"], free=["%n"])))
    oracles.validate(binary, "vulkan1.3")
    assert widths_seen(binary, device, "a", spec_constants={0: 7}) == [4] * 4
    assert widths_seen(binary, device, "b", spec_constants={}) == [8] * 8
    assert widths_seen(binary, device, "free", spec_constants={0: 7}) == [7] * 7


def summing(count):
    arguments = ", ".join(f"%a{n}: i32" for n in range(count))
    sums = "\n".join(f"%s{n + 1} = arith.addi %s{n}, %a{n} : i32" for n in range(count))
    body = (
        f"%s0 = arith.constant 0 : i32\n{sums}\nmemref.store %s{count}, %out[%c0] : memref<1xi32>"
    )
    return kernels.compiled(kernels.kernel(f"{arguments}, %out: memref<1xi32>", body))


def test_128_bytes_are_pushed_and_more_are_a_buffer(device):
    out, numbers = np.zeros(1, np.int32), np.arange(33, dtype=np.int32)
    pushed = numbers[:32].tolist()
    spvdialect.run(summing(32), buffers=[out], groups=1, push_constants=pushed, device=device)
    assert out[0] == sum(pushed)
    spvdialect.run(summing(33), buffers=[out, numbers], groups=1, device=device)
    assert out[0] == numbers.sum()


def test_each_launch_gets_the_globals_and_helpers_that_it_names(device):
    launch = """gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)
          threads(%x, %y, %z) in (%g = %c3, %h = %c1, %i = %c1) {
        %table = memref.get_global @table : memref<3xi32>
        %old = memref.load %table[%x] : memref<3xi32>
        %new = func.call @twice(%old) : (i32) -> i32
        memref.store %new, %out[%x] : memref<64xi32>
        gpu.terminator }"""
    binary = kernels.compiled(f"""
      memref.global "private" constant @table : memref<3xi32> = dense<[3, 1, 4]>
      func.func @twice(%x: i32) -> i32 {{
        %y = arith.addi %x, %x : i32
        return %y : i32 }}
      func.func @main(%out: memref<64xi32>) {{
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        {launch}
        {launch}
        return }}""")
    assert [widths_seen(binary, device, name) for name in sizes(binary)] == [[6, 2, 8]] * 2


def test_the_conversion_keeps_a_module_that_is_launched():
    module = spvdialect.parse(program(k=["%c4", "%c4"]).replace("64xi32>", "64xi32, strided<[2]>>"))
    PassManager("convert-gpu-to-spirv, spirv-lower-abi-attrs, spirv-update-vce").run(module)
    (converted,) = module.walk(spirv.ModuleOp)
    assert sizes(spvdialect.serialize(converted)) == {"k": (4, 1, 1)}
    assert len(list(module.walk(gpu.GPUFuncOp))) == 1
    with pytest.raises(spvdialect.Error, match="several block sizes"):
        PassManager("convert-gpu-to-spirv").run(spvdialect.parse(program(k=["%n"])))
