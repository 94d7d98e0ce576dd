// A vertex of a mesh: see engine/render/gpu_mesh.cpp.

layout(location = 0) in vec3 high;
layout(location = 1) in vec3 low;
layout(location = 2) in vec3 normal;
// Water's rest offset and cut-off, or a solid's colour, or a coat's value.
layout(location = 3) in vec3 waves;

uniform vec3 eyeHigh, eyeLow;

vec3 offsetFromEye() {
  precise vec3 offset = (high - eyeHigh) + (low - eyeLow);
  return offset;
}
