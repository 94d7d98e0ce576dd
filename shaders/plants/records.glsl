// Plants as they are stored: see engine/vegetation/bed.h. Scripts are compiled beside this, so
// whatever is not for them starts with "moss".

layout(binding = 0) uniform usamplerBuffer mossRoots;
layout(binding = 2) uniform usamplerBuffer mossSpines;
layout(binding = 3) uniform usamplerBuffer mossCoats;
layout(binding = 4) uniform samplerBuffer mossLengths;

// The five parts of a root.
const int kMossPositionAndSize = 0, kMossRestAndId = 1, kMossUpAndU = 2, kMossForwardAndV = 3,
          kMossNormalAndColor = 4;

uvec4 mossRoot(int plant, int part) { return texelFetch(mossRoots, 5 * plant + part); }
uvec4 mossSpine(int point) { return texelFetch(mossSpines, point); }
uvec4 mossCoat(int point) { return texelFetch(mossCoats, point); }

uniform int mossCount, mossStrands, mossPoints, mossSeed;

// Wellons's lowbias32.
uvec4 hash(uvec4 x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

uint hash(uint x) { return hash(uvec4(x)).x; }

uint mossSeedOf(uint id) { return hash(id + uint(mossSeed)); }

// Octahedral unit vectors.
uint mossPack(vec3 v) {
  v /= abs(v.x) + abs(v.y) + abs(v.z) + 1e-30;
  vec2 signs = mix(vec2(-1), vec2(1), greaterThanEqual(v.xy, vec2(0)));
  return packSnorm2x16(v.z >= 0 ? v.xy : (1 - abs(v.yx)) * signs);
}

// It is not of unit length.
vec3 mossUnpack(uint bits) {
  vec2 p = unpackSnorm2x16(bits);
  float z = 1 - abs(p.x) - abs(p.y), fold = max(-z, 0);
  return vec3(p + mix(vec2(fold), vec2(-fold), greaterThanEqual(p, vec2(0))), z);
}

vec3 mossPosition(uvec4 spine) { return uintBitsToFloat(spine.xyz); }
vec3 mossPositionAt(int point) { return mossPosition(mossSpine(point)); }

vec3 mossColor(uint bits) {
  vec3 root = unpackUnorm4x8(bits).rgb;
  return root * root;
}

// As normalize(), but 0 stays 0.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// A vector under the least turn that takes one unit vector to another.
vec3 turned(vec3 v, vec3 from, vec3 to) {
  vec3 sum = from + to;
  return v - sum * (dot(sum, v) / max(1 + dot(from, to), 1e-6)) + 2 * dot(from, v) * to;
}
