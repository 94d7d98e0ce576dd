#version 450
// The height of the water at some places near the camera: see engine/render/sea/waterline.h.
#include "ocean/displacement.glsl"

layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Places { vec4 places[]; };  // y is filled in

uniform float cell;

void main() {
  vec2 place = places[gl_WorkGroupID.x].xz, rest = place;
  vec3 moved;
  int steps = 0;
  // Damping keeps the search from running away under a folding crest.
  do {
    moved = displacementAt(rest, cell, highGainAt(rest, 0));
    rest += 0.7 * (place - rest - moved.xz);
  } while (++steps < 12);
  places[gl_WorkGroupID.x].y = moved.y;
}
