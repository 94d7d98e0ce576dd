#version 450
// What lies behind a diagram.
#include "diagram/ink.glsl"

void main() { color = vec4(backdropAt(gl_FragCoord.xy) / viewSamples, 0); }
