#version 450
// Shades the open sea.
#include "shading/water.glsl"

out vec4 color;

// The surface over a camera that a wave has covered: bright overhead, and lost in the murk beyond.
vec3 fromBelow(Seen seen, vec3 normal) {
  return deepWater() * (1 + 12 * exp(-0.1 * seen.range) * square(dot(normal, seen.toEye)));
}

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
  Water water = seaAt(seen, vec2(0), 0);
  vec3 light = seen.underside ? fromBelow(seen, water.normal) : shadeWater(seen, water);
  color = vec4(light / viewSamples, 0);
}
