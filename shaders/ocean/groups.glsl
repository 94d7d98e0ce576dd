// Runs of the table's rows that share their gains: see engine/render/sea/wave_table.h.
//
// Without GAINS an ocean has one group of cascades and one of swells, and no raster is read.
#include "ocean/table.glsl"

layout(binding = 7) uniform sampler2D gainAtlas;
layout(binding = 8) uniform sampler2D refractionAtlas;  // the delay, the wave vector, and a gain

uniform int cascadeGroups, swellGroups, refractedGroups, groupsEnd;  // the rows where each starts
uniform int firstSwell, rippleLayer;  // for an ocean without gains

struct Group {
  int first, end;  // rows; the last of a group of cascades is its capillary ripples
  float gain;
  int firstLayer, rippleLayer;  // of the tiles; the capillaries borrow one
  float slopeVariance;
  vec2 texel;  // the place asked for, within each of its refraction rasters
};

int layerOf(Group group, int row) {
  return row < group.end - 1 ? group.firstLayer + row - group.first : group.rippleLayer;
}

#ifdef GAINS
const bool kHasGains = true;

// A place in a raster's samples, held within its edges; and 0 if it had to be moved.
vec3 withinRaster(int row, vec2 rest) {
  vec4 axes = tableAt(row, 1), extent = tableAt(row, 2);
  vec2 grid = vec2(dot(rest, axes.xy), dot(rest, axes.zw)) + extent.xy;
  vec2 held = clamp(grid, vec2(0), extent.zw);
  return vec3(held + 0.5, held == grid);
}

Group swellGroupAt(int index, vec2 rest) {
  ivec4 rows = ivec4(tableAt(index, 0));
  float gain = 1;
  int row = rows.z;
  do {
    vec2 texel = tableAt(row, 0).xy + withinRaster(row, rest).xy;
    float value = textureLod(gainAtlas, texel / textureSize(gainAtlas, 0), 0).r;
    gain *= row < rows.w ? value : 1;
  } while (++row < rows.w && gain > 0);
  return Group(rows.x, rows.y, gain, 0, 0, 0, vec2(0));
}

Group cascadeGroupAt(int index, vec2 rest) {
  Group group = swellGroupAt(index, rest);
  vec4 tiles = tableAt(index, 3);
  return Group(group.first, group.end, group.gain, int(tiles.x), int(tiles.y), tiles.z, vec2(0));
}

Group refractedGroupAt(int index, vec2 rest) {
  Group group = swellGroupAt(index, rest);
  vec3 place = withinRaster(index, rest);
  group.texel = place.xy;
  group.gain *= max(place.z, tableAt(index, 3).x);  // Most are silent beyond their rasters.
  return group;
}

Swell refractedSwellAt(Group group, int row, vec2 rest) {
  Swell swell = swellAt(row, rest);
  vec2 uv = (swell.corner + group.texel) / textureSize(refractionAtlas, 0);
  vec4 bent = textureLod(refractionAtlas, uv, 0);
  swell.turns += bent.x / kTwoPi;
  swell.k = max(length(bent.yz), 1e-9);
  swell.direction = bent.yz / swell.k;
  swell.amplitude *= bent.w;
  return swell;
}
#else
const bool kHasGains = false;

Group cascadeGroupAt(int index, vec2 rest) {
  return Group(0, firstSwell, 1, 0, rippleLayer, slopeVariance, vec2(0));
}
Group swellGroupAt(int index, vec2 rest) {
  return Group(firstSwell, cascadeGroups, 1, 0, 0, 0, vec2(0));
}
#endif
