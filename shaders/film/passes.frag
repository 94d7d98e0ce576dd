#version 450
// Adds one sample to the mattes, and keeps the nearest depth.
#include "surface/seen.glsl"

uniform float water;  // 1 for a layer of water, and 0 for solids

out vec4 passes;

void main() {
  float depth = abs(texelFetch(surfaceTexture, ivec2(gl_FragCoord.xy), 0).z);
  passes = vec4(vec3(water, 1 - water, 0) / viewSamples, 1 / depth);
}
