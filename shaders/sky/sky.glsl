// The sky above the horizon: air, and a deck of fair-weather cloud.
#include "sky/air.glsl"

// One octave of the deck, about 0. `blur` is the width to filter over, in the deck's coordinates.
vec2 cloudNoise(vec2 deck, float frequency, float blur) {
  return textureLod(noiseTexture, deck * frequency + 0.37, log2(blur * frequency * kNoiseSize)).gb -
         0.5;
}

#ifdef PANORAMA
layout(binding = 14) uniform sampler2D panorama;
uniform float panoramaTurn, panoramaGain;

// `pixel` is the angle to filter over, in radians.
vec3 skyRadiance(vec3 direction, float pixel) {
  vec2 uv = vec2(atan(direction.x, -direction.z + 1e-9) / kTwoPi + 0.5 - panoramaTurn,
                 acos(clamp(direction.y, -1, 1)) / kPi);
  float level = log2(pixel * textureSize(panorama, 0).x / kTwoPi);
  return panoramaGain * textureLod(panorama, uv, level).rgb;
}
#else
// `pixel` is the angle to filter over, in radians.
vec3 skyRadiance(vec3 direction, float pixel) {
  float airMass = airMassToward(direction);
  vec3 air = airLight(direction, airMass);

  // The deck curves down with the Earth, so it reaches the horizon at a finite distance.
  float range = 0.3 / (max(direction.y, 0) + 0.13);
  vec2 deck = direction.xz * range;
  float blur = pixel * range * max(1, range);
  vec2 banks = cloudNoise(deck, 0.27, blur), heaps = cloudNoise(deck, 1.21, blur);
  float wisps = cloudNoise(deck + 0.02 * heaps, 4.7, blur).x;
  float density = 0.55 * banks.x + 0.42 * heaps.y + 0.13 * wisps + 0.45 * (cloudCover - 0.52);

  // A heap is shaded by what lies toward the sun, and by what is above it: in this view, nearer.
  float beyond = cloudNoise(deck * 0.982 + 0.008 * toSun.xz, 1.21, 3 * blur).y;
  float thickness = max(density, 0);
  float lit = smoothstep(-0.75, 0.25, 2.6 * (heaps.y - beyond) + 0.6 * wisps - 2.5 * thickness);
  float glow = forwardScatter(dot(direction, toSun), 0.6) * exp(-14 * thickness);
  float strength = dot(sunlight, vec3(0.2, 0.6, 0.2));
  vec3 cloud = sunlight * (0.17 * lit + 0.5 * glow) + sqrt(strength) * vec3(0.15, 0.195, 0.26);

  float cover = smoothstep(-0.02, 0.10, density) * saturate(20 * cloudCover);
  float clear = exp(-(0.04 + 2 * hazeDepth) * (airMass - 1)) * smoothstep(0, 0.03, direction.y);
  return mix(air, cloud, cover * clear);
}
#endif
