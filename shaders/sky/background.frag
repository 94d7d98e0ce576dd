#version 450
// Shades the pixels that see no surface.
#include "sky/sky.glsl"
#include "view.glsl"

uniform bool atSea;  // if so, only a camera under a wave sees past the sea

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
  color = vec4(mix(light, below, under) / viewSamples, 0);
}
