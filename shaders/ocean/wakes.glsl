// Hulls' wakes: see engine/ocean/wake/wake_tiles.h. Each has nested tiles, finest first, of which
// each holds all the waves of the coarser ones too.
#include "math.glsl"

#ifdef WAKES
layout(binding = 20) uniform sampler2DArray wakeHeights;  // coefficients of a cubic B-spline
layout(binding = 21) uniform sampler2DArray wakeFoam;     // the cover of froth, and of slick
// For each layer: the axis and corner that take local coordinates to samples; and then its cell, its
// size, and the layer after its wake's last.
layout(binding = 22) uniform sampler2D wakeTable;

uniform int wakeLayers;
uniform float wakeTexel;

// A place in one tile.
struct WakeSpot {
  vec2 grid, axis;
  int layer;
  float kept;   // the share of the tile's own octave that a cut-off keeps; 0 outside the tile
  float inner;  // falls from 1 to 0 toward its edge
};

WakeSpot wakeSpotAt(int layer, vec2 rest, float cutoff) {
  vec4 frame = texelFetch(wakeTable, ivec2(0, layer), 0), sizes = texelFetch(wakeTable, ivec2(1, layer), 0);
  vec2 grid = vec2(dot(rest, frame.xy), dot(rest, vec2(-frame.y, frame.x))) + frame.zw;
  vec2 fromMiddle = abs(grid - 0.5 * sizes.y);
  float margin = 0.5 * sizes.y - 2 - max(fromMiddle.x, fromMiddle.y);
  float kept = margin > 0 ? saturate(2 - cutoff / (4 * sizes.x)) : 0;
  return WakeSpot(grid, frame.xy, layer, kept, saturate(margin / (0.12 * sizes.y)));
}

// The finest tile of a wake that counts at a place, and the next. `first` moves on to the next wake.
void findWakeSpots(inout int first, vec2 rest, float cutoff, out WakeSpot fine, out WakeSpot coarse) {
  int end = int(texelFetch(wakeTable, ivec2(1, first), 0).z);
  do {
    fine = wakeSpotAt(first, rest, cutoff);
  } while (++first < end && fine.kept == 0);
  coarse = wakeSpotAt(min(first, end - 1), rest, cutoff);
  if (first == end) coarse.kept = 0;
  first = end;
}

// The height, and its slopes along x and z.
vec3 wakeSplineAt(WakeSpot spot) {
  vec2 cell = floor(spot.grid), t = spot.grid - cell, s = 1 - t;
  mat4x2 weight = mat4x2(s * s * s / 6, 2.0 / 3 - t * t * (1 - t / 2), 2.0 / 3 - s * s * (1 - s / 2), t * t * t / 6);
  mat4x2 slope = mat4x2(-s * s / 2, t * (1.5 * t - 2), s * (2 - 1.5 * s), t * t / 2);
  vec3 uv = vec3(cell * wakeTexel, spot.layer), on = vec3(2 * wakeTexel, 0, 0);
  vec4 a = textureGather(wakeHeights, uv), b = textureGather(wakeHeights, uv + on);
  vec4 c = textureGather(wakeHeights, uv + on.yxz), d = textureGather(wakeHeights, uv + on.xxz);
  mat4 rows = mat4(a.wz, b.wz, a.xy, b.xy, c.wz, d.wz, c.xy, d.xy);
  mat2x4 weights = transpose(weight), slopes = transpose(slope);
  vec4 line = rows * weights[1];
  vec2 rise = vec2(dot(line, slopes[0]), dot(rows * slopes[1], weights[0]));
  return vec3(dot(line, weights[0]), rise.x * spot.axis + rise.y * vec2(-spot.axis.y, spot.axis.x));
}

// The same for all the wakes, with the cut-off of a WaterQuery.
vec3 wakesAt(vec2 rest, float cutoff) {
  vec3 sum = vec3(0);
  int first = 0;
  do {
    WakeSpot spot, coarse;
    findWakeSpots(first, rest, cutoff, spot, coarse);
    float weight = spot.kept, next = min(1 - weight, coarse.kept);
    do {
      sum += weight * wakeSplineAt(spot);
      spot = coarse;
      weight = next;
      next = 0;
    } while (weight > 0);
  } while (first < wakeLayers);
  return sum;
}

vec2 wakeFoamIn(WakeSpot spot) {
  return textureLod(wakeFoam, vec3((spot.grid + 0.5) * wakeTexel, spot.layer), 0).xy;
}

// The cover of froth and of slick, over a width of water.
vec2 wakeFoamAt(vec2 rest, float footprint) {
  vec2 sum = vec2(0);
  int first = 0;
  do {
    WakeSpot fine, coarse;
    findWakeSpots(first, rest, 3 * footprint, fine, coarse);
    vec2 beyond = coarse.kept * coarse.inner * wakeFoamIn(coarse);
    sum += (1 - sum) * mix(beyond, wakeFoamIn(fine), fine.kept * fine.inner);
  } while (first < wakeLayers);
  return sum;
}
#endif
