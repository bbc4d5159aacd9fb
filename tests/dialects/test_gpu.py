"""The edges of the gpu dialect, with mlir-opt as the judge."""

import pytest

import spvdialect
from spvdialect import ir
from spvdialect.dialects import gpu
from spvdialect.meaning import is_convergent, is_speculatable
from support.mlir_verdict.judges import mlir_readings, our_fault

PROGRAM = """
!a = !gpu.mma_matrix<2x4xf32, "AOp">
!b = !gpu.mma_matrix<4x4xf32, "BOp">
!c = !gpu.mma_matrix<4x4xf32, "COp">
module attributes {gpu.container_module} {
  gpu.module @k {
    gpu.func @kernel(%x: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    func.func @lowered(%x: f32) attributes {gpu.kernel} { return }
  }
  func.func @f(%n: index, %i: i32, %f: f32, %v: vector<4xf32>, %a: !a, %b: !b, %c: !c,
      %m: memref<4xf32>, %open: memref<?xf32, 1>, %wide: memref<8xf32, strided<[2]>>) {
    OP
    return
  }
}
"""
GRID = "blocks in (%n, %n, %n) threads in (%n, %n, %n)"
LAUNCH = """gpu.launch blocks(%0, %1, %2) in (%3 = %n, %4 = %n, %5 = %n)
    threads(%6, %7, %8) in (%9 = %n, %10 = %n, %11 = %n)"""
REDUCE = "gpu.all_reduce %f {{ ^bb0(%x: f32, %y: {}): {} }} : (f32) -> f32"
SPREAD = "gpu.warp_execute_on_lane_0(%n)[4] -> {} {{ gpu.yield %v : vector<4xf32> }}"
NOTE = "arith.constant {{note = {}}} 1 : i32"
KERNEL = '#gpu.kernel_metadata<"a", () -> ()>'

# What our message says; nothing for a valid op.
OPS = {
    f"gpu.launch_func @k::@lowered {GRID}": "",
    f"gpu.launch_func @k::@kernel {GRID} args(%i : i32)": "passes (i32), but @k::@kernel takes",
    f"gpu.launch_func @k::@helper {GRID}": "is no kernel",
    f"gpu.launch_func @k::@none {GRID}": "finds no function",
    f"gpu.launch_func @f::@kernel {GRID}": "finds no 'gpu.module'",
    f"{LAUNCH} {{ gpu.yield }}": "needs 'gpu.terminator'",
    f"{LAUNCH} private(%p : memref<f32, #gpu.address_space<global>>) {{ gpu.terminator }}": "space",
    "gpu.terminator": "expects parent op",
    "gpu.wait async": "needs a name",
    "gpu.alloc () : memref<?xf32>": "an operand for each '?'",
    "gpu.alloc ()[%n] : memref<4xf32>": "needs 0 symbols",
    "gpu.memcpy %open, %m : memref<?xf32, 1>, memref<4xf32>": "",
    "gpu.memcpy %wide, %m : memref<8xf32, strided<[2]>>, memref<4xf32>": "another shape",
    "gpu.memset %m, %i : memref<4xf32>, i32": "cannot fill",
    "gpu.dynamic_shared_memory : memref<?xi8, 3>": "workgroup memory",
    "gpu.dynamic_shared_memory : memref<?xi8>": "workgroup memory",
    "gpu.all_reduce %f {} : (f32) -> f32": "either an operation or a region",
    "gpu.all_reduce xor %f {} : (f32) -> f32": "cannot reduce",
    REDUCE.format("i32", "gpu.yield %x : f32"): "two arguments",
    REDUCE.format("f32", "gpu.yield"): "must yield one",
    REDUCE.format("f32", "cf.br ^end ^end: gpu.yield %y : f32"): "",
    "gpu.subgroup_reduce minimumf %i : (i32) -> i32": "cannot reduce",
    "gpu.subgroup_reduce add %f cluster(size = 3) : (f32) -> f32": "not a power of two",
    "gpu.subgroup_reduce add %f {cluster_stride = 2 : i32} : (f32) -> f32": "no cluster size",
    "gpu.rotate %f, 4, 4 : f32": "in the range",
    "gpu.subgroup_broadcast %f, specific_lane : f32": "takes a lane",
    SPREAD.format("vector<1xf32>"): "",
    SPREAD.format("vector<2xf32>"): "a vector of 4 lanes",
    SPREAD.format("()"): "must yield a value for each",
    "gpu.subgroup_mma_compute %b, %a, %c : !b, !a -> !c": "in the order",
    "gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c": "cannot add the product",
    "gpu.subgroup_mma_load_matrix %wide[] {leadDimension = 1 : index}"
    " : memref<8xf32, strided<[2]>> -> !a": "a stride of 1",
    NOTE.format('!gpu.mma_matrix<4xf32, "AOp">'): "two static sizes",
    NOTE.format('!gpu.mma_matrix<4x4xi8, "AOp">'): "not 'i8'",
    NOTE.format('#gpu.object<1, "">'): "a GPU target",
    NOTE.format("#gpu.select_object<-1>"): "cannot be -1",
    NOTE.format(f"#gpu.kernel_table<[{KERNEL}, {KERNEL}]>"): "two kernels",
    NOTE.format("#gpu.loop_dim_map<processor = block_x>"): "missing its parameter",
    NOTE.format("#gpu.mask<0x10000000000000000>"): "64 bits",
    "arith.constant {gpu.known_grid_size = array<i32: 1>} 1 : i32": "3 sizes",
    "arith.constant {gpu.container_module} 1 : i32": "for a 'builtin.module'",
}
TEXTS = {PROGRAM.replace("OP", op): fault for op, fault in OPS.items()} | {
    f"func.func @f(%n: index) {{ gpu.launch_func @k::@f {GRID} return }}\n": "container_module",
    "gpu.module @k [] {}\n": "empty list of targets",
    "gpu.module @k [1] {}\n": "GPU targets",
    """func.func @f(%s: !gpu.sparse.spmat_handle, %d: !gpu.sparse.dntensor_handle) {
      "gpu.spmm_buffer_size"(%s, %d, %d) <{computeType = f32, resultSegmentSizes = array<i8: 1, 0>}>
        : (!gpu.sparse.spmat_handle, !gpu.sparse.dntensor_handle, !gpu.sparse.dntensor_handle)
        -> index
      return
    }\n""": "dense i32 array",
    "gpu.module @k { gpu.func @f(%x: i8 {note}) { gpu.return } }\n": "dialect attributes",
    "gpu.binary @b []\n": "at least one object",
}


def test_mlir_gives_these_verdicts():
    accepted = [bool(reading.printed) for reading in mlir_readings(list(TEXTS))]
    assert dict(zip(TEXTS, accepted)) == {text: not fault for text, fault in TEXTS.items()}


@pytest.mark.parametrize(("text", "fault"), TEXTS.items(), ids=range(len(TEXTS)))
def test_we_give_them_too(text, fault):
    assert fault in our_fault(text) if fault else not our_fault(text)


@pytest.mark.parametrize(
    "line",
    [
        "gpu.barrier",
        "gpu.all_reduce add %f {} : (f32) -> f32",
        "gpu.subgroup_reduce add %f : (f32) -> f32",
        "gpu.shuffle up %f, %i, %i : f32",
        "gpu.rotate %f, 1, 4 : f32",
        "gpu.subgroup_broadcast %f, first_active_lane : f32",
        SPREAD.format("vector<1xf32>"),
    ],
)
def test_what_invocations_do_together_stays_where_it_is(line):
    *_, op, _ = spvdialect.parse(PROGRAM.replace("OP", line)).body.entry.last.body.entry.ops
    assert is_convergent(op) and not is_speculatable(op)


def test_later_attributes_come_after_the_region_in_a_constructor():
    body, handler = ir.Region([ir.Block()]), gpu.SelectObjectAttr()
    module = gpu.GPUModuleOp("k", None, body, handler)
    assert module.body is body and module.offloading_handler is handler


@pytest.mark.parametrize(
    ("handler", "line", "error"),
    [
        ("<#gpu.select_object<1>>", "", "selects one of several objects"),
        ("", '%0 = gpu.cluster_id x gpu.printf "%d", %0 : index', "cannot be converted"),
    ],
)
def test_compile_refuses_what_vulkan_lacks(handler, line, error):
    text = f"gpu.module @k {handler} {{ gpu.func @f() kernel {{ {line} gpu.return }} }}"
    with pytest.raises(spvdialect.Error, match=error):
        spvdialect.compile(spvdialect.parse(text))
