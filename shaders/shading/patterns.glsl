// Noise that lies on the water and moves with it: see engine/render/noise_texture.h.
#include "sky/light.glsl"

uniform vec2 patternOrigin;  // of local coordinates; patterns repeat within 8192 m
uniform vec2 patternBeats;   // turns: of the glitter's flashes, and of the caustics' dance

vec4 noiseAt(vec2 place, float period, float footprint) {
  return textureLod(noiseTexture, place / period, log2(footprint * kNoiseSize / period));
}

vec4 patternAt(vec2 rest, float period, float footprint) {
  return noiseAt(rest + patternOrigin, period, footprint);
}

// Two unrelated measures, about 0, of where the wind is stronger.
vec2 windPatchesAt(vec2 rest, float footprint) {
  const float kPeriod = 8192.0 / 7;
  // A slow warp keeps the pattern from lining up with itself when seen from the air.
  vec2 turns = (rest + patternOrigin) / 8192;
  vec4 warp = sinTurns(turns.x * vec4(1, 2, -3, 1) + turns.y * vec4(2, -1, 1, 3));
  return patternAt(rest + 170 * (warp.xy + warp.zw), kPeriod, footprint).gb - 0.5;
}
