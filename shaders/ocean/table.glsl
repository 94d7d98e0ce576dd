// An ocean's cascades and swells: see engine/render/sea/wave_table.h.
//
// Loops over them test at the end. llvmpipe runs both sides of every `if`, and one more pass of
// any loop that tests at the start; a do-while is the only work that it really skips.
#include "math.glsl"

layout(binding = 4) uniform sampler2D waveTable;
layout(binding = 5) uniform sampler2DArray displacementTiles;
layout(binding = 6) uniform sampler2DArray detailTiles;

uniform float heightDeviation;       // metres
uniform float slopeVariance;         // of all the cascades, on the open sea
uniform float warp[16];              // four ripples, each a frequency and a displacement

const float kTileSize = 256;
const float kSlopeDeviations = 3.6, kFoldDeviations = 4.5;

vec4 tableAt(int row, int column) { return texelFetch(waveTable, ivec2(column, row), 0); }

vec4 warpColumn(int i) { return vec4(warp[i], warp[4 + i], warp[8 + i], warp[12 + i]); }

struct Cascade {
  vec2 tile;               // of the place asked for, as in TileLayout::tileFromWorld()
  float texel, nextTexel;  // metres; after the last cascade the next is tiny
  float slopeRange, foldRange, foamWeight;
};

Cascade cascadeAt(int row, vec2 rest) {
  vec4 frame = tableAt(row, 0), sizes = tableAt(row, 2);
  vec2 tile = vec2(dot(rest, frame.xy), dot(rest, vec2(-frame.y, frame.x)));
  vec4 ripples = sinTurns(warpColumn(0) * tile.x + warpColumn(1) * tile.y + tableAt(row, 1));
  tile = fract(tile) + frame.zw + vec2(dot(ripples, warpColumn(2)), dot(ripples, warpColumn(3)));
  float texel = inversesqrt(dot(frame.xy, frame.xy)) / kTileSize;
  return Cascade(tile, texel, sizes.w, sizes.x, sizes.y, sizes.z);
}

struct Swell {
  vec2 direction;
  float k, turns;  // the wavenumber, and the phase at the place asked for
  float amplitude, choppiness;
  float offshoreK;  // the wavenumber that filters go by
  vec2 corner;      // of its raster in the atlas, if it is refracted
};

Swell swellAt(int row, vec2 rest) {
  vec4 wave = tableAt(row, 0), size = tableAt(row, 1);
  float turns = (wave.z * dot(wave.xy, rest) + wave.w) / kTwoPi;
  return Swell(wave.xy, wave.z, turns, size.x, size.y, wave.z, size.zw);
}

// How much of a cascade, or of a swell, cells of a given width are displaced by.
float cascadeInCells(float texel, float cell) { return saturate(1.5 - cell / (4 * texel)); }
float swellInCells(float k, float cell) { return saturate(2 - cell * k * (4 / kTwoPi)); }
