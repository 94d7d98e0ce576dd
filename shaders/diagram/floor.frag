#version 450
// The light that sunbeam.frag has gathered on the floor.
#include "diagram/ink.glsl"

void main() {
  // A slight blur hides the faces' edges, as the sun's width would.
  vec2 light = vec2(0);
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      vec2 pixel = clamp(gl_FragCoord.xy + vec2(x, y), vec2(0), viewSize - 0.5);
      light += valueAt(pixel).xy * (2 - abs(x)) * (2 - abs(y)) / 16;
    }
  }
  float lit = saturate(light.y);
  color = vec4(mix(backdropAt(gl_FragCoord.xy), onScale(light.x / max(lit, 1e-6)), lit), 0);
}
