// The sun's way into the water.
#include "math.glsl"

uniform vec3 toSun;

vec3 refractedAt(vec3 normal) { return refract(-toSun, normal, 1 / kWaterIndex); }

// The share of unpolarised light that enters, by Fresnel's equations.
float transmittance(float cosine) {
  float inside = sqrt(1 - (1 - cosine * cosine) / (kWaterIndex * kWaterIndex));
  vec2 a = vec2(cosine, inside), b = kWaterIndex * a.yx;
  vec2 amplitudes = (a - b) / (a + b);
  return 1 - dot(amplitudes, amplitudes) / 2;
}
