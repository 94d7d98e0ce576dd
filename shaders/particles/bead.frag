#version 450
// Records a particle as a ball, as solids/solid.glsl reads it.
#include "view.glsl"

flat in vec3 disc, colour;  // the disc's centre and radius are in pixels

layout(location = 0) out uvec4 solid;

void main() {
  vec2 across = (gl_FragCoord.xy - disc.xy) / disc.z;
  float bulge = 1 - dot(across, across);
  if (bulge < 0) discard;
  // A ball of a pixel or two would sparkle if it were shaded as one.
  vec3 toEye = -normalize(rayThrough(disc.xy));
  vec3 ball = across.x * viewRight + across.y * viewDown + sqrt(bulge) * toEye;
  vec3 normal = normalize(mix(toEye + vec3(0, 0.9, 0), ball, clamp(0.3 * disc.z, 0, 1)));
  solid = uvec4(packUnorm4x8(vec4(sqrt(max(colour, 0)), 0)), packSnorm2x16(normal.xy),
                packSnorm2x16(vec2(normal.z, 0)), floatBitsToUint(1 / gl_FragCoord.w));
}
