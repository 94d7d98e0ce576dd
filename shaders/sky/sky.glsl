// The sky above the horizon: air, and a deck of fair-weather cloud.
#include "sky/air.glsl"

// `blur` is the width to filter over, in the deck's coordinates.
float cloudDensity(vec2 deck, float blur) {
  float level = log2(blur * kNoiseSize);
  vec2 broad = textureLod(noiseTexture, deck * 0.31 + 0.37, level - 1.7).gb;
  vec2 fine = textureLod(noiseTexture, deck * 1.13 + 0.06 * broad, level).gb;
  return 0.6 * broad.x + 0.4 * fine.y + 0.55 * (cloudCover - 0.5) * 0.6 - 0.5;
}

// `pixel` is the angle to filter over, in radians.
vec3 skyRadiance(vec3 direction, float pixel) {
  float airMass = airMassToward(direction);
  vec3 air = airLight(direction, airMass);

  // The deck curves down with the Earth, so it reaches the horizon at a finite distance.
  float range = 0.3 / (max(direction.y, 0) + 0.085);
  vec2 deck = direction.xz * range;
  float blur = pixel * range * max(1, 1.5 * range);
  float density = cloudDensity(deck, blur);
  // Cloud toward the sun shades this cloud; so does cloud above it, which in this view is nearer.
  float beyond = cloudDensity(deck * 0.965 + 0.012 * toSun.xz, 2 * blur);
  float lit = saturate(0.62 + 7 * (density - beyond) - 2.2 * max(density, 0));

  float glow = forwardScatter(dot(direction, toSun), 0.6) * exp(-14 * max(density, 0));
  float strength = dot(sunlight, vec3(0.2, 0.6, 0.2));
  vec3 cloud = sunlight * (0.17 * lit + 0.4 * glow) + sqrt(strength) * vec3(0.13, 0.16, 0.21);
  float cover = smoothstep(-0.015, 0.09, density) * saturate(20 * cloudCover);
  float clear = exp(-(0.03 + 1.6 * hazeDepth) * airMass) * smoothstep(0, 0.05, direction.y);
  return mix(air, cloud, cover * clear);
}
