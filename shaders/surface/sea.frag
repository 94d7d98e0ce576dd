#version 450
// Records the open sea's patches.

in vec2 restOffset;

layout(location = 0) out vec4 surface;

void main() { surface = vec4(restOffset, (gl_FrontFacing ? 1 : -1) / gl_FragCoord.w, 0); }
