#version 450
// Adds one sample to the mattes, and keeps the nearest depth.
#include "solids/solid.glsl"
#include "surface/seen.glsl"

out vec4 passes;

void main() {
#ifdef SOLID
  passes = vec4(0, 1 / viewSamples, 0, 1 / solidAt(gl_FragCoord.xy).depth);
#else
  passes = vec4(1 / viewSamples, 0, 0, 1 / abs(texelFetch(surfaceTexture, ivec2(gl_FragCoord.xy), 0).z));
#endif
}
