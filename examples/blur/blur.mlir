// Four linear samples, one at each corner of a pixel, weigh its neighbours by 1 2 1 each way.
!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
!target = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, ImageQuery], []> {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @source bind(0, 0) : !spirv.ptr<!texture, UniformConstant>
  spirv.GlobalVariable @target bind(0, 1) : !spirv.ptr<!target, UniformConstant>

  spirv.func @at_corner(%pixel: vector<2xi32>, %corner: vector<2xi32>, %size: vector<2xi32>) -> vector<4xf32> "None" {
    %source = spirv.mlir.addressof @source : !spirv.ptr<!texture, UniformConstant>
    %texture = spirv.Load "UniformConstant" %source : !texture
    %sum = spirv.IAdd %pixel, %corner : vector<2xi32>
    %texels = spirv.ConvertSToF %sum : vector<2xi32> to vector<2xf32>
    %whole = spirv.ConvertSToF %size : vector<2xi32> to vector<2xf32>
    %at = spirv.FDiv %texels, %whole : vector<2xf32>
    %level = spirv.Constant 0.0 : f32
    %colour = spirv.ImageSampleExplicitLod %texture, %at ["Lod"], %level : !texture, vector<2xf32>, f32 -> vector<4xf32>
    spirv.ReturnValue %colour : vector<4xf32>
  }

  spirv.func @blur() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %xyz = spirv.Load "Input" %id : vector<3xi32>
    %pixel = spirv.VectorShuffle [0 : i32, 1 : i32] %xyz, %xyz : vector<3xi32>, vector<3xi32> -> vector<2xi32>
    %target = spirv.mlir.addressof @target : !spirv.ptr<!target, UniformConstant>
    %image = spirv.Load "UniformConstant" %target : !target
    %size = spirv.ImageQuerySize %image : !target -> vector<2xi32>
    %c00 = spirv.Constant dense<[0, 0]> : vector<2xi32>
    %c01 = spirv.Constant dense<[0, 1]> : vector<2xi32>
    %c10 = spirv.Constant dense<[1, 0]> : vector<2xi32>
    %c11 = spirv.Constant dense<[1, 1]> : vector<2xi32>
    %a = spirv.FunctionCall @at_corner(%pixel, %c00, %size) : (vector<2xi32>, vector<2xi32>, vector<2xi32>) -> vector<4xf32>
    %b = spirv.FunctionCall @at_corner(%pixel, %c01, %size) : (vector<2xi32>, vector<2xi32>, vector<2xi32>) -> vector<4xf32>
    %c = spirv.FunctionCall @at_corner(%pixel, %c10, %size) : (vector<2xi32>, vector<2xi32>, vector<2xi32>) -> vector<4xf32>
    %d = spirv.FunctionCall @at_corner(%pixel, %c11, %size) : (vector<2xi32>, vector<2xi32>, vector<2xi32>) -> vector<4xf32>
    %left = spirv.FAdd %a, %b : vector<4xf32>
    %right = spirv.FAdd %c, %d : vector<4xf32>
    %sum = spirv.FAdd %left, %right : vector<4xf32>
    %quarter = spirv.Constant 0.25 : f32
    %mean = spirv.VectorTimesScalar %sum, %quarter : (vector<4xf32>, f32) -> vector<4xf32>
    // A write outside the image is dropped.
    spirv.ImageWrite %image, %pixel, %mean : !target, vector<2xi32>, vector<4xf32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @blur, @id
  spirv.ExecutionMode @blur "LocalSize", 8, 8, 1
}
