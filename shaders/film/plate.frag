#version 450
// Lays an image plane over the displayed picture.
#include "film/srgb.glsl"

layout(binding = 0) uniform sampler2D plate;

uniform vec2 printSize;
uniform vec2 platesAcross;  // how many times it would fit into the picture, each way
uniform float opacity;
uniform bool isLinear;

out vec4 color;

void main() {
  vec2 uv = 0.5 + (gl_FragCoord.xy / printSize - 0.5) * platesAcross;
  if (uv != clamp(uv, 0, 1)) discard;
  vec4 texel = textureLod(plate, uv, 0);
  if (isLinear) texel.rgb = srgbFromLinear(clamp(texel.rgb / max(texel.a, 1e-4), 0, 1));
  color = vec4(texel.rgb, opacity * clamp(texel.a, 0, 1));
}
