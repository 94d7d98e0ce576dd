#version 450
// A vertex of a tree's skin, deformed by dual quaternions: see engine/strands/trees/skin.h.
#include "math.glsl"
#include "view.glsl"

layout(binding = 0) uniform samplerBuffer skin;   // four texels to a vertex
layout(binding = 1) uniform samplerBuffer trees;  // two to a tree
layout(binding = 2) uniform samplerBuffer bones;  // two to a bone
uniform int firstTree, firstBone, verticesPerTree, bonesPerTree;

#ifdef SHADOW
uniform vec3 centreFromEye, right, up, toward;
#else
out Leaf {
  vec3 normal, color;
  float isLeaf;
} leaf;
#endif

// A quaternion is stored with its real part first.
vec3 rotated(vec4 q, vec3 v) { return v + 2 * cross(q.yzw, cross(q.yzw, v) + q.x * v); }

void main() {
  int tree = int((gl_VertexID + 0.5) / verticesPerTree), vertex = 4 * (gl_VertexID - tree * verticesPerTree);
  vec4 place = texelFetch(skin, vertex), facing = texelFetch(skin, vertex + 1);
  vec4 color = texelFetch(skin, vertex + 2), binding = texelFetch(skin, vertex + 3);
  vec4 stand = texelFetch(trees, 2 * (firstTree + tree)), own = texelFetch(trees, 2 * (firstTree + tree) + 1);

  int base = 2 * (firstBone + tree * bonesPerTree), first = base + 2 * int(binding.x);
  vec4 real = texelFetch(bones, first), dual = texelFetch(bones, first + 1);
#ifdef BLENDS
  int second = base + 2 * int(binding.y);
  vec4 other = texelFetch(bones, second);
  float share = dot(real, other) < 0 ? -place.w : place.w;
  real = (1 - place.w) * real + share * other;
  dual = (1 - place.w) * dual + share * texelFetch(bones, second + 1);
  float scale = inversesqrt(dot(real, real));
  real *= scale, dual *= scale;
#endif
  float flutter = own.z * circle(own.w * (3 + floor(3 * color.w)) + 7 * color.w).y;
  vec3 position = rotated(real, place.xyz + facing.xyz * (facing.w * flutter)) +
                  2 * (real.x * dual.yzw - dual.x * real.yzw + cross(real.yzw, dual.yzw));
  mat3 heading = mat3(own.x, 0, own.y, 0, 1, 0, -own.y, 0, own.x);
  position = stand.xyz + stand.w * (heading * position);

#ifdef SHADOW
  vec3 seen = (position - centreFromEye) * mat3(right, up, toward);
  gl_Position = vec4(seen.xy, clamp(0.5 + 0.5 * seen.z, 0, 1), 1);
#else
  // A leaf that turns catches the light.
  leaf.normal = heading * rotated(real, facing.xyz) + binding.z * flutter * vec3(0.8, 0, 0.6);
  leaf.color = color.rgb;
  leaf.isLeaf = binding.z;
  gl_Position = clipFromEye(position);
#endif
}
