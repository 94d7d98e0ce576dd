#version 450
// Shades the pixels that see no surface.
#include "shading/depths.glsl"
#include "sky/sky.glsl"

uniform bool atSea;  // if so, what lies below the horizon is water

out vec4 color;

const float kSunRadius = 0.00465;  // radians

void main() {
  vec3 direction = normalize(rayThrough(gl_FragCoord.xy));
  float pixel = 1 / viewFocal.x;
  vec3 light = skyRadiance(direction, pixel);

  // The disc is dimmer than the real sun, whose edge no number of samples would smooth.
  float fromSun = length(direction - toSun);
  light += sunlight * (40 * saturate((kSunRadius - fromSun) / pixel + 0.5) +
                       2 / (1 + square(fromSun / (1.5 * kSunRadius))));

  vec3 below = atSea ? deepWater() : daylight() * vec3(0.020, 0.024, 0.030);
  float under = atSea ? step(direction.y, -pixel) : 1 - 1 / (1 - 30 * min(direction.y, 0));
  light = mix(light, below, under);
#ifdef SUBMERGED
  if (startsUnder(gl_FragCoord.xy)) light = throughWater(vec3(0), direction, 1e4);
#endif
  color = vec4(light * meniscus(gl_FragCoord.xy) / viewSamples, 0);
}
