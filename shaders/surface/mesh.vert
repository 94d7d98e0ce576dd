#version 450
// A vertex of a mesh: see engine/render/gpu_mesh.cpp.
#include "ocean/displacement.glsl"
#include "view.glsl"

layout(location = 0) in vec3 high;
layout(location = 1) in vec3 low;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 waves;  // water's rest offset and cut-off, or a solid's colour

uniform vec3 eyeHigh, eyeLow;

out Point {
  vec3 fromEye, normal;
  vec4 waves;
} point;

void main() {
  precise vec3 fromEye = (high - eyeHigh) + (low - eyeLow);
  point.normal = normal;
  point.waves = vec4(waves, waves.z > 0);  // Only an ocean has a cut-off.
#ifdef BAND
  // The ocean here is the high band alone. It fades out where the cells cannot carry it, and on
  // the walls and undersides of bodies.
  vec2 rest = eye.xz + fromEye.xz + waves.xy;
  float range = length(fromEye), cell = 8 * range / viewFocal.x;
  float share = waves.z > 0 ? saturate(2 - waves.z / bandThreshold) : saturate(2 * normal.y);
  vec3 moved = share * highGainAt(rest, range) * displacementAt(rest, cell, 1);
  fromEye += moved;
  point.waves.xy -= moved.xz;
#endif
  point.fromEye = fromEye;
  gl_Position = clipFromEye(fromEye);
}
