#version 450
// Shades a mesh as water: as the sea where it was cut from an ocean, and otherwise as a body.
#define ON_MESH
#include "ocean/displacement.glsl"
#include "shading/underside.glsl"
#include "shading/wire.glsl"

uniform bool wireframe;

out vec4 color;

const vec3 kInk = vec3(0.8, 1.0, 1.1);

// A body's far side is unknown, so it is taken for a ball, which turns the view through it over.
struct Lens {
  vec3 outward;  // the ray that leaves the far side
  float chord;   // metres of water crossed
};

Lens lensAt(vec3 toEye, SeenMesh mesh) {
  float width = mesh.air > 0 ? 0.5 : 4;  // metres
  vec3 normal = mesh.normal;
  vec3 inward = refract(-toEye, normal, 1 / kWaterIndex);
  return Lens(reflect(toEye, inward), width * square(dot(inward, normal)));
}

// Where the ray that leaves a body meets still water, or would if it were mirrored downward.
Seen seenThrough(Seen body, Lens lens) {
  vec3 down = normalize(vec3(lens.outward.x, -max(abs(lens.outward.y), 0.01), lens.outward.z));
  float range = (abs(body.position.y) + 2) / -down.y;
  vec2 place = body.position.xz + down.xz * range;
  float pixel = body.pixel * (1 + 0.25 * range);
  return Seen(vec3(place.x, 0, place.y), -down, range, pixel, place, 0, false);
}

vec3 insideBody(Lens lens, vec3 seaBehind) {
  float upward = smoothstep(-0.01, 0.01, lens.outward.y);
  vec3 behind = mix(seaBehind, blurredSky(lens.outward, 0), upward);
  // Unlike the deep, a body has daylight on every side.
  vec3 glow = 3 * scattering * lens.chord * exp(-0.7 * absorption * lens.chord) * daylight();
  return behind * exp(-(0.6 * absorption + 0.02) * lens.chord) + glow;
}

// A body that stands in a sea opens into it, so toward the waterline it shows the deep instead.
float clearOfSea(Seen seen, bool onBody) {
  const float kRise = 0.9;  // metres
  float cell = onBody ? heightDeviation : kNoWaves;
  float clearance = seen.position.y - displacementAt(seen.position.xz, cell, 1).y;
  return heightDeviation > 0 ? smoothstep(-0.1 * kRise, kRise, clearance) : 1;
}

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
  SeenMesh mesh = meshAt(gl_FragCoord.xy);
#ifdef SUBMERGED
  seen.underside = mesh.ocean > 0.5 && (seen.underside || isDeepUnder());
  if (seen.underside) mesh.normal *= sign(mesh.normal.y + 1e-6);
#endif
#ifdef BAND
  // A body has no waves in its normals, so it takes the high band that has displaced it.
  Sight sight = Sight(seen.rest, seen.toEye, seen.pixel, 1, highGainAt(seen.rest, seen.range),
                      bandThreshold, 1);
  vec2 high = ripplesAt(sight).slope * (1 - mesh.ocean) * saturate(2 * mesh.normal.y);
  mesh.normal = normalize(mesh.normal - vec3(high.x, 0, high.y));
#endif

  // From -1 on a body to 1 on the sea. The underside of the sea counts as a body.
  // Each pixel sums the waves once, for the sea that it is on or for the sea that it sees through.
  // So does water that is higher and steeper than any wave, as guided water is.
  float rise = 0.5 + min(40 * heightDeviation, 2);
  float aloft = smoothstep(0.0, rise, seen.position.y - 4 * heightDeviation);
  float level = smoothstep(-0.3, 0.1, mesh.normal.y) *
                mix(1, smoothstep(0.65, 0.87, mesh.normal.y), aloft);
  float side = 2 * mesh.ocean * level - 1;
  Lens lens = lensAt(seen.toEye, mesh);
  Seen onSea = seen;
#ifdef GROUND
  // The sea that overturns in the shallows is a breaker: too full of air to see far through.
  float breaker = mesh.ocean * (1 - aloft);
#else
  float breaker = 0;
#endif
  if (side < 0 && breaker < 0.5) onSea = seenThrough(seen, lens);

  // Where a pixel spans many cells the mesh's normals would sparkle, so filtered waves stand in.
  float footprint = footprintOf(onSea.pixel, onSea.toEye.y);
  float meshShare = saturate(1.5 - 2 * footprint / max(onSea.cutoff, 1e-6));
  vec2 meshSlope = -mesh.normal.xz / max(mesh.normal.y, 0.2);
  Water water = seaAt(onSea, meshSlope, meshShare);
  vec3 sea = shadeWater(onSea, water);

  float clear = mesh.air > 0 ? saturate(8 * mesh.air) : clearOfSea(seen, side < 0);
#ifdef GROUND
  vec3 beneath = water.inside;  // A breaker over sand opens into the shallows, and not the deep.
  // Its overhang mirrors them too.
  vec4 mirrored = vec4(beneath, 1) * saturate(-6 * reflect(-seen.toEye, mesh.normal).y);
#else
  vec3 beneath = deepWater();
  vec4 mirrored = vec4(0);
#endif
  vec3 inside = mix(beneath, insideBody(lens, sea), saturate(-side) * clear * (1 - breaker));
  // A splash is whitest at its rims, where light is caught by reflections within it.
  float rim = 1 - abs(dot(mesh.normal, seen.toEye));
  Foam air = Foam(mesh.air * (0.1 + 0.9 * rim * rim), 0, 1.4);
  air.cover = max(air.cover, 0.3 * breaker * min(foaminess, 1));
  air.tone = mix(air.tone, water.foam.tone, breaker);
  vec3 body = shadeWater(seen, Water(mesh.normal, 0.0006, inside, air, 1, mirrored));
  vec3 light = mix(body, sea, saturate(side));
#ifdef SUBMERGED
  if (seen.underside) light = shadeUnderside(seen, water);
#endif
  // The water is dimmed, or its glitter would hide the lines.
  if (wireframe) light *= vec3(0.45, 0.7, 0.95) / (1 + 3 * light.g);
  color = vec4(withWire(light, kInk, 0.8 * mesh.wire) / viewSamples, 0);
}
