// An ocean's cascades and swells: see engine/render/sea/wave_table.h.
//
// Loops over them test at the end. llvmpipe runs both sides of every `if`, and one more pass of
// any loop that tests at the start; a do-while is the only work that it really skips.
#include "math.glsl"

layout(binding = 4) uniform sampler2D waveTable;
layout(binding = 5) uniform sampler2DArray displacementTiles;
layout(binding = 6) uniform sampler2DArray detailTiles;

uniform int cascadeCount, rowCount;  // swells follow cascades, and there is at least one of each
uniform float heightDeviation;       // metres
uniform float slopeVariance;         // of all the cascades

const float kTileSize = 256;

vec4 tableAt(int row, int column) { return texelFetch(waveTable, ivec2(column, row), 0); }

// Where a local rest position falls on a cascade's tile, as in TileLayout::tileFromWorld().
vec2 tileFromRest(int row, float handedness, vec2 rest) {
  vec4 frame = tableAt(row, 0);
  vec2 tile = frame.zw + vec2(dot(rest, frame.xy), handedness * dot(rest, vec2(-frame.y, frame.x)));
  vec4 warp = sinTurns(tableAt(row, 1) * rest.x + tableAt(row, 2) * rest.y + tableAt(row, 3));
  return fract(tile) + vec2(dot(warp, tableAt(row, 4)), dot(warp, tableAt(row, 5)));
}

struct Cascade {
  float texel, nextTexel;  // metres; the next is 0 after the last
  float handedness, foamWeight;
};

Cascade cascadeAt(int row) {
  vec4 values = tableAt(row, 6);
  return Cascade(values.x, values.y, values.z, values.w);
}

struct Swell {
  vec2 direction;
  float k, turns;  // the wavenumber, and the phase at the place asked for
  float amplitude, choppiness;
};

Swell swellAt(int row, vec2 rest) {
  vec4 wave = tableAt(row, 0);
  vec2 size = tableAt(row, 1).xy;
  return Swell(wave.xy, wave.z, (wave.z * dot(wave.xy, rest) + wave.w) / kTwoPi, size.x, size.y);
}

// How much of a cascade, or of a swell, cells of a given width are displaced by.
float cascadeInCells(float texel, float cell) { return saturate(1.5 - cell / (4 * texel)); }
float swellInCells(float k, float cell) { return saturate(2 - cell * k * (4 / kTwoPi)); }
