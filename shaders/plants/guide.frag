#version 450
// A line with smooth edges.

in vec4 ink;
in vec2 acrossAndRadius;

out vec4 color;

void main() { color = vec4(ink.rgb, ink.a * clamp(acrossAndRadius.y + 0.5 - abs(acrossAndRadius.x), 0, 1)); }
