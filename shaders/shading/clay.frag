#version 450
// Shades a mesh as pale clay, lit so that its form reads from any side.
#include "shading/wire.glsl"
#include "sky/air.glsl"
#include "surface/seen.glsl"

out vec4 color;

const vec3 kAlbedo = vec3(0.50, 0.42, 0.33), kInk = vec3(0.01);

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
  SeenMesh mesh = meshAt(gl_FragCoord.xy);
  vec3 normal = mesh.normal;

  // Light sinks a little way into clay, which softens the edge of its shadow.
  float facing = dot(normal, toSun);
  vec3 sun = sunlight / kPi * 0.5 * (facing + sqrt(facing * facing + 0.03));
  vec3 sky = mix(deepWater() + 0.15 * skyLight, skyLight, 0.5 + 0.5 * normal.y);
  // A lamp above the camera's left shoulder, for the side that the sun leaves dark.
  vec3 toLamp = normalize(seen.toEye - 0.6 * viewRight - 0.7 * viewDown);
  float lamp = 0.4 * daylight().g * pow(saturate(0.5 + 0.5 * dot(normal, toLamp)), 4);

  float sheen = 0.03 + 0.3 * pow(1 - saturate(dot(normal, seen.toEye)), 4);
  float highlight = pow(saturate(dot(normal, normalize(seen.toEye + toSun))), 30);
  vec3 light = kAlbedo * (0.9 * sun + 0.8 * sky + lamp) + sheen * (sky + 4 * highlight * sun);
  light = throughAir(light, -seen.toEye, seen.range);
  color = vec4(withWire(light, kInk, mesh.wire) / viewSamples, 0);
}
