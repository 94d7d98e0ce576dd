// Sunlight scattered by the air: a closed form of single scattering in a flat, even atmosphere.
#include "sky/light.glsl"

// Henyey and Greenstein's phase function.
float forwardScatter(float cosine, float g) {
  float base = inversesqrt(1 + g * g - 2 * g * cosine);
  return (1 - g * g) / (4 * kPi) * base * base * base;
}

// The light that the air gives along a ray that crosses `airMass` atmospheres.
vec3 airLight(vec3 direction, float airMass) {
  float cosine = dot(direction, toSun);
  float rayleigh = 3 / (16 * kPi) * (1 + cosine * cosine);
  float mie = 0.45 * forwardScatter(cosine, 0.76) + 0.35 / (4 * kPi);
  vec3 depth = airDepth + hazeDepth;
  vec3 opacity = 1 - exp(-depth * airMass);
  // High air sees a whiter sun than the sea does, and keeps the zenith blue at sunset.
  float strength = dot(sunlight, vec3(0.2, 0.6, 0.2));
  vec3 sun = mix(sqrt(strength * vec3(5.6, 6.3, 7.8)), sunlight, 0.75 * opacity.g);
  // Light scattered more than once comes from all round, and whitens the horizon.
  vec3 again = opacity * strength * (vec3(0.05, 0.053, 0.058) + vec3(0.03, 0.03, 0.04) * opacity.r);
  return opacity * (sun * (airDepth * rayleigh + hazeDepth * mie) / depth + again);
}

float airMassToward(vec3 direction) { return 1.05 / (max(direction.y, 0) + 0.05); }

// Dims a surface's light over a distance, and adds the haze in front of it.
vec3 throughAir(vec3 light, vec3 direction, float range) {
  const float kHazeHeight = 130, kAirHeight = 8000;  // metres
  // Haze lies low, so a steep ray soon leaves it.
  float hazy = min(range / kHazeHeight, 0.5 / (abs(direction.y) + 1e-3));
  vec3 clear = exp(-min(range / kAirHeight, 1 / (abs(direction.y) + 1e-3)) * airDepth -
                   hazy * hazeDepth);
  // The round Earth hides the sea before haze does, so some of it shows right up to the horizon.
  vec3 veil = (0.62 - 0.4 * abs(direction.y)) * (1 - clear);
  vec3 level = vec3(direction.x, 0, direction.z);
  return mix(light, mix(airLight(level, airMassToward(level)), horizonLight.rgb, horizonLight.a), veil);
}
