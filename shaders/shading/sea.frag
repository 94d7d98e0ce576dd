#version 450
// Shades the open sea.
#include "shading/underside.glsl"

out vec4 color;

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
#ifdef SUBMERGED
  seen.underside = seen.underside || isDeepUnder();
#else
  // Far off, a back face is no fold but a rounding of a crest's outline, and would be a dark speck.
  seen.underside = seen.underside && seen.pixel < 0.05;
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
