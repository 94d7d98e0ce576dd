#version 450
// Records the ground from above.

in vec4 colorAndHeight;

out vec4 ground;

void main() { ground = colorAndHeight; }
