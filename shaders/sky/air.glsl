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
  // Light scattered more than once comes from all round, and is bluer.
  vec3 again = opacity * strength * vec3(0.012, 0.019, 0.030);
  return opacity * (sun * (airDepth * rayleigh + hazeDepth * mie) / depth + again);
}

float airMassToward(vec3 direction) { return 1.07 / (max(direction.y, 0) + 0.07); }

// Dims a surface's light over a distance, and adds the haze in front of it.
vec3 throughAir(vec3 light, vec3 direction, float range) {
  const float kHazeHeight = 1000, kAirHeight = 8000;  // metres
  vec3 clear = exp(-range * (airDepth / kAirHeight + hazeDepth / kHazeHeight));
  // The round Earth hides the sea before haze does, so some of it shows right up to the horizon.
  vec3 veil = 0.62 * (1 - clear);
  vec3 level = vec3(direction.x, 0, direction.z);
  return mix(light, airLight(level, airMassToward(level)), veil);
}
