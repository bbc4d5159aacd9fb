// Each chunk prints as mlir-opt prints it, in custom and in generic syntax.
func.func private @scalars(i1, i7, si8, ui64, i128, index, f16, bf16, f32, f64, f8E5M2, f8E4M3FN, none)
func.func private @shaped(vector<4xf32>, vector<2x3xi8>, vector<f32>, tensor<2x?xf32>, tensor<f32>, tensor<0x4xi8>)
func.func private @buffers(memref<?x4xf32>, memref<f32>, memref<4xi32, 3>, memref<4xi32, 0>, memref<0x8xi32>, memref<4xvector<2xf32>, #spirv.storage_class<Workgroup>>)
func.func private @functions((i32) -> i32, () -> (), (i1, i1) -> (i1, i1), () -> (() -> i32)) -> (() -> ())
func.func private @spaced(vector < 4 x f32 >, memref<4 x ? x i32>, vector<4x
  i32>)
// -----
func.func private @arrays(!spirv.array<3xi32>, !spirv.array< 2 x !spirv.array<3xf16, stride = 2> , stride=6 >, !spirv.rtarray<vector<2xi8>, stride=2>)
func.func private @pointers(!spirv.ptr<i1,Private>, !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>)
func.func private @structs(!spirv.struct<()>, !spirv.struct<(i32 [0], f32 [4, NonReadable, NonWritable]), Block>, !spirv.struct<(!spirv.matrix<2 x vector<3xf32>> [0, MatrixStride=16, RowMajor])>, !spirv.struct<Named, (i8 [NonReadable, NonWritable])>, !spirv.struct<Empty, ()>)
func.func private @list(!spirv.struct<Node, (i32, !spirv.ptr<!spirv.struct<Node>, Uniform>)>)
func.func private @mutual(!spirv.struct<A, (!spirv.ptr<!spirv.struct<B, (!spirv.ptr<!spirv.struct<A>, Uniform>)>, Uniform>)>, !spirv.struct<B, (!spirv.ptr<!spirv.struct<A, (!spirv.ptr<!spirv.struct<B>, Uniform>)>, Uniform>)>)
func.func private @images(!spirv.sampled_image<!spirv.image<i32, Cube, IsDepth, Arrayed, MultiSampled, NeedSampler, R32i>>)
func.func private @others(!spirv.coopmatrix<8x16xi8, Workgroup, MatrixB>, !spirv.arm.tensor<2x3xi8>, !spirv.arm.tensor<?x?xi32>, !spirv.arm.tensor<*xi32>)
// -----
"t.integers"() {a = 0, b = -1 : i8, c = 255 : i8, d = 255 : ui8, e = -128 : si8, f = 0xFF : i32, g = 1 : i1, h = true, i = -5 : index, j = 18446744073709551615 : ui64, k = 0xFFFFFFFFFFFFFFFF, l = 170141183460469231731687303715884105727 : i128, m = 007 : i32, n = 1 : ui1, o = -1 : si1} : () -> ()
"t.floats"() {a = 1.0, b = 1. : f32, c = -0.0 : f16, d = 0x7FC00001 : f32, e = 1.0e40 : f32, f = 0.1 : bf16, g = 1.5E+3, h = 0x0001 : f16, i = 3.14159265358979, j = 16777217.0 : f32, k = 0x7FF0000000000000 : f64} : () -> ()
"t.strings"() {a = "", b = "tab\there\n\"q\" \\ \00\FF", c = "größe // no comment", "not bare" = 1, "bare" = 2, d.e$f} : () -> ()
"t.lists"() {a = [], b = [1, 2 : i32, 1.0, 1.0 : f32, [unit, "x"], i32, 0x7FF0000000000000 : f64], c = {}, d = {z, y = {x = @s}}, e = @a::@"b c"::@d, f = () -> i32} : () -> ()
"t.dense"() {a = dense<1> : vector<4xi32>, b = dense<[2, 2]> : vector<2xi8>, c = dense<[[1.0, 2.0], [3.0, -0.0]]> : tensor<2x2xf32>, d = dense<[true, false]> : vector<2xi1>, e = dense<> : tensor<0xi32>, f = dense<"0x0100000002000000"> : vector<2xi32>, g = dense<[255, 1]> : vector<2xui8>, h = dense<7> : tensor<i32>, i = dense<[0x7FC00000, 1.0]> : vector<2xf32>, j = dense<[1, 0]> : vector<2xi1>, k = dense<[1, -1]> : vector<2xindex>} : () -> ()
"t.arrays"() {a = array<i32>, b = array<i8: 1, -1, 255>, c = array<f32: 1.0, 2.5>, d = array<i1: true, false>} : () -> ()
// -----
"t.opaque"() {a = #t.flag, b = #t.pair<1, [2], "a>b">, c = #t<"raw">, d = #t.map<(a) -> (b)>} : () -> (!t.plain, !t.box<!t.box<i32>, {x}>, !t<"raw">, !t.fn<(i32) -> i32>)
// -----
!row = !spirv.array<4 x f32>
!rows = !spirv.array<2 x !row>
#answer = 42 : i32
#both = [#answer, !row]
func.func private @aliases(!rows, memref<4xi32, #answer>) attributes {both = #both}
// -----
%a:3 = "t.three"() : () -> (i1, i8, i16)
%b, %c:2 = "t.three"(%a#2, %a, %a#0) : (i16, i1, i1) -> (i32, i32, f32)
"t.use"(%b, %c#1, %b#0) <{kept = 1}> {loose} : (i32, f32, i32) -> ()
"t.unnamed"() : () -> i32
%name-with.$odd_1 = "t.regions"() ({}, {^only: "t.end"() : () -> ()}, {^entry(%x: i32): "t.jump"(%x)[^next, ^next] : (i32) -> () ^next: "t.end"() : () -> ()}, {^empty:}) : () -> i32
// -----
"t.use"(%later, %pair#1) : (i32, f32) -> ()
%later = "t.define"() : () -> i32
%pair:2 = "t.define"() : () -> (i32, f32)
// -----
func.func @forward(%c: i1) -> i32 {
  spirv.Branch ^define
^use:
  %sum = spirv.IAdd %x, %y : i32
  return %sum : i32
^define:
  %x = spirv.Constant 1 : i32
  %y = spirv.Constant 1 : i32
  spirv.BranchConditional %c [3, 0], ^use, ^use
^unreachable(%z: i32):
  %self = spirv.IAdd %self, %z : i32
  spirv.Branch ^unreachable(%self : i32)
}
// -----
module @outer attributes {t.note} {
  module {
  }
  module @"in ner" {
    func.func nested @f(%a: i32 {t.first}, %b: f32 loc("x":1:2)) -> (i32 {t.result = 1}, f32) attributes {t.z, t.a} {
      %r:2 = call @f(%a, %b) : (i32, f32) -> (i32, f32)
      func.return %r#0, %r#1 : i32, f32
    } loc(#place)
  }
}
#place = loc(callsite("inner"("a.c":1:2) at fused<"m">["b.c":3:4 to 5:6, unknown]))
// -----
func.func @shadow(%c: i1) {
  "t.first"() ({ %x = spirv.Constant 1 : i32 "t.use"(%x) : (i32) -> () }) : () -> ()
  "t.second"() ({ %x = spirv.Constant 1 : i32 "t.use"(%x, %c) : (i32, i1) -> () }) : () -> ()
  %x = spirv.Constant -1 : si32
  %u = spirv.Constant 4294967295 : ui32
  %f = spirv.Constant 1.0 : f16
  %v = spirv.Constant dense<1.0> : vector<2xf32>
  %w = spirv.Constant dense<[1, 2]> : vector<2xi64>
  %t = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
  %l = spirv.Constant [dense<1.0> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>
  %m = spirv.Constant dense<0> : !spirv.coopmatrix<8x8xi8, Subgroup, MatrixA>
  %0 = builtin.unrealized_conversion_cast %x, %u : si32, ui32 to i64
  return
}
// -----
spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Float16], [SPV_KHR_16bit_storage]> attributes {t.note} {
  spirv.SpecConstant @flag spec_id(3) = true
  spirv.SpecConstant @scale = 0.5 : f32
  spirv.SpecConstantComposite @pair (@scale, @scale) : vector<2xf32>
  spirv.EXT.SpecConstantCompositeReplicate @four (@scale) : vector<4xf32>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(1, 2) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
  spirv.GlobalVariable @half {binding = 4 : i32, location = 1 : i32} : !spirv.ptr<f32, Output>
  spirv.GlobalVariable @start initializer(@scale) : !spirv.ptr<f32, Private>
  spirv.func @imported(i32) -> i32 "Pure|DontInline" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "far", linkage_type = <Import>>}
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %s = spirv.mlir.referenceof @scale : f32
    %n = spirv.SpecConstantOperation wraps "spirv.IAdd"(%zero, %zero) : (i32, i32) -> i32
    %d = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
    %p = spirv.AccessChain %d[%zero, %n] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %v = spirv.Variable init(%s) : !spirv.ptr<f32, Function>
    %w = spirv.Variable : !spirv.ptr<f32, Function>
    %x = spirv.Load "StorageBuffer" %p ["Volatile|Aligned", 4] : f32
    spirv.Store "Function" %v, %x ["Nontemporal"] : f32
    spirv.CopyMemory "Function" %w, "Function" %v ["Aligned", 4], ["Volatile"] : f32
    %r = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<2xi32>
    %c = spirv.FunctionCall @imported(%zero) : (i32) -> i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  spirv.ExecutionMode @main "ContractionOff"
}
// -----
func.func @constructs(%c: i1, %n: i32, %v: vector<2xi32>) -> i32 {
  %r:2 = spirv.mlir.selection control(Flatten) -> i32, i1 {
    spirv.Switch %n : i32, [default: ^merge(%n : i32), 1: ^one, -2: ^merge(%n : i32)]
  ^one:
    %e = spirv.CompositeExtract %v[1 : i32] : vector<2xi32>
    %i = spirv.CompositeInsert %e, %v[0 : i32] : i32 into vector<2xi32>
    %w = spirv.CompositeConstruct %e, %i : (i32, vector<2xi32>) -> vector<3xi32>
    %s = spirv.VectorShuffle [0 : i32, 0xffffffff : i32] %v, %w : vector<2xi32>, vector<3xi32> -> vector<2xi32>
    spirv.Branch ^merge(%e : i32)
  ^merge(%x: i32):
    spirv.mlir.merge %x, %c : i32, i1
  }
  spirv.mlir.selection {}
  %l = spirv.mlir.loop control(Unroll) -> i32 {
    spirv.Branch ^header(%r#0 : i32)
  ^header(%i: i32):
    spirv.BranchConditional %r#1, ^continue, ^merge
  ^continue:
    spirv.Branch ^header(%i : i32)
  ^merge:
    spirv.mlir.merge %i : i32
  }
  spirv.Switch %l : i32, [default: ^end]
^end:
  spirv.ReturnValue %l : i32
}
// -----
func.func private @target() attributes {
  a = #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>,
  b = #spirv.target_env<#spirv.vce<v1.6, [Kernel], []>, api=OpenCL, AMD:DiscreteGPU:7, #spirv.resource_limits<max_compute_workgroup_size = [1, 2, 3], subgroup_size = 64, min_subgroup_size = 4>>,
  c = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, NVIDIA, #spirv.resource_limits<max_compute_shared_memory_size = 32768, max_compute_workgroup_invocations = 256>>,
  d = #spirv.entry_point_abi<workgroup_size = [4, 1, 1], subgroup_size = 32>,
  k = #spirv.target_env<#spirv.vce<v1.0, [], []>, api=Unknown, ARM:Unknown:0x10, #spirv.resource_limits<>>,
  e = #spirv.entry_point_abi<>,
  f = #spirv.interface_var_abi<(0, 1), Uniform>,
  g = #spirv.interface_var_abi<(2, 3)>,
  h = #spirv.memory_access<Volatile|Aligned>,
  i = #spirv.scope<Device>,
  j = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<cooperative_matrix_properties_khr = [#spirv.coop_matrix_props_khr<m_size = 8, n_size = 8, k_size = 32, a_type = i8, b_type = i8, c_type = i32, result_type = i32, acc_sat = true, scope = <Subgroup>>]>>
}
