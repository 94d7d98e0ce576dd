#version 450
// Carries a vertex along its refracted sunbeam to the floor, so that each face becomes the patch
// that it lights.
#include "diagram/sunbeam.glsl"
#include "surface/vertex.glsl"
#include "view.glsl"

uniform float level;  // of the water, above the eye
uniform float floorDepth;

out vec3 entered, landed;  // from the eye
out float incidence;       // a cosine

void main() {
  vec3 facing = normalize(waves);
  vec3 beam = refractedAt(facing), still = refractedAt(vec3(0, 1, 0));
  entered = offsetFromEye();
  incidence = beam.y < -0.05 ? dot(facing, toSun) : -1;
  float fall = max(entered.y - level + floorDepth, 0);
  landed = entered + beam * fall / max(-beam.y, 0.05) + still * floorDepth / still.y;
  landed.y = level;
  gl_Position = clipFromEye(landed);
}
