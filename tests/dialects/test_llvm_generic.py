"""MLIR and we read each other's generic syntax, for every op of the llvm dialect."""

import pytest

import spvdialect
from spvdialect.dialects import llvm
from support.oracles import tool

# The names of ops, by the syntax that they share.
ALIKE = {
    "OP %x, %x : i32": "add sub mul udiv sdiv urem srem and or xor shl lshr ashr",
    "OP %y, %y : f32": "fadd fsub fmul fdiv frem",
    "OP(%y) : (f32) -> f32": """intr.fabs intr.floor intr.ceil intr.trunc intr.round intr.roundeven
        intr.sqrt intr.exp intr.exp2 intr.log intr.log2 intr.sin intr.cos intr.tan intr.asin
        intr.acos intr.atan intr.sinh intr.cosh intr.tanh""",
    "OP(%y, %y) : (f32, f32) -> f32": "intr.atan2 intr.pow intr.minnum intr.maxnum intr.copysign",
    "OP(%x, %x) : (i32, i32) -> i32": "intr.smin intr.smax intr.umin intr.umax",
    "OP(%x) : (i32) -> i32": "intr.ctpop intr.bitreverse",
    '"OP"(%x) <{is_zero_poison = false}> : (i32) -> i32': "intr.ctlz intr.cttz",
    "OP %x : i32 to i64": "zext sext",
    "OP %x : i32 to f32": "sitofp uitofp bitcast",
    "OP %y : f32 to i32": "fptosi fptoui",
    "OP : i32": "mlir.zero mlir.undef mlir.poison",
}
LINES = [form.replace("OP", f"llvm.{op}") for form, ops in ALIKE.items() for op in ops.split()]
TEXT = """
llvm.mlir.global private constant @g(3 : i32) {addr_space = 0 : i32} : i32
llvm.func @d(i32) -> i32 attributes {convergent}
llvm.func internal @f(%x: i32, %y: f32, %p: !llvm.ptr, %v: vector<2xf32>) -> i32 {
  LINES
  llvm.call @d(%x) : (i32) -> i32
  llvm.mlir.constant(1 : i32) : i32
  llvm.mlir.addressof @g : !llvm.ptr
  llvm.fneg %y : f32
  llvm.intr.fma(%y, %y, %y) : (f32, f32, f32) -> f32
  llvm.icmp "eq" %x, %x : i32
  %c = llvm.fcmp "olt" %y, %y : f32
  llvm.select %c, %y, %y : i1, f32
  llvm.trunc %x : i32 to i8
  llvm.fptrunc %y : f32 to f16
  llvm.fpext %y : f32 to f64
  llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.inttoptr %x : i32 to !llvm.ptr
  llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.getelementptr %p[%x, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.load %p : !llvm.ptr -> i32
  llvm.store volatile %x, %p atomic seq_cst {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.atomicrmw xchg %p, %x seq_cst : !llvm.ptr, i32
  %s = llvm.cmpxchg %p, %x, %x seq_cst seq_cst : !llvm.ptr, i32
  llvm.fence seq_cst
  llvm.extractvalue %s[0] : !llvm.struct<(i32, i1)>
  llvm.insertvalue %x, %s[0] : !llvm.struct<(i32, i1)>
  llvm.extractelement %v[%x : i32] : vector<2xf32>
  llvm.insertelement %y, %v[%x : i32] : vector<2xf32>
  llvm.shufflevector %v, %v [0, 3] : vector<2xf32>
  llvm.cond_br %c weights([1, 2]), ^a(%x : i32), ^b
^a(%z: i32):
  llvm.switch %z : i32, ^b [1: ^a(%x : i32), 2: ^c]
^b:
  llvm.br ^d(%x : i32)
^c:
  llvm.unreachable
^d(%w: i32):
  llvm.return %w : i32
}""".replace("LINES", "\n  ".join(LINES))


def test_the_sample_has_every_op():
    classes = [getattr(llvm, name) for name in dir(llvm) if name.endswith("Op")]
    names = {each.name for each in classes if issubclass(each, spvdialect.ir.Operation)}
    assert {op.name for op in spvdialect.parse(TEXT).walk()} == {"builtin.module", *names}


def test_mlir_reads_ours():
    ours = spvdialect.to_text(spvdialect.parse(TEXT), generic=True)
    assert tool("mlir-opt", data=ours.encode()) == tool("mlir-opt", data=TEXT.encode())


def test_we_read_mlirs():
    theirs = spvdialect.parse(
        tool("mlir-opt", "--mlir-print-op-generic", data=TEXT.encode()).decode()
    )
    theirs.verify()
    assert str(theirs) == str(spvdialect.parse(TEXT))


def test_a_call_needs_no_sizes_and_has_no_bundles():
    text = """llvm.func @f(%x: i32) {
      "llvm.call"(%x) <{callee = @f SIZES}> : (i32) -> ()
      llvm.return
    }"""
    assert "llvm.call @f(%arg0) : " in str(spvdialect.parse(text.replace("SIZES", "")))
    with pytest.raises(spvdialect.Error, match="operand bundles"):
        spvdialect.parse(text.replace("SIZES", ", operandSegmentSizes = array<i32: 0, 1>"))
