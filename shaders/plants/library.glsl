// What every plant script can use. docs/plant-scripts.md describes it.
#include "math.glsl"
#include "plants/records.glsl"

layout(local_size_x = 64) in;
layout(binding = 1) uniform samplerBuffer mossMasks;
uniform bool mossIsMasked;

struct Plant {
  uint id, seed;
  vec3 root;                 // in the world, on the ground's rest pose
  vec3 up, forward, normal;  // its own axes, and the ground's normal, as they are now
  float size;
  vec2 uv;      // the ground's
  vec3 ground;  // the ground's colour
  float mask;
  float reach;  // metres from its root to its furthest tip; 0 until it has a shape
};

struct Point {
  vec3 position;
  float width;
  vec3 side;  // across a ribbon, or along a mesh's x; 0 for a round strand
  vec3 color;
};

// Where a strand grows from: an earlier strand, or -1 for the root, and how far along that.
struct Joint {
  int parent;
  float at;
};

struct Vertex {
  vec3 position, color;
};

uniform float elementHeight = 1;
uniform bool elementIsColored = true;

Plant mossPlant(int index) {
  uvec4 rest = mossRoot(index, kMossRestAndId), normal = mossRoot(index, kMossNormalAndColor);
  vec4 up = uintBitsToFloat(mossRoot(index, kMossUpAndU));
  vec4 forward = uintBitsToFloat(mossRoot(index, kMossForwardAndV));
  return Plant(rest.w, mossSeedOf(rest.w), uintBitsToFloat(rest.xyz), up.xyz, forward.xyz,
               uintBitsToFloat(normal.xyz), uintBitsToFloat(mossRoot(index, kMossPositionAndSize).w),
               vec2(up.w, forward.w), mossColor(normal.w),
               mossIsMasked ? texelFetch(mossMasks, index).x : 1, 0);
}

// From 0 to 1; another for each `n`.
float random(uint seed, int n) { return float(hash(seed + 0x9e3779b9u * uint(n)) >> 8) / 16777216; }
float random(Plant plant, int n) { return random(plant.seed, n); }
float between(Plant plant, int n, float low, float high) { return mix(low, high, random(plant, n)); }

// Three unrelated smooth values within ±1, which change over a distance of about 1.
vec3 noise(vec3 place) {
  vec3 f = fract(place);
  f = f * f * (3 - 2 * f);
  uvec3 cell = uvec3(ivec3(floor(place)));
  vec3 sum = vec3(0);
  for (uint i = 0; i < 8; ++i) {
    uvec3 corner = uvec3(i, i >> 1, i >> 2) & 1u;
    uvec3 at = (cell + corner) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    vec3 weights = mix(1 - f, f, vec3(corner));
    sum += weights.x * weights.y * weights.z * unpackSnorm4x8(hash(at.x ^ at.y ^ at.z)).xyz;
  }
  return sum;
}

// About a unit axis, by radians.
vec3 rotated(vec3 v, vec3 axis, float angle) {
  vec2 turn = circle(angle / kTwoPi);
  return v * turn.x + cross(axis, v) * turn.y + axis * (dot(axis, v) * (1 - turn.x));
}

// An arc of length 1 in the xy plane. It leaves the origin `lean` radians from +Y toward +X, and
// has turned `curl` more at s = 1.
vec3 arc(float lean, float curl, float s) {
  float turn = 0.5 * curl * s;
  float chord = abs(turn) < 0.01 ? s : s * circle(turn / kTwoPi).y / turn;
  return vec3(chord * circle((lean + turn) / kTwoPi).yx, 0);
}

// Its direction there.
vec3 arcTangent(float lean, float curl, float s) {
  return vec3(circle((lean + curl * s) / kTwoPi).yx, 0);
}
