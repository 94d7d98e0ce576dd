#version 450
// Shades the open sea.
#include "shading/underside.glsl"

out vec4 color;

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
#ifdef SUBMERGED
  seen.underside = seen.underside || isDeepUnder();
#endif
  Water water = seaAt(seen, vec2(0), 0);
  vec3 light = shadeWater(seen, water);
#ifdef SUBMERGED
  if (seen.underside) light = shadeUnderside(seen, water);
#else
  if (seen.underside) light = water.inside;  // It is the inside of a crest that has folded over.
#endif
  color = vec4(light * meniscus(gl_FragCoord.xy) / viewSamples, 0);
}
