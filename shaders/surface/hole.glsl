// The box in which a meshed crop takes the open sea's place: see engine/render/stage.h.
#include "view.glsl"

uniform vec3 holeMin, holeMax;

// Whether the sea at this depth is left out. Its far side would show only through the crop's edge.
bool isInHole(float depth, bool farSide) {
  vec3 position = eye + rayThrough(gl_FragCoord.xy) * depth;
  return farSide || (all(greaterThan(position, holeMin)) && all(lessThan(position, holeMax)));
}
