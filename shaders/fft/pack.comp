#version 450
// Stores the transformed fields as textures: see engine/render/sea/tile_source.h.
#include "fft/fields.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba32f) writeonly uniform image2DArray displacement;
layout(binding = 1, rgba8) writeonly uniform image2DArray detail;

const int kFoamPairs = 15;

uniform int layer;
uniform int pairs;
uniform float fades[2 * kFoamPairs];

void main() {
  int index = indexOf(gl_GlobalInvocationID.xy);
  vec2 shift = fields[kShift + index], heightAndFold = fields[kHeightAndFold + index];

  float lingering = heightAndFold.y;
  for (int slot = 0; slot < pairs; ++slot) {
    vec2 folds = unpackSnorm2x16(past[slot * kTexels + index]);
    lingering = max(lingering, max(folds.x * fades[2 * slot], folds.y * fades[2 * slot + 1]));
  }

  ivec3 texel = ivec3(gl_GlobalInvocationID.xy, layer);
  imageStore(displacement, texel, vec4(shift.x, heightAndFold.x, shift.y, 0));
  imageStore(detail, texel,
             vec4(0.5 + 0.5 * vec3(fields[kSlope + index], heightAndFold.y), lingering));
}
