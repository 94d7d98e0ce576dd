// The light that leaves a surface of water.
#include "shading/foam.glsl"
#include "shading/shallows.glsl"
#include "sky/air.glsl"
#include "sky/cloud_shadow.glsl"
#include "surface/seen.glsl"

float fresnel(float cosine) {
  float g = sqrt(kWaterIndex * kWaterIndex - 1 + cosine * cosine);
  float ratio = (cosine * (g + cosine) - 1) / (cosine * (g - cosine) + 1);
  return 0.5 * square((g - cosine) / (g + cosine)) * (1 + ratio * ratio);
}

// Of the facets in a rough pixel, those that lean toward the eye show more of themselves, and hide
// the others. This is their mean lean, for a variance of slopes along one axis.
float visibleLean(float facing, float variance) {
  return variance * inversesqrt(square(max(facing, 0)) + 0.64 * variance + 1e-9);
}

// The sun's image in a Gaussian spread of facets, after Cox and Munk (1954).
vec3 glitter(vec3 normal, vec3 toEye, float roughness) {
  vec3 between = normalize(toEye + 0.9999 * toSun);  // Never quite zero.
  float cosine2 = square(max(dot(normal, between), 0.01));
  float facets = exp((1 - 1 / cosine2) / roughness) / (kPi * roughness * cosine2 * cosine2);
  // Smith's masking keeps the facets' area, as the eye sees it, from falling to nothing.
  float area = sqrt(square(max(dot(normal, toEye), 0)) + 0.08 * roughness);
  float unshadowed = saturate(dot(normal, toSun) * inversesqrt(roughness) * 2);
  return sunlight * (fresnel(dot(between, toEye)) * facets * unshadowed / (4 * area));
}

// A rough pixel's glitter is really a few brilliant points that come and go. This breaks it up
// into them, and keeps its mean. Far pixels hold so many that they are even again.
float twinkle(float glitter, float pixel) {
  const float kPoint = 12;  // a point's radiance
  uvec2 bits = uvec2(gl_FragCoord.xy) * uvec2(0x9e3779b1u, 0x85ebca77u);
  uint hash = (bits.x ^ bits.y ^ (bits.x >> 15)) * 0xc2b2ae3du;
  hash = (hash ^ (hash >> 16)) * 0x27d4eb2fu;
  float turn = abs(2 * fract(float(hash >> 16) / 65536 + patternBeats.x) - 1);
  float share = clamp(glitter / kPoint, 0.002, 1);
  float flash = 2 * saturate(1 - turn / share) / share;
  return mix(1, flash, 0.92 / (1 + 5 * pixel));
}

// The sky, or the sea that a low ray strikes instead.
vec3 surroundings(vec3 direction, float spread) {
  vec3 sky = blurredSky(direction, spread);
  float down = saturate(0.5 - direction.y / (0.02 + 0.5 * spread));
  return mix(sky, deepWater() + sky * fresnel(0.13 - 0.5 * min(direction.y, 0)), down);
}

// Sunlight that has crossed a crest, and is green from the red that it lost on the way.
vec3 crestGlow(Seen seen, vec2 slope, float fold) {
  float high = smoothstep(-1, 3.5, seen.position.y / (heightDeviation + 0.01) + 3 * fold);
  float backlit = 0.3 + square(saturate(0.4 - 0.6 * dot(seen.toEye.xz, toSun.xz)));
  float steep = saturate(0.25 * length(seen.toEye.xz) - 1.6 * dot(slope, seen.toEye.xz));
  float crossing = mix(10, 5, high);  // metres
  return sunlight * scattering * exp(-(absorption + vec3(0, 0, 0.02)) * crossing) *
         (6.5 * high * backlit * steep * saturate(2 * heightDeviation));
}

struct Water {
  vec3 normal;
  float roughness;
  vec3 inside;  // the radiance that comes up to the surface from within
  Foam foam;
  float sunlit;   // 0 in a shadow
  vec4 mirrored;  // the radiance of a solid that it reflects, and how much sky that hides
};

Ripples ripplesSeen(Seen seen, float gustPatch, float meshShare) {
  float gust = max(1 + 1.3 * gustiness * gustPatch, 0.2);
  return ripplesAt(Sight(seen.rest, seen.toEye, seen.pixel, gust, highGainAt(seen.rest, seen.range),
                         seen.cutoff, meshShare));
}

// The sea at a pixel. A mesh gives its own slope, of which `meshShare` is used.
Water seaAt(Seen seen, vec2 meshSlope, float meshShare) {
#ifdef SUBMERGED
  if (seen.underside) seen.toEye = -seen.toEye;
#endif
  vec2 patches = windPatchesAt(seen.rest, footprintOf(seen.pixel, seen.toEye.y));
  Ripples ripples = ripplesSeen(seen, patches.x, meshShare);
  // Ripples too fine for any tile, and the sun's own width.
  float roughness = ripples.roughness + 0.008 * ripples.slopeVariance + 4e-5;

  // Chop crowds the water at crests, which steepens them.
  vec2 slope = ripples.slope / max(1 - ripples.fold, 0.45) + meshShare * meshSlope;
  float facing = seen.toEye.y - dot(ripples.solidSlope, seen.toEye.xz);
  slope -= seen.toEye.xz * visibleLean(facing, 0.42 * ripples.flatVariance + 0.0004);
  vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));

  // Faces that lean toward the sun let more of it in.
  float sunward = max(1 - 1.6 * dot(ripples.slope, toSun.xz) + 0.5 * ripples.fold, 0.3);
  vec3 inside = deepWater() * sunward +
                crestGlow(seen, mix(ripples.solidSlope, slope, 0.4), ripples.breaking);
  float pastClouds = sunPastClouds(seen.rest + patternOrigin, 0, ripples.footprint);
  float sunlit = 1, wash = 0;
  vec4 mirrored = vec4(0);
#if defined(GROUND) || defined(PROPS) || defined(PLANTS)
  Shallows shallows = shallowsAt(seen, normal, ripples, inside, pastClouds);
  inside = shallows.inside;
  sunlit = shallows.sunlit;
  wash = shallows.wash;
  // A solid's edge would be torn to specks by every ripple, where the sky's is only blurred.
  vec2 smoothed = mix(ripples.solidSlope + meshShare * meshSlope, slope, 0.15);
  vec3 onward = reflect(-seen.toEye, normalize(vec3(-smoothed.x, 1.4, -smoothed.y)));
  onward.y = abs(onward.y);
#ifdef SUBMERGED
  if (seen.underside) onward = refract(seen.toEye, -normal, kWaterIndex) + vec3(0, 1e-3, 0);
#endif
  // Facets that lean away mirror most, and would make brilliant specks of anything pale.
  mirrored = solidAlong(seen.position, onward) / (1 + 12 * ripples.roughness);
  mirrored.rgb /= 1 + 1.5 * mirrored.g;
#endif
  Foam foam = foamAt(seen.rest, ripples, gustiness * patches.y, wash);
  inside += foam.bubbles * 0.11 * daylight() * exp(-3 * absorption);
#ifdef CLOUD_SHADOWS
  inside *= mix(skyLight / (daylight() + 1e-9), vec3(1), pastClouds);
#endif
  return Water(normal, roughness, inside, foam, sunlit * pastClouds, mirrored);
}

vec3 shadeWater(Seen seen, Water water) {
  // A facet that is turned away would be hidden, behind one that is nearly edge-on.
  float facing = dot(water.normal, seen.toEye);
  float lean = 0.5 * (sqrt(facing * facing + 0.3 * water.roughness + 1e-4) - facing);
  vec3 normal = normalize(water.normal + lean * seen.toEye);
  facing = saturate(dot(normal, seen.toEye));

  vec3 mirrored = surroundings(reflect(-seen.toEye, normal), sqrt(water.roughness));
  mirrored = mirrored * (1 - water.mirrored.a) + water.mirrored.rgb;
  vec3 sun = water.sunlit * glitter(normal, seen.toEye, water.roughness);
  sun *= mix(1, twinkle(sun.g, seen.pixel), smoothstep(0.001, 0.003, water.roughness));
  vec3 light = mix(water.inside, mirrored, fresnel(facing)) + sun;

  const float kFoamAlbedo = 0.8;
  float sunlit = water.sunlit * saturate(0.7 * dot(normal, toSun) + 0.3 * toSun.y + 0.05);
  vec3 white = kFoamAlbedo * water.foam.tone * (skyLight + sunlight * (sunlit / kPi));
  // Thin foam is wet, and takes some of the water's colour. So do the hollows of thick foam.
  white *= exp(-absorption * (1 - water.foam.cover + 2.5 * max(0.8 - water.foam.tone, 0)));
  return throughAir(mix(light, white, water.foam.cover), -seen.toEye, seen.range);
}
