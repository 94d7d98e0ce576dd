// What a motion can use besides: the node's settings, the shot's current, and real water.
#include "plants/library.glsl"

uniform float amplitude, stiffness, flutter, swell;
uniform float time;       // seconds
uniform float phase;      // the integral of the current's speed; it wraps at 256, as the noise does
uniform float frequency;  // patches to the metre
uniform vec3 heading;     // level, and of length 1: where gusts travel to
uniform float drift;
uniform int mossCurrentSeed;

layout(binding = 5) uniform samplerBuffer mossFlow;
vec3 mossWater[3];
int mossPoint;  // the one that is being pushed

// The velocity of the water that pushes a plant at s, in m/s. It is 0 unless some is wired in.
vec3 waterAt(float s) {
#ifdef FLOWS
  return 2 * (s - 0.5) * (s - 1) * mossWater[0] + 4 * s * (1 - s) * mossWater[1] +
         2 * s * (s - 0.5) * mossWater[2];
#else
  return vec3(0);
#endif
}

// A vector's length, eased so that it never passes `most`.
vec3 limited(vec3 v, float most) { return v * inversesqrt(1 + dot(v, v) / (most * most)); }

// The same time to the noise, but near 0, where a float is fine enough for smooth motion.
float wrapped(float when) { return when - 256 * round(when / 256); }

// 4D noise has a random value and a random rate of change at each corner of a lattice. A plant
// reads it at one place and many times, so the three dimensions of space are blended once, which
// leaves a cubic in time. That is a fifth of the work of eight separate samples.
struct NoiseLine {
  float now;             // within the lattice, from the first of four slices
  mat4x3 values, rates;  // a column for each slice
};

// One slice's value and rate, from the keys and weights of two faces of a cell.
mat2x3 mossSlice(uint slice, uvec4 near, uvec4 far, vec4 nearWeights, vec4 farWeights) {
  uint salt = hash((slice & 255u) + 256u * uint(mossCurrentSeed));
  ivec4 a = ivec4(hash(near ^ salt)), b = ivec4(hash(far ^ salt));
  // Six signed numbers, each led by five bits of its own.
  return mat2x3(nearWeights * mat3x4(a, a << 5, a << 10) + farWeights * mat3x4(b, b << 5, b << 10),
                nearWeights * mat3x4(a << 15, a << 20, a << 25) + farWeights * mat3x4(b << 15, b << 20, b << 25));
}

// The noise at a place, for the two units of time that lead up to `when`. Each of its three parts
// has an rms of about 0.55. It has no loops, which llvmpipe would not unroll.
NoiseLine noiseLine(vec3 place, float when) {
  // Off the world's axes, so that no row of plants lies along the lattice.
  place = mat3(0.80, 0.48, 0.36, 0, 0.6, -0.8, -0.6, 0.64, 0.48) * place;
  vec3 f = fract(place);
  f = f * f * (3 - 2 * f);
  // Between corners, blending would leave the water calmer than at them.
  vec3 power = f * f + (1 - f) * (1 - f);
  float gain = inversesqrt(power.x * power.y * power.z) / 2147483648.0;
  const uvec3 kPrimes = uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uvec3 low = uvec3(ivec3(floor(place))) * kPrimes, high = low + kPrimes;
  uvec4 face = uvec2(low.x, high.x).xyxy ^ uvec2(low.y, high.y).xxyy, near = face ^ low.z, far = face ^ high.z;
  vec4 weights = gain * vec2(1 - f.x, f.x).xyxy * vec2(1 - f.y, f.y).xxyy;
  vec4 nearWeights = weights * (1 - f.z), farWeights = weights * f.z;

  uint first = uint(int(floor(when)) - 2);
  mat2x3 a = mossSlice(first, near, far, nearWeights, farWeights);
  mat2x3 b = mossSlice(first + 1, near, far, nearWeights, farWeights);
  mat2x3 c = mossSlice(first + 2, near, far, nearWeights, farWeights);
  mat2x3 d = mossSlice(first + 3, near, far, nearWeights, farWeights);
  return NoiseLine(fract(when) + 2, mat4x3(a[0], b[0], c[0], d[0]), 2.1 * mat4x3(a[1], b[1], c[1], d[1]));
}

// The noise `ago` before that time, which is from 0 to 2. The weights are Hermite's.
vec3 noiseBefore(NoiseLine line, float ago) {
  vec4 t = line.now - ago - vec4(0, 1, 2, 3), near = max(1 - abs(t), 0);
  return line.values * (near * near * (3 - 2 * near)) + line.rates * (near * near * t);
}

vec3 noise(vec3 place, float when) { return noiseBefore(noiseLine(place, when), 0); }

// What sets a strand's wobble apart. The runner finds it once for the strand in hand, since llvmpipe
// would find it again at every point.
struct MossQuirk {
  uint key;
  vec4 phases, rates;
};
MossQuirk mossQuirk;

MossQuirk mossQuirkOf(Plant plant, int strand) {
  vec4 own = unpackUnorm4x8(hash(plant.seed + uint(strand) + 0x51ed270bu));
  return MossQuirk(plant.seed + uint(strand), own, vec4(0.55, 0.6, 1.05, 1.15) + 0.4 * own.wzyx);
}

// A level wobble within ±1 that is one strand's own, at about `rate` turns for each unit of `when`.
vec3 wobble(Plant plant, int strand, float when, float rate) {
  MossQuirk own = mossQuirk;
  if (own.key != plant.seed + uint(strand)) own = mossQuirkOf(plant, strand);
  // Whole turns in 256 units, so that the wrap of the phase is not seen.
  vec4 rates = round(256 * rate * own.rates) / 256;
  vec4 waves = sinTurns(own.phases + rates * when);
  return vec3(0.65 * waves.x + 0.35 * waves.z, 0, 0.65 * waves.y + 0.35 * waves.w);
}
