// What a motion can use besides: the node's settings, the shot's current, and real water.
#include "plants/library.glsl"

uniform float amplitude, stiffness, flutter, swell;
uniform float time;       // seconds
uniform float phase;      // the integral of the current's speed; it wraps at 256, as the noise does
uniform float frequency;  // patches to the metre
uniform vec3 heading;     // level, and of length 1: where gusts travel to
uniform float drift;
uniform int mossCurrentSeed;

layout(std430, binding = 6) readonly buffer MossFlow { float mossFlow[]; };
uniform bool mossFlows;
vec3 mossWater[3];

// The velocity of the water that pushes a plant at s, in m/s. It is 0 unless some is wired in.
vec3 waterAt(float s) {
  return 2 * (s - 0.5) * (s - 1) * mossWater[0] + 4 * s * (1 - s) * mossWater[1] +
         2 * s * (s - 0.5) * mossWater[2];
}

// A vector's length, eased so that it never passes `most`.
vec3 limited(vec3 v, float most) { return v * inversesqrt(1 + dot(v, v) / (most * most)); }

// The same time to the noise, but near 0, where a float is fine enough for smooth motion.
float wrapped(float when) { return when - 256 * round(when / 256); }

// 4D noise has a random value and a random rate of change at each corner of a lattice. A plant
// reads it at one place and many times, so the three dimensions of space are blended once, which
// leaves a cubic in time. That is a fifth of the work of eight separate samples.
struct NoiseLine {
  float now;  // within the lattice, from the first of these slices
  vec3 values[4], rates[4];
};

// The noise at a place, for the two units of time that lead up to `when`. Each of its three parts
// has an rms of about 0.55.
NoiseLine noiseLine(vec3 place, float when) {
  // Off the world's axes, so that no row of plants lies along the lattice.
  place = mat3(0.80, 0.48, 0.36, 0, 0.6, -0.8, -0.6, 0.64, 0.48) * place;
  vec3 f = fract(place);
  f = f * f * (3 - 2 * f);
  // Between corners, blending would leave the water calmer than at them.
  vec3 power = f * f + (1 - f) * (1 - f);
  float gain = inversesqrt(power.x * power.y * power.z);
  uvec3 cell = uvec3(ivec3(floor(place)));
  uint slice = uint(int(floor(when)) - 2);

  NoiseLine line;
  line.now = fract(when) + 2;
  for (uint n = 0; n < 4; ++n) {
    uint salt = hash(((slice + n) & 255u) + 256u * uint(mossCurrentSeed));
    vec3 value = vec3(0), rate = vec3(0);
    for (uint i = 0; i < 8; ++i) {
      uvec3 corner = uvec3(i, i >> 1, i >> 2) & 1u;
      uvec3 at = (cell + corner) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
      vec3 weights = mix(1 - f, f, vec3(corner));
      float weight = weights.x * weights.y * weights.z;
      // Six signed numbers, each led by five bits of its own.
      ivec3 bits = ivec3(hash(at.x ^ at.y ^ at.z ^ salt)) << ivec3(0, 5, 10);
      value += weight * vec3(bits);
      rate += weight * vec3(bits << 15);
    }
    line.values[n] = value * (gain / 2147483648.0);
    line.rates[n] = rate * (2.6 * gain / 2147483648.0);
  }
  return line;
}

// The noise `ago` before that time, which is from 0 to 2.
vec3 noiseBefore(NoiseLine line, float ago) {
  vec3 sum = vec3(0);
  for (int n = 0; n < 4; ++n) {
    float t = line.now - ago - n, near = max(1 - abs(t), 0);
    sum += near * near * ((3 - 2 * near) * line.values[n] + t * line.rates[n]);
  }
  return sum;
}

vec3 noise(vec3 place, float when) { return noiseBefore(noiseLine(place, when), 0); }

// A level wobble within ±1 that is one strand's own, at about `rate` turns for each unit of `when`.
vec3 wobble(Plant plant, int strand, float when, float rate) {
  uint bits = hash(plant.seed + uint(strand) + 0x51ed270bu);
  vec4 own = unpackUnorm4x8(bits);
  // Whole turns in 256 units, so that the wrap of the phase is not seen.
  vec4 rates = round(256 * rate * (vec4(0.55, 0.6, 1.05, 1.15) + 0.4 * own.wzyx)) / 256;
  vec4 waves = sinTurns(own + rates * when);
  return vec3(0.65 * waves.x + 0.35 * waves.z, 0, 0.65 * waves.y + 0.35 * waves.w);
}
