"""The edges of the vector dialect, with mlir-opt as the judge."""

import pytest

import spvdialect
from spvdialect.dialects import vector
from spvdialect.errors import Diagnostic
from spvdialect.ir import AffineMap
from spvdialect.ir.core import Block
from spvdialect.ir.types import MemRefType, VectorType, f32, index
from support.mlir_verdict.judges import mlir_readings, our_fault

ARGUMENTS = """%x: f32, %i: index, %v: vector<4xf32>, %s: vector<[4]xf32>, %w: vector<2x4xf32>,
    %one: vector<[1]xf32>, %on: vector<4xi1>, %m: memref<?x?xf32>, %t: tensor<?xf32>,
    %gaps: memref<4xf32, strided<[2]>>, %dense: memref<2x4xf32, strided<[4, 1]>>"""
SUM = "vector.reduction <add>, %v : vector<4xf32> into f32"
READ = "vector.transfer_read %m[%i, %i], %x {} : memref<?x?xf32>, vector<2x4xf32>"


def permuted(results):
    return f"{{permutation_map = affine_map<(a, b) -> ({results})>}}"


def contraction(maps, kinds, acc="%v", result="vector<4xf32>"):
    maps = ", ".join(f"affine_map<(a, b) -> ({each})>" for each in maps.split(";"))
    kinds = ", ".join(f'"{kind}"' for kind in kinds.split())
    return (
        f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
        f"%w, %v, {acc} : vector<2x4xf32>, vector<4xf32> into {result}"
    )


# What our message says; nothing for a valid op.
OPS = {
    "vector.broadcast %one : vector<[1]xf32> to vector<[4]xf32>": "only dimensions of size 1",
    "vector.broadcast %v : vector<4xf32> to vector<[4]xf32>": "only dimensions of size 1",
    "vector.from_elements %x : vector<2xf32>": "expected 2",
    "vector.extract %v[0] : vector<1xf32> from vector<4xf32>": "",
    "vector.extract %v[0] : vector<f32> from vector<4xf32>": "expected result type 'f32'",
    "vector.extract %v[-2] : f32 from vector<4xf32>": "index outside",
    "vector.insert %x, %w [1] : f32 into vector<2x4xf32>": "with 1 indices",
    '"vector.insert"(%x, %v, %i) <{static_position = array<i64: 1>}> '
    ": (f32, vector<4xf32>, index) -> vector<4xf32>": "",
    "vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} "
    ": vector<[4]xf32> to vector<[2]xf32>": "part of a scalable dimension",
    "vector.insert_strided_slice %v, %w {offsets = [0, 1], strides = [1]} "
    ": vector<4xf32> into vector<2x4xf32>": "out of the bounds",
    "vector.scalable.extract %s[1] : vector<2xf32> from vector<[4]xf32>": "multiple of 2",
    'vector.print %x : f32 str "text"': "beside a string",
    "vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>": "from -1 to 7",
    "vector.deinterleave %one : vector<[1]xf32> -> vector<[1]xf32>": "even last size",
    "vector.transpose %w, [1, 1] : vector<2x4xf32> to vector<4x4xf32>": "each dimension",
    "vector.shape_cast %s : vector<[4]xf32> to vector<[2]x[2]xf32>": "as many scalable",
    "vector.bitcast %v : vector<4xf32> to vector<4xindex>": "256 bits from 128",
    "vector.reduction <xor>, %v : vector<4xf32> into f32": "cannot combine 'f32' by 'xor'",
    "vector.scan <add>, %w, %v {inclusive = true, reduction_dim = -1} "
    ": vector<2x4xf32>, vector<4xf32>": "cannot scan dimension -1",
    "vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>": "on the left alone",
    contraction("a, b; b; b", "reduction parallel"): "reduction along a dimension of both",
    contraction("a, b; a; b", "reduction parallel"): "the same sizes",
    contraction("a, b; b; a", "parallel reduction"): "do not give",
    contraction("a, b; b; ", "reduction reduction", "%x", "f32"): "do not give",
    contraction("a, b; b", "parallel reduction"): "3 indexing maps",
    contraction("a, b; b; a", "parallel window"): "no IteratorType",
    "vector.constant_mask [2] : vector<[4]xi1>": "all of a scalable dimension",
    "vector.constant_mask [0, 1] : vector<2x4xi1>": "all its bounds to be 0",
    "vector.load %gaps[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>": "last stride of 1",
    "vector.load %gaps[%i] : memref<4xf32, strided<[2]>>, vector<1x1xf32>": "fewer dimensions",
    "vector.load %m[%i, %i] {alignment = 3} : memref<?x?xf32>, vector<2xf32>": "power of two",
    "vector.type_cast %dense : memref<2x4xf32, strided<[4, 1]>> to memref<2xvector<4xf32>>": "",
    "vector.type_cast %dense : memref<2x4xf32, strided<[4, 1]>>"
    " to memref<2xvector<4xf32>, strided<[1]>>": "",
    "vector.type_cast %gaps : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>": "row-major",
    READ.format(permuted("0, 0")): "",
    READ.format(permuted("a, a")): "each 0 or another dim",
    READ.format(permuted("a + b, 1")): "each 0 or another dim",
    READ.format("{in_bounds = [true]}"): "expected 2 flags",
    READ.format(", %on"): "vector<2x4xi1>",
    READ.format(f", %on {permuted('0, a')}"): "",
    "vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<2x4xf32>": "needs a 'permutation_map'",
    f"vector.transfer_write %v, %m[%i, %i] {permuted('0')} "
    ": vector<4xf32>, memref<?x?xf32>": "several lanes to one element",
    f"vector.mask %on, %x {{ {SUM} }} : vector<4xi1> -> f32": "passthru only for",
    f"vector.mask %on {{ {SUM} {SUM} }} : vector<4xi1> -> f32": "one op to mask",
    f"vector.mask %on {{ {SUM} vector.yield %x : f32 }} : vector<4xi1> -> f32": "must yield",
    f"vector.mask %on {{ {READ.format('')} }} : vector<4xi1> -> vector<2x4xf32>": "vector<2x4xi1>",
    "vector.mask %on { arith.negf %x : f32 } : vector<4xi1> -> f32": "cannot mask 'arith.negf'",
}


def function(body, results=""):
    return f"func.func @f({ARGUMENTS}) -> ({results}) {{\n{body}\n}}\n"


@pytest.fixture(scope="module")
def readings():
    return dict(zip(OPS, mlir_readings([function(f"{op}\nreturn") for op in OPS]), strict=True))


@pytest.mark.parametrize("op", OPS)
def test_our_verdict_is_that_of_mlir(op, readings):
    fault = our_fault(function(f"{op}\nreturn"))
    assert OPS[op] in fault
    assert bool(fault) == bool(OPS[op]) == (not readings[op].printed)


def optimized(body, results):
    module = spvdialect.parse(function(body, results))
    spvdialect.optimize(module)
    module.verify()
    return str(module)


def test_a_masked_op_is_not_taken_for_a_plain_one():
    text = optimized(
        f"""%0 = {SUM}
        %1 = vector.mask %on {{ {SUM} }} : vector<4xi1> -> f32
        %unused = vector.mask %on {{ {SUM} }} : vector<4xi1> -> f32
        return %0, %1 : f32, f32""",
        "f32, f32",
    )
    assert (text.count("vector.reduction"), text.count("{ vector.reduction")) == (2, 1)


@pytest.mark.parametrize(
    "write",
    [
        "vector.store %v, %b[%zero] : memref<4xf32>, vector<4xf32>",
        "vector.mask %on { vector.transfer_write %v, %b[%zero] : vector<4xf32>, memref<4xf32> }"
        " : vector<4xi1>",
        """%whole = vector.type_cast %b : memref<4xf32> to memref<vector<4xf32>>
        memref.store %v, %whole[] : memref<vector<4xf32>>""",
    ],
)
def test_a_load_is_not_forwarded_past_a_vector_that_is_written(write):
    text = optimized(
        f"""%zero = arith.constant 0 : index
        %two = arith.constant 2 : index
        %b = memref.alloca() : memref<4xf32>
        memref.store %x, %b[%two] : memref<4xf32>
        {write}
        %0 = memref.load %b[%two] : memref<4xf32>
        return %0 : f32""",
        "f32",
    )
    assert "memref.load" in text and "vector." in text


def test_a_masked_op_keeps_its_location():
    body = f'vector.mask %on {{ {SUM} loc("inner":1:2) }} : vector<4xi1> -> f32\nreturn'
    text = spvdialect.to_text(spvdialect.parse(function(body)), debug_info=True)
    assert 'loc("inner":1:2)' in spvdialect.to_text(spvdialect.parse(text), debug_info=True)


def test_a_lowering_names_the_op_that_it_lacks():
    module = spvdialect.parse("""module attributes {gpu.container_module} { gpu.module @kernels {
        gpu.func @f(%m: memref<8xf32>, %i: index) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
          %v = vector.load %m[%i] : memref<8xf32>, vector<4xf32>
          vector.print %v : vector<4xf32>
          gpu.return
        }}}""")
    with pytest.raises(Diagnostic, match=r":5:11: error: 'vector\.print' op "):
        spvdialect.compile(module)


def test_constructors_work_out_result_types():
    block = Block()
    types = VectorType((2, 4), f32), index, MemRefType((8, 8), f32)
    v, i, m = map(block.add_argument, types)
    row = vector.ExtractOp(v, [i])
    element = vector.ToElementsOp(row.result).elements[3]
    made = {
        row: "vector<4xf32>",
        vector.InsertOp(element, v, [i, 1]): "vector<2x4xf32>",
        vector.TransposeOp(v, [1, 0]): "vector<4x2xf32>",
        vector.ShuffleOp(v, v, [0, 3, 1]): "vector<3x4xf32>",
        vector.InterleaveOp(v, v): "vector<2x8xf32>",
        vector.OuterProductOp(row.result, row.result): "vector<4x4xf32>",
        vector.ExtractStridedSliceOp(v, [0, 1], [2, 3], [1, 1]): "vector<2x3xf32>",
        vector.TransferReadOp(
            m, [i, i], element, AffineMap.identity(2), [True, False], v.type
        ): "vector<2x4xf32>",
    }
    for op, type in made.items():
        op.verify_self()
        assert str(op.result.type) == type


def test_the_elements_of_a_huge_vector_are_not_listed():
    with pytest.raises(Diagnostic, match="cannot list the 1000000000000 elements"):
        spvdialect.parse("vector.to_elements %v : vector<1000000x1000000xi8>")
