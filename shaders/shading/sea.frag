#version 450
// Shades the open sea.
#include "shading/water.glsl"

out vec4 color;

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
  vec3 light = shadeWater(seen, seaAt(seen, vec2(0), 0));
  color = vec4((seen.underside ? 3 * deepWater() : light) / viewSamples, 0);
}
