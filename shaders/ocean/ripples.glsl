// What the waves do to the surface within one pixel: a mean slope, and the spread about it.
// Slopes too fine to resolve become roughness, after Bruneton, Neyret and Holzschuch (2010).
#include "ocean/band.glsl"
#include "ocean/groups.glsl"
#include "ocean/wakes.glsl"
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

  float slopeVariance;  // of all the cascades here, whatever the pixel resolves
  // Sums over the swells, as points that circle with their phase: the fold, and the height as a
  // share of the water's depth.
  vec2 swellFold, surf;
  float lostSurf;  // the square of what filtering took from that
  vec2 churn;      // the cover of wakes' froth, and of their slick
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

vec4 detailAt(vec2 tile, int layer, float level) {
  vec4 bytes = textureLod(detailTiles, vec3(tile + 0.5 / kTileSize, layer), level);
  return vec4((2 * bytes.xyz - 1) * saturate(3.5 - level), bytes.w);
}

// How a pixel looks at the water.
struct Sight {
  vec2 rest;
  vec3 toEye;
  float pixel;     // its width at the surface, in metres
  float gust;      // scales the shortest waves
  float highGain;  // scales the high band
  // A mesh already holds the waves above its cut-off, so `meshShare` of their slope is left out.
  float cutoff, meshShare;
};

// The width of the cells that would carry the waves that the triangles do.
float cellOf(Sight sight) { return sight.cutoff > 0 ? 0.42 * sight.cutoff : 12 * sight.pixel; }

// A regular wave needs no memory: its phase tells how long ago the crest passed. This falls from
// the wave's size at the crest to nothing just before the next.
float wakeOf(vec2 wave) {
  float size = length(wave);
  return wave.y < 0 ? 0.75 * size + 0.25 * wave.x : 0.25 * (size - wave.x);
}

void addSwell(inout Ripples sum, Swell swell, float gain, Sight sight) {
  gain *= mix(1, sight.highGain, swellInHighBand(swell.offshoreK));
  float steepness = gain * swell.amplitude * swell.k;
  float kept = saturate(1.5 - 0.5 * sum.footprint * swell.k);
  float solid = swellInCells(swell.k, cellOf(sight));
  vec2 wave = steepness * kept * circle(swell.turns);
  float inMesh = sight.meshShare * saturate(2 - sight.cutoff * swell.offshoreK * (sqrt(2) / kTwoPi));
  sum.slope -= (1 - inMesh) * wave.y * swell.direction;
  sum.solidSlope -= solid * wave.y * swell.direction;
  sum.swellFold += swell.choppiness * wave;
  sum.roughness += 0.5 * square(steepness) * (1 - square(kept));
  sum.flatVariance += 0.5 * square(steepness) * (1 - solid);
#ifdef REFRACTION
  // Shortening tells the depth, since tanh(k h) is the offshore wavenumber over k. This is nearly
  // 1 / (k h).
  float shallowness = sqrt(max(square(swell.k / swell.offshoreK) - 1, 0));
  sum.surf += shallowness * wave;
  sum.lostSurf += square(shallowness * steepness) * (1 - square(kept));
#endif
}

void addCascades(inout Ripples sum, Group group, Sight sight) {
  int row = group.first;
  Cascade cascade;
  do {
    cascade = cascadeAt(row, sight.rest);
    int layer = layerOf(group, row);
    float level = log2(sum.footprint / cascade.texel);
    vec4 detail = detailAt(cascade.tile, layer, level);

    float high = cascadeInHighBand(cascade.texel, bandThreshold);
#ifdef ON_MESH
    // The look scales only what the mesh has left out.
    float leftOut = mix(1, cascadeInHighBand(cascade.texel, sight.cutoff), sight.meshShare);
    high = saturate(high / (leftOut + 1e-4));
#endif
    float strength = group.gain * mix(1, sight.highGain, high);
    // Gusts roughen the short waves at once, and leave the long ones be.
    float gain = strength * mix(sight.gust, 1, saturate(2 * cascade.texel));
    vec2 slope = gain * cascade.slopeRange * detail.xy;
    float variance = square(gain * cascade.slopeRange / kSlopeDeviations);
    float lost = 1 - keptAt(level), solid = cascadeInCells(cascade.texel, cellOf(sight));
    sum.slope += slope;
    sum.solidSlope += solid * slope;
    sum.fold += strength * cascade.foldRange * detail.z;
    sum.roughness += lost * variance;
    sum.flatVariance += (1 - solid) * variance;

    float folds = group.gain * cascade.foamWeight * cascade.foldRange;
    sum.breaking += folds * detail.z;
    sum.lingering += folds * mix(detail.w, 1 / kFoldDeviations, saturate(level - 2.5));
    sum.lostFolds += lost * square(folds / kFoldDeviations);
#ifdef ON_MESH
    float octaves = log2(max(sight.cutoff / (4 * cascade.texel), 1));
    float inMesh = row < group.end - 1 ? sight.meshShare * saturate(2 - octaves) : 0;
    vec2 coarse = detailAt(cascade.tile, layer, max(level, octaves)).xy;
    sum.slope -= inMesh * strength * cascade.slopeRange * coarse;
#endif
    float facing = sight.toEye.y - dot(sum.solidSlope, sight.toEye.xz);
    sum.footprint = footprintOf(sight.pixel, max(facing, sight.toEye.y));
  } while (++row < group.end && sum.footprint < 11.3 * cascade.nextTexel && group.gain > 0);

  vec3 later = tableAt(row - 1, 3).xyz;
  float gain = group.gain * mix(1, sight.highGain, cascadeInHighBand(cascade.nextTexel, bandThreshold));
  sum.roughness += square(gain * sight.gust) * later.x;
  sum.flatVariance += square(gain * sight.gust) * later.x;
  sum.lostFolds += square(group.gain) * later.y;
  sum.lingering += group.gain * later.z;
  sum.slopeVariance += square(gain) * group.slopeVariance;
}

const Ripples kStill = Ripples(vec2(0), 0, 0, 0, vec2(0), 0, 0, 0, 0, 0, vec2(0), vec2(0), 0, vec2(0));

#ifdef REFRACTION
// Adds every `stride`th refracted swell, from the `first`.
void addRefracted(inout Ripples sum, Sight sight, int first, int stride) {
  int index = refractedGroups;
  do {
    Group group = refractedGroupAt(index, sight.rest);
    int row = group.first + first;
    do {
      Swell swell = refractedSwellAt(group, min(row, group.end - 1), sight.rest);
      addSwell(sum, swell, row < group.end ? group.gain : 0, sight);
      row += stride;
    } while (row < group.end && group.gain > 0);
  } while (++index < groupsEnd);
}

#ifdef DRAFT
vec4 sumOverQuad(vec4 value) {
  vec2 toOther = 1 - 2 * mod(floor(gl_FragCoord.xy), 2);
  value = 2 * value + toOther.x * dFdxFine(value);
  return 2 * value + toOther.y * dFdyFine(value);
}

// Swells hardly change across a square of four pixels, so each of them sums a quarter.
void addRefractedByQuads(inout Ripples sum, Sight sight) {
  Ripples part = kStill;
  part.footprint = sum.footprint;
  addRefracted(part, sight, int(gl_FragCoord.x) % 2 + int(gl_FragCoord.y) % 2 * 2, 4);
  vec4 slopes = sumOverQuad(vec4(part.slope, part.solidSlope));
  vec4 phases = sumOverQuad(vec4(part.swellFold, part.surf));
  vec4 lost = max(sumOverQuad(vec4(part.roughness, part.flatVariance, part.lostSurf, 0)), 0);
  sum.slope += slopes.xy;
  sum.solidSlope += slopes.zw;
  sum.swellFold += phases.xy;
  sum.surf += phases.zw;
  sum.roughness += lost.x;
  sum.flatVariance += lost.y;
  sum.lostSurf += lost.z;
}
#endif
#endif

#ifdef WAKES
void addWakes(inout Ripples sum, Sight sight) {
  vec2 slope = wakesAt(sight.rest, 2 * sum.footprint).yz;
  sum.slope += slope;
  sum.solidSlope += slope;
#ifdef ON_MESH
  sum.slope -= sight.meshShare * wakesAt(sight.rest, max(sight.cutoff, 2 * sum.footprint)).yz;
#endif
  sum.churn = wakeFoamAt(sight.rest, sum.footprint);
}
#endif

Ripples ripplesAt(Sight sight) {
  Ripples sum = kStill;
  sum.footprint = footprintOf(sight.pixel, sight.toEye.y);
  int index = swellGroups;
  do {
    Group group = swellGroupAt(index, sight.rest);
    int row = group.first;
    do {
      addSwell(sum, swellAt(row, sight.rest), group.gain, sight);
    } while (++row < group.end && group.gain > 0);
  } while (kHasGains && ++index < refractedGroups);

#if defined(REFRACTION) && defined(DRAFT)
  addRefractedByQuads(sum, sight);
#elif defined(REFRACTION)
  addRefracted(sum, sight, 0, 1);
#endif
  sum.fold = sum.swellFold.x;
  sum.breaking = 0.6 * sum.swellFold.x;
  sum.lingering = 0.6 * max(sum.swellFold.x, wakeOf(sum.swellFold));
#ifdef WAKES
  addWakes(sum, sight);
  // Turbulence smooths the short waves away, so a trail shows long after its foam has gone.
  sight.gust *= 1 - 0.8 * saturate(3.5 * sum.churn.y);
#endif

  index = cascadeGroups;
  do {
    addCascades(sum, cascadeGroupAt(index, sight.rest), sight);
  } while (kHasGains && ++index < swellGroups);
  return sum;
}
