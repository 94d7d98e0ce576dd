// Where the waves carry the water. It agrees with OceanFrame::carried().
#include "ocean/table.glsl"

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

// Waves too short for cells of width `cell` are left out; 0 keeps them all.
vec3 displacementAt(vec2 rest, float cell) {
  vec3 sum = vec3(0);
  int row = 0;
  Cascade cascade;
  do {
    cascade = cascadeAt(row, rest);
    sum += cascadeInCells(cascade.texel, cell) * splineAt(cascade.tile, row);
  } while (++row < cascadeCount && cascadeInCells(cascade.nextTexel, cell) > 0);

  row = cascadeCount + 1;
  do {
    Swell swell = swellAt(row, rest);
    vec2 wave = swell.amplitude * swellInCells(swell.k, cell) * circle(swell.turns);
    sum.y += wave.x;
    sum.xz -= swell.choppiness * wave.y * swell.direction;
  } while (++row < rowCount);
  return sum;
}
