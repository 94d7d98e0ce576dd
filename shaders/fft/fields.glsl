// The grids that the FFT works on in place. Two real fields travel as one complex field.

const int kSize = 256;
const int kTexels = kSize * kSize;

// The displacement along x and z; the height and the fold; the slopes along x and z.
const int kShift = 0, kHeightAndFold = kTexels, kSlope = 2 * kTexels;

layout(std430, binding = 0) buffer Fields { vec2 fields[]; };

// For each slot of the foam's memory, a grid of the folds at two moments.
layout(std430, binding = 2) buffer Past { uint past[]; };

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

int indexOf(uvec2 texel) { return int(texel.y) * kSize + int(texel.x); }
