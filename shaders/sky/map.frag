#version 450
// Draws the map of the sky that surfaces reflect.
#include "sky/sky.glsl"

out vec4 color;

void main() {
  color = vec4(skyRadiance(skyFromMap(gl_FragCoord.xy / kSkyMapSize), 3 / kSkyMapSize), 1);
}
