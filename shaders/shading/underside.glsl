// The surface as a camera under water sees it.
#include "shading/water.glsl"

// Within Snell's window, 48 degrees about the normal, the whole sky shows. Outside it the surface
// is a perfect mirror of the water below.
vec3 shadeUnderside(Seen seen, Water water) {
  vec3 ray = -seen.toEye;
  float facing = max(dot(ray, water.normal), 0.02), spread = sqrt(water.roughness);
  // The square of the cosine in the air. Facets too fine to see blur the window's edge.
  float outward = 1 - square(kWaterIndex) * (1 - facing * facing);
  float blur = 0.02 + 1.5 * spread, cosine = sqrt(max(outward, 0.5 * blur));
  float window = smoothstep(-blur, blur, outward) * (1 - fresnel(cosine));
  vec3 inAir = normalize(kWaterIndex * (ray - facing * water.normal) + cosine * water.normal);

  float width = 0.0006 + 0.6 * water.roughness, fromSun = 2 - 2 * dot(inAir, toSun);
  vec3 sky = blurredSky(inAir, spread) * (1 - water.mirrored.a) + water.mirrored.rgb +
             sunlight * (water.sunlit * width / (kPi * square(width + fromSun)));

  vec3 down = reflect(ray, water.normal);
  vec3 mirrored = waterGlow(down);
#ifdef GROUND
  down.y = min(down.y, -0.05);
  Bed bed = groundUnder(seen.position, down, seen.pixel + 0.05);
  vec3 clear = exp(-murk() * bed.path);
  float depth = seen.position.y - bed.position.y;
  float sun = sunPastProps(bed.position, bed.normal);
  mirrored = mix(mirrored, 0.8 * bed.albedo * whiteBelow(bed.normal, depth, sun), clear);
#endif
  // Radiance grows by the square of the index as light crowds into the window.
  vec3 light = mix(mirrored, square(kWaterIndex) * sky, window);
  light = mix(light, 0.4 * water.foam.tone * daylight(), 0.9 * water.foam.cover);
  return throughWater(light, ray, seen.range);
}
