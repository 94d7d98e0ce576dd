#version 450
// Moves two moments' folds into the foam's memory: see engine/render/sea/foam_clock.h.
#include "fft/fields.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

uniform int slot;

void main() {
  int index = indexOf(gl_GlobalInvocationID.xy);
  past[slot * kTexels + index] = packSnorm2x16(fields[index]);
}
