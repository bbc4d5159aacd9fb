// The ops that make sense only in a certain place, or beside a symbol.
!tensor = !spirv.arm.tensor<2x2xi32>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  spirv.NV.SamplerImageAddressingMode {bit_width = 64 : i32}
  spirv.SpecConstant @on spec_id(0) = true
  spirv.SpecConstant @size spec_id(1) = 8 : i32
  spirv.SpecConstantComposite @pair (@size, @size) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @four (@size) : vector<4xi32>
  spirv.mlir.global @twice : i32 {
    %size = spirv.mlir.referenceof @size : i32
    %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%size, %size) : (i32, i32) -> i32
    spirv.mlir.yield %sum : i32
  }
  spirv.INTEL.ConditionalCapability {condition = @on, capability = #spirv.capability<Int64>}
  spirv.INTEL.ConditionalExtension {condition = @on, extension = "SPV_KHR_fma"}
  spirv.INTEL.ConditionalEntryPoint {condition = @on, execution_model = #spirv.execution_model<GLCompute>, fn = @main, entry_name = "other", interface = []}
  spirv.GlobalVariable @counter : !spirv.ptr<i32, Workgroup>
  spirv.GlobalExtInst @note "NonSemantic.Notes" 1 ["text"] : none

  spirv.func @main() "None" {
    %counter = spirv.mlir.addressof @counter : !spirv.ptr<i32, Workgroup>
    %size = spirv.mlir.referenceof @twice : i32
    %type = spirv.mlir.type_id f32
    %said = spirv.ExtInst "NonSemantic.Notes" 2 [f32] () : () -> none
    %old = spirv.mlir.instruction 232 [@counter, @size, @twice] () : () -> i32
    spirv.Return
  }
  spirv.func @structured(%c: i1, %k: i32) -> i32 "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %c, ^body, ^merge
    ^body:
      spirv.mlir.selection {
        spirv.Switch %k : i32, [
          default: ^join,
          1: ^leave,
          2: ^again,
          3: ^inner
        ]
      ^leave:
        spirv.mlir.break
      ^again:
        spirv.mlir.continue
      ^inner:
        spirv.mlir.selection {
          spirv.BranchConditional %c, ^out, ^stay
        ^out:
          spirv.mlir.switch_break
        ^stay:
          spirv.mlir.merge
        }
        spirv.Kill
      ^join:
        spirv.mlir.merge
      }
      spirv.Branch ^continue
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %k : i32
  }
  spirv.func @tangled(%c: i1) "None" {
    spirv.BranchConditional %c, ^left, ^right
  ^left:
    spirv.mlir.merge_hint [1] control [0]
    spirv.BranchConditional %c, ^right, ^end
  ^right:
    spirv.BranchConditional %c, ^left, ^end
  ^end:
    spirv.mlir.label 1
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @counter
  spirv.ExecutionMode @main "SubgroupSize", 32
  spirv.ExecutionModeId @main "LocalSizeId" [@size, 1 : i32, 1 : i32]

  spirv.GlobalVariable @result bind(0, 0) : !spirv.ptr<!tensor, UniformConstant>
  spirv.ARM.Graph @weights() -> !tensor {
    %weights = spirv.ARM.GraphConstant {graph_constant_id = 3 : i32} : !tensor
    spirv.ARM.GraphOutputs %weights : !tensor
  }
  spirv.ARM.GraphEntryPoint @weights, @result
}
