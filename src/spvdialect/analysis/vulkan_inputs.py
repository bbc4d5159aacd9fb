"""The core built-in inputs of Vulkan: the type of each, and the stages that can read it."""

from __future__ import annotations

from typing import NamedTuple

from spvdialect.ir.types import Type, f32, i1, i32, vector
from spvdialect_generated.spirv.enums import BuiltIn, ExecutionModel as Stage


class Input(NamedTuple):
    """Its integers may have any signedness. Without `stages`, it is not held to any."""

    type: Type
    stages: tuple[Stage, ...] = ()


_COMPUTE = (Stage.GLCompute, Stage.TaskEXT, Stage.MeshEXT, Stage.TaskNV, Stage.MeshNV)
_VERTEX, _FRAGMENT = (Stage.Vertex,), (Stage.Fragment,)
_TESSELLATION = (Stage.TessellationControl, Stage.TessellationEvaluation)

INPUTS = {
    BuiltIn.GlobalInvocationId: Input(vector(3, i32), _COMPUTE),
    BuiltIn.LocalInvocationId: Input(vector(3, i32), _COMPUTE),
    BuiltIn.WorkgroupId: Input(vector(3, i32), _COMPUTE),
    BuiltIn.NumWorkgroups: Input(vector(3, i32), _COMPUTE),
    BuiltIn.LocalInvocationIndex: Input(i32, _COMPUTE),
    BuiltIn.NumSubgroups: Input(i32, _COMPUTE),
    BuiltIn.SubgroupId: Input(i32, _COMPUTE),
    BuiltIn.VertexIndex: Input(i32, _VERTEX),
    BuiltIn.InstanceIndex: Input(i32, _VERTEX),
    BuiltIn.BaseVertex: Input(i32, _VERTEX),
    BuiltIn.BaseInstance: Input(i32, _VERTEX),
    BuiltIn.DrawIndex: Input(i32, (*_VERTEX, *_COMPUTE[1:])),
    BuiltIn.InvocationId: Input(i32, (Stage.TessellationControl, Stage.Geometry)),
    BuiltIn.PatchVertices: Input(i32, _TESSELLATION),
    BuiltIn.TessCoord: Input(vector(3, f32), (Stage.TessellationEvaluation,)),
    BuiltIn.FragCoord: Input(vector(4, f32), _FRAGMENT),
    BuiltIn.PointCoord: Input(vector(2, f32), _FRAGMENT),
    BuiltIn.SamplePosition: Input(vector(2, f32), _FRAGMENT),
    BuiltIn.SampleId: Input(i32, _FRAGMENT),
    BuiltIn.Layer: Input(i32, _FRAGMENT),
    BuiltIn.ViewportIndex: Input(i32, _FRAGMENT),
    BuiltIn.FrontFacing: Input(i1, _FRAGMENT),
    BuiltIn.HelperInvocation: Input(i1, _FRAGMENT),
    BuiltIn.PrimitiveId: Input(i32),
    BuiltIn.ViewIndex: Input(i32),
    BuiltIn.DeviceIndex: Input(i32),
    BuiltIn.SubgroupSize: Input(i32),
    BuiltIn.SubgroupLocalInvocationId: Input(i32),
}
