#version 450
// Records the open sea beyond its patches.
#include "surface/flat_distance.glsl"
#include "surface/hole.glsl"

layout(location = 0) out vec4 surface;

const float kFarthest = 1e7;  // metres; it keeps the very horizon finite

void main() {
  float depth = viewNear / max(gl_FragCoord.z, viewNear / kFarthest);
  vec2 rest = eye.xz + rayThrough(gl_FragCoord.xy).xz * depth;
  if (distanceTo(rest) < kPlaneFrom * flatDistance) discard;
#ifdef HOLE
  gl_FragDepth = depthWithHoles(depth, false);
#endif
  surface = vec4(0, 0, eye.y <= -0.01 ? -depth : depth, 0);
}
