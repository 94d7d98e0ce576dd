#version 450
// Records a plant as a solid whose kind is below 0: see solids/solid.glsl.
#include "math.glsl"

in Leaf {
  vec3 normal, color;
  float across;
} leaf;

uniform float translucency;

layout(location = 0) out uvec4 solid;

void main() {
  vec3 normal = normalize(leaf.normal + vec3(0, 1e-5, 0));
#ifdef ELEMENT
  normal = gl_FrontFacing ? normal : -normal;
#endif
  float midrib = 0.3 * saturate(1 - 6 * abs(leaf.across));
  solid = uvec4(packUnorm4x8(vec4(sqrt(max(leaf.color * (1 + midrib), 0)), 0)), packSnorm2x16(normal.xy),
                packSnorm2x16(vec2(normal.z, -max(translucency, 0.01))), floatBitsToUint(1 / gl_FragCoord.w));
}
