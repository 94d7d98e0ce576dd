#version 450
// Survives only where the water that a pixel sees is inside a hull: see
// engine/render/solids/basins.h.
#include "solids/solid.glsl"
#include "surface/seen.glsl"

layout(binding = 13) uniform sampler2D spillMap;

uniform vec2 spillCorner;
uniform float spillCell;

float spillAt(vec2 place) {
  ivec2 texel = ivec2(round((place - spillCorner) / spillCell));
  return texelFetch(spillMap, clamp(texel, ivec2(0), textureSize(spillMap, 0) - 1), 0).r;
}

void main() {
  vec3 water = seenAt(gl_FragCoord.xy).position;
  Solid solid = solidAt(gl_FragCoord.xy);
  // The inside of a hull never faces down, and a step away from it is still in the basin.
  float rim = min(spillAt(solid.position.xz + 2 * spillCell * solid.normal.xz), spillAt(water.xz));
  if (solid.depth == 0 || solid.kind > kGround || solid.normal.y < -0.05 || rim < water.y) discard;
}
