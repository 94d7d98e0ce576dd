#version 450
// A mirror under level stripes. They break at a crease, and kink where curvature jumps.
#include "diagram/ink.glsl"

uniform float stripes;

// The integral of a square wave that is 1 for the first half of each turn.
float brightUpTo(float turns) { return 0.5 * floor(turns) + min(fract(turns), 0.5); }

void main() {
  vec3 mirrored = reflect(normalize(rayThrough(gl_FragCoord.xy)), meshAt(gl_FragCoord.xy).normal);
  float turns = stripes * asin(clamp(mirrored.y, -1, 1)) / (kPi / 2);
  // The mean over the pixel, so that stripes too fine to see go grey and do not shimmer.
  float width = max(length(vec2(dFdx(turns), dFdy(turns))), 1e-3);
  float bright = (brightUpTo(turns + width / 2) - brightUpTo(turns - width / 2)) / width;
  paint(mix(vec3(0.012, 0.016, 0.024), vec3(0.70, 0.73, 0.76), saturate(bright)));
}
