// The shadows of the sky's clouds. They are cut from the same noise as the deck in sky.glsl, and
// cover as much, but are fixed to the world where the deck goes with the camera.
#include "shading/patterns.glsl"

// The share of the sun that reaches a place, which is given within the pattern's period.
float sunPastClouds(vec2 place, float height, float footprint) {
#ifdef CLOUD_SHADOWS
  const float kPenumbra = 12;  // metres: the sun's width, from a deck over a kilometre up
  place -= toSun.xz * (height / max(toSun.y, 0.1));
  float blur = kPenumbra + footprint;
  float density = 0.55 * noiseAt(place, 8192.0 / 2, blur).g + 0.42 * noiseAt(place, 8192.0 / 7, blur).b +
                  0.45 * (cloudCover - 0.52) - 0.485;
  return 1 - cloudShadows * smoothstep(-0.01, 0.07, density) * saturate(20 * cloudCover);
#else
  return 1;
#endif
}
