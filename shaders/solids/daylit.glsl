// The light that falls on a solid in the air.
#include "sky/light.glsl"

// The radiance of a white surface. `sun` is 0 in a shadow.
vec3 whiteAbove(vec3 normal, float sun) {
  // Light sinks a little way in, which softens the edge of the unlit side.
  float facing = dot(normal, toSun);
  vec3 direct = sun * sunlight / kPi * 0.5 * (facing + sqrt(facing * facing + 0.01));
  vec3 below = 2 * deepWater() + 0.1 * daylight();
  return 0.9 * direct + mix(below, skyLight, 0.5 + 0.5 * normal.y);
}
