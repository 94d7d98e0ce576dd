#version 450
// A vertex of a mesh: see engine/render/gpu_mesh.cpp.
#include "view.glsl"

layout(location = 0) in vec3 high;
layout(location = 1) in vec3 low;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 waves;

uniform vec3 eyeHigh, eyeLow;

out Point {
  vec3 fromEye, normal;
  vec4 waves;
} point;

void main() {
  precise vec3 fromEye = (high - eyeHigh) + (low - eyeLow);
  point.fromEye = fromEye;
  point.normal = normal;
  point.waves = vec4(waves, waves.z > 0);  // Only an ocean has a cut-off.
  gl_Position = clipFromEye(fromEye);
}
