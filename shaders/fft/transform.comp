#version 450
// Cooley and Tukey's inverse FFT in shared memory. Each work group takes one line of one field.
#include "fft/fields.glsl"
#include "math.glsl"

layout(local_size_x = kSize / 2) in;

uniform bool columns;

shared vec2 line[kSize];

int addressOf(int along) {
  uvec2 texel = uvec2(along, gl_WorkGroupID.x);
  return int(gl_WorkGroupID.y) * kTexels + indexOf(columns ? texel.yx : texel);
}

void main() {
  int thread = int(gl_LocalInvocationID.x);
  for (int i = thread; i < kSize; i += kSize / 2) {
    line[bitfieldReverse(uint(i)) >> (32 - findMSB(kSize))] = fields[addressOf(i)];
  }
  for (int span = 1; span < kSize; span *= 2) {
    memoryBarrierShared();
    barrier();
    int within = thread & (span - 1);
    int first = 2 * (thread - within) + within;
    vec2 even = line[first];
    vec2 odd = times(line[first + span], circle(0.5 * within / span));
    line[first] = even + odd;
    line[first + span] = even - odd;
  }
  // In the last stage each thread wrote the two values that it now stores.
  for (int i = thread; i < kSize; i += kSize / 2) fields[addressOf(i)] = line[i];
}
