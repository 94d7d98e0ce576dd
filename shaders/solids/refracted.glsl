// Where a solid under level water appears from the air.
#include "math.glsl"
#include "view.glsl"

// As clipFromEye(). It gives the point at the same depth on the ray that is refracted to `offset`,
// so water dims and ripples that as it would the true point.
vec4 clipThroughWater(vec3 offset) {
  float depth = -offset.y - eye.y, squash = 1 / kWaterIndex;
  if (depth <= 0) return clipFromEye(offset);
  // By Snell's law a depth looks squashed by tan(refracted) / tan(incident).
  for (int i = 0; i < 3; ++i) {
    float drop = eye.y + depth * squash;
    float cosine2 = drop * drop / (drop * drop + dot(offset.xz, offset.xz));
    squash = sqrt(cosine2 / (kWaterIndex * kWaterIndex - 1 + cosine2));
  }
  offset.xz *= -offset.y / (eye.y + depth * squash);
  // The ground is recorded unrefracted, so this is tested as shallower, or a slope would hide it.
  const float kTestedShare = 0.6;
  return clipFromEye(offset) * vec4(1, 1, -offset.y / (eye.y + kTestedShare * depth), 1);
}
