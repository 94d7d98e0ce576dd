// What the waves do to the surface within one pixel: a mean slope, and the spread about it.
// Slopes too fine to resolve become roughness, after Bruneton, Neyret and Holzschuch (2010).
#include "ocean/table.glsl"
#include "view.glsl"

struct Ripples {
  vec2 slope;
  float fold;
  float roughness;  // the variance of the slopes that are too fine for the pixel
  float footprint;  // metres

  // Waves that are shaded on flat triangles hide nothing, so shading must make up for it.
  vec2 solidSlope;
  float flatVariance;

  // Folds weighted toward the waves that break: now, and at their fading greatest.
  float breaking, lingering;
  float lostFolds;  // the variance that filtering took from them
};

// How much of a cascade's variance survives filtering to a mipmap level.
float keptAt(float level) { return square(square(saturate(1 - square(max(level, 0)) / 9))); }

// The width of water that one sample stands for. A grazing pixel is long and thin, but it sees
// little beside the wave faces that are turned to it, so its full length would blur too much.
float footprintOf(float pixel, float facing) {
  float root = inversesqrt(max(facing, 0.002) * viewSamples);
  float stretch = root * sqrt(sqrt(root));
  return 0.75 * pixel * max(stretch, inversesqrt(viewSamples));
}

vec4 detailAt(vec2 tile, int row, float level) {
  int layer = row < cascadeCount ? row : rippleLayer;
  vec4 bytes = textureLod(detailTiles, vec3(tile + 0.5 / kTileSize, layer), level);
  return vec4((2 * bytes.xyz - 1) * saturate(3.5 - level), bytes.w);
}

// `pixel` is a pixel's width at the surface, in metres, and `gust` scales the short waves.
// A mesh already holds the waves above its `cutoff`, so `meshShare` of their slope is left out.
Ripples ripplesAt(vec2 rest, vec3 toEye, float pixel, float gust, float cutoff, float meshShare) {
  Ripples sum = Ripples(vec2(0), 0, 0, 0, vec2(0), 0, 0, 0, 0);
  // The width of the cells that would carry the waves that the triangles do.
  float cell = cutoff > 0 ? 0.42 * cutoff : 12 * pixel;

  int row = cascadeCount + 1;
  sum.footprint = footprintOf(pixel, toEye.y);
  do {
    Swell swell = swellAt(row, rest);
    float steepness = swell.amplitude * swell.k;
    float kept = saturate(1.5 - 0.5 * sum.footprint * swell.k);
    float solid = swellInCells(swell.k, cell);
    vec2 wave = steepness * kept * circle(swell.turns);
    float inMesh = meshShare * saturate(2 - cutoff * swell.k * (sqrt(2) / kTwoPi));
    sum.slope -= (1 - inMesh) * wave.y * swell.direction;
    sum.solidSlope -= solid * wave.y * swell.direction;
    sum.fold += swell.choppiness * wave.x;
    sum.roughness += 0.5 * square(steepness) * (1 - square(kept));
    sum.flatVariance += 0.5 * square(steepness) * (1 - solid);
    // A regular wave needs no memory: its phase tells how long ago the crest passed.
    float wake = steepness * kept * (1 - fract(-swell.turns));
    sum.breaking += 0.6 * swell.choppiness * wave.x;
    sum.lingering += 0.6 * swell.choppiness * max(wave.x, wake);
  } while (++row < rowCount);

  row = 0;
  Cascade cascade;
  do {
    cascade = cascadeAt(row, rest);
    float level = log2(sum.footprint / cascade.texel);
    vec4 detail = detailAt(cascade.tile, row, level);

    // Gusts roughen the short waves at once, and leave the long ones be.
    float gain = mix(gust, 1, saturate(2 * cascade.texel));
    vec2 slope = gain * cascade.slopeRange * detail.xy;
    float variance = square(gain * cascade.slopeRange / kSlopeDeviations);
    float lost = 1 - keptAt(level), solid = cascadeInCells(cascade.texel, cell);
    sum.slope += slope;
    sum.solidSlope += solid * slope;
    sum.fold += cascade.foldRange * detail.z;
    sum.roughness += lost * variance;
    sum.flatVariance += (1 - solid) * variance;

    float folds = cascade.foamWeight * cascade.foldRange;
    sum.breaking += folds * detail.z;
    sum.lingering += folds * mix(detail.w, 1 / kFoldDeviations, saturate(level - 2.5));
    sum.lostFolds += lost * square(folds / kFoldDeviations);
#ifdef ON_MESH
    float octaves = log2(max(cutoff / (4 * cascade.texel), 1));
    float inMesh = row < cascadeCount ? meshShare * saturate(2 - octaves) : 0;
    vec2 coarse = detailAt(cascade.tile, row, max(level, octaves)).xy;
    sum.slope -= inMesh * cascade.slopeRange * coarse;
#endif
    sum.footprint = footprintOf(pixel, max(toEye.y - dot(sum.solidSlope, toEye.xz), toEye.y));
  } while (++row <= cascadeCount && sum.footprint < 11.3 * cascade.nextTexel);

  vec3 later = tableAt(row - 1, 3).xyz;
  sum.roughness += gust * gust * later.x;
  sum.flatVariance += gust * gust * later.x;
  sum.lostFolds += later.y;
  sum.lingering += later.z;
  return sum;
}
