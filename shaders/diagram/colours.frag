#version 450
// Values that are colours already.
#include "diagram/ink.glsl"

void main() { paint(clamp(valueAt(gl_FragCoord.xy), 0, 1)); }
