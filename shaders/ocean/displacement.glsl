// Where the waves carry the water. It agrees with OceanFrame::carried().
#include "ocean/band.glsl"
#include "ocean/groups.glsl"
#include "ocean/wakes.glsl"

// A cubic B-spline from four bilinear look-ups, after Sigg and Hadwiger.
vec3 splineAt(vec2 tile, int layer) {
  vec2 texel = floor(tile * kTileSize);
  vec2 t = tile * kTileSize - texel, s = 1 - t;
  vec2 second = (4 - t * t * (6 - 3 * t)) / 6, fourth = t * t * t / 6;
  vec2 before = s * s * s / 6 + second;
  vec2 low = (texel - 0.5 + second / before) / kTileSize;
  vec2 high = (texel + 1.5 + fourth / (1 - before)) / kTileSize;
  return mix(mix(textureLod(displacementTiles, vec3(high, layer), 0).xyz,
                 textureLod(displacementTiles, vec3(low.x, high.y, layer), 0).xyz, before.x),
             mix(textureLod(displacementTiles, vec3(high.x, low.y, layer), 0).xyz,
                 textureLod(displacementTiles, vec3(low, layer), 0).xyz, before.x),
             before.y);
}

const float kNoWaves = 1e9;  // a cell so wide that the loops below end at once

vec3 carriedBy(Swell swell, float cell, float highGain) {
  vec2 wave = swell.amplitude * swellInCells(swell.k, cell) *
              mix(1, highGain, swellInHighBand(swell.offshoreK)) * circle(swell.turns);
  vec2 shift = -swell.choppiness * wave.y * swell.direction;
  return vec3(shift.x, wave.x, shift.y);
}

// Waves too short for cells of width `cell` are left out; 0 keeps them all.
vec3 displacementAt(vec2 rest, float cell, float highGain) {
  vec3 sum = vec3(0);
  int index = cascadeGroups;
  do {
    Group group = cascadeGroupAt(index, rest);
    int row = group.first;
    Cascade cascade;
    do {
      cascade = cascadeAt(row, rest);
      float gain = group.gain * mix(1, highGain, cascadeInHighBand(cascade.texel, bandThreshold));
      sum += gain * cascadeInCells(cascade.texel, cell) * splineAt(cascade.tile, layerOf(group, row));
    } while (++row < group.end - 1 && group.gain * cascadeInCells(cascade.nextTexel, cell) > 0);
  } while (kHasGains && ++index < swellGroups);

  index = swellGroups;
  do {
    Group group = swellGroupAt(index, rest);
    int row = group.first;
    do {
      sum += group.gain * carriedBy(swellAt(row, rest), cell, highGain);
    } while (++row < group.end && group.gain > 0 && cell < kNoWaves);
  } while (kHasGains && ++index < refractedGroups);

#ifdef REFRACTION
  index = refractedGroups;
  do {
    Group group = refractedGroupAt(index, rest);
    int row = group.first;
    do {
      sum += group.gain * carriedBy(refractedSwellAt(group, row, rest), cell, highGain);
    } while (++row < group.end && group.gain > 0 && cell < kNoWaves);
  } while (++index < groupsEnd);
#endif
#ifdef WAKES
  sum.y += wakesAt(rest, 2 * cell).x;
#endif
  return sum;
}
