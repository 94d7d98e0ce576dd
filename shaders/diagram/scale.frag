#version 450
// A number on the legend's scale.
#include "diagram/ink.glsl"

void main() { paint(onScale(valueAt(gl_FragCoord.xy).x)); }
