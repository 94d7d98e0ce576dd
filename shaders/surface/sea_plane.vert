#version 450
// The plane y = 0, from where the patches end to the horizon. The reciprocal of a plane's depth is
// linear across the picture, so one triangle draws it, and clipping at 0 makes the horizon.
#include "surface/flat_distance.glsl"

const float kLevel = 0.01;  // metres; a camera in the plane is taken to be this far over it

void main() {
  vec2 corner = vec2(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1);
  float height = abs(eye.y) < kLevel ? kLevel : eye.y;
  gl_Position = vec4(corner, -viewNear * rayThrough(0.5 * (corner + 1) * viewSize).y / height, 1);
}
