// target: vulkan1.0
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
#extension GL_ARB_shader_stencil_export : require
layout(location = 0) sample in mediump vec4 p;
layout(location = 0, index = 0) out mediump vec4 colour;
layout(location = 0, index = 1) out lowp vec4 blend;
layout(depth_greater) out float gl_FragDepth;
void give_up() { discard; }
void main() {
  for (mediump int i = 0; i < 4; i++) {
    switch (int(p[i])) {
    case 0: discard;
    case 1: demote;
    case 2: if (helperInvocationEXT()) continue; break;
    case 3: terminateInvocation;
    default: if (!gl_FrontFacing) give_up();
    }
  }
  colour = dFdx(p) + dFdy(p) + fwidth(p) + dFdxFine(p) + dFdyFine(p) + fwidthFine(p);
  colour += dFdxCoarse(p) + dFdyCoarse(p) + fwidthCoarse(p);
  blend = interpolateAtCentroid(p) + interpolateAtSample(p, 1) + interpolateAtOffset(p, gl_PointCoord);
  gl_FragDepth = gl_FragCoord.z + gl_SamplePosition.x;
  gl_SampleMask[0] = gl_SampleMaskIn[0];
  gl_FragStencilRefARB = 1;
}
