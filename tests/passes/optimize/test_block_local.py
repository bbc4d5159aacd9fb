"""Passes give a sampled image no use outside its block."""

import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.passes import PassManager

ROUTES = {
    "copy": "%v = spirv.CopyObject %s : !s",
    "extract": """%a = spirv.CompositeConstruct %s : (!s) -> !spirv.array<1 x !s>
        %v = spirv.CompositeExtract %a[0 : i32] : !spirv.array<1 x !s>""",
    "twin": """%v = spirv.CopyObject %t : !s""",
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("pipeline", ["canonicalize", "cse, canonicalize, cse"])
def test_a_sampled_image_stays_in_its_block(route, pipeline):
    module = spvdialect.parse(f"""
      !i = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
      !s = !spirv.sampled_image<!i>
      func.func @f(%i: !i, %m: !spirv.sampler, %c: i1) -> !i {{
        %s = spirv.SampledImage %i, %m : !i, !spirv.sampler -> !s
        %t = spirv.SampledImage %i, %m : !i, !spirv.sampler -> !s
        {ROUTES[route]}
        spirv.BranchConditional %c, ^use(%v : !s), ^other
      ^use(%passed: !s):
        %r = spirv.Image %passed : !s
        return %r : !i
      ^other:
        %u = spirv.SampledImage %i, %m : !i, !spirv.sampler -> !s
        %q = spirv.Image %u : !s
        return %q : !i
      }}""")
    PassManager(pipeline).run(module)
    uses = [(op, user) for op in module.walk(spirv.SampledImageOp) for user in op.result.users]
    assert len(uses) == 2
    assert all(user.parent is op.parent and not user.successors for op, user in uses)
