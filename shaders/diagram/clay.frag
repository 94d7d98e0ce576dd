#version 450
// What was not measured, and is there to show where things are.
#include "diagram/ink.glsl"

void main() { paint(vec3(0.17, 0.18, 0.20)); }
