#version 450
// Tints what a node made in the colour of the selection, with a bright line round it.
#include "math.glsl"

in float share;

out vec4 color;

void main() {
  const vec3 kAmber = vec3(1.0, 0.52, 0.07);
  float edge = saturate(1.6 - abs(share - 0.5) / max(fwidth(share), 1e-6));
  float cover = max(0.24 * smoothstep(0, 1, share), 0.9 * edge);
  color = vec4(kAmber * cover, cover);
}
