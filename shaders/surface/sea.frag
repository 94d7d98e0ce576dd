#version 450
// Records the open sea's patches.
#include "surface/hole.glsl"

in vec2 restOffset;

layout(location = 0) out vec4 surface;

void main() {
#ifdef HOLE
  gl_FragDepth = depthWithHoles(1 / gl_FragCoord.w, gl_FrontFacing != eye.y > 0);
#endif
  surface = vec4(restOffset, (gl_FrontFacing ? 1 : -1) / gl_FragCoord.w, 0);
}
