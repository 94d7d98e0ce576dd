#version 450
// Records bark or a leaf as a solid whose kind is below 0: see solids/solid.glsl.

in Leaf {
  vec3 normal, color;
  float isLeaf;
} leaf;

layout(location = 0) out uvec4 solid;

const float kTranslucency = 0.55;

void main() {
  vec3 normal = normalize(leaf.normal + vec3(0, 1e-5, 0));
  solid = uvec4(packUnorm4x8(vec4(sqrt(max(leaf.color, 0)), 0)), packSnorm2x16(normal.xy),
                packSnorm2x16(vec2(normal.z, -max(kTranslucency * leaf.isLeaf, 0.01))), floatBitsToUint(1 / gl_FragCoord.w));
}
