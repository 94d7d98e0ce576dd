#version 450
// A vertex of one of the open sea's patches.
#include "ocean/displacement.glsl"
#include "surface/flat_distance.glsl"

layout(location = 0) in vec2 corner;  // counted in cells
layout(location = 1) in vec3 place;   // the patch's local x and z, and the width of its cells

uniform float reach;

out vec2 restOffset;

void main() {
  // Toward the end of its reach a patch slides its odd vertices onto its even ones, and so
  // becomes the coarser patch that it borders.
  float cell = place.z;
  float slide = saturate((distanceTo(place.xy + corner * cell) / (reach * cell) - 0.8) / 0.19);
  vec2 rest = place.xy + (corner - mod(corner, 2) * slide) * cell;

  float range = distanceTo(rest);
  vec3 moved = displacementAt(rest, 1.5 * range / reach, highGainAt(rest, range)) *
               (1 - smoothstep(0.5, kFlatFrom, range / flatDistance));
  restOffset = -moved.xz;
  gl_Position = clipFromEye(vec3(rest.x, 0, rest.y) - eye + moved);
}
