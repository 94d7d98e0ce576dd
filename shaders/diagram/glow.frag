#version 450
// Hatches and outlines what a node made. An even tint would turn blue water to mud.
#include "math.glsl"

in float share;

out vec4 color;

void main() {
  const vec3 kAmber = vec3(1.0, 0.52, 0.07);
  float edge = saturate(1.6 - abs(share - 0.5) / max(fwidth(share), 1e-6));
  float hatch = saturate(1 - abs(mod(gl_FragCoord.x + gl_FragCoord.y, 10) - 5) / 1.6);
  float cover = max(0.3 * hatch * smoothstep(0, 1, share), 0.9 * edge);
  color = vec4(kAmber * cover, cover);
}
