#version 450
// Shades a mesh with its colours, lit so that its form reads from any side.
#define FINE_CAUSTICS
#include "ocean/displacement.glsl"
#include "shading/depths.glsl"
#include "shading/wire.glsl"
#include "sky/air.glsl"
#include "sky/cloud_shadow.glsl"
#include "solids/daylit.glsl"
#include "solids/maps.glsl"
#include "solids/solid.glsl"

#ifdef PLANTS
#include "plants/canopy.glsl"
#endif

out vec4 color;

const vec3 kInk = vec3(0.01);

// Noise about 0, laid on a surface from above, or from the side where it is steep.
vec3 grainAt(Solid solid, float period, float footprint) {
  vec3 place = solid.position + vec3(groundOrigin.x, 0, groundOrigin.y);
  vec2 side = abs(solid.normal.x) > abs(solid.normal.z) ? place.zy : place.xy;
  return mix(noiseAt(side, period, footprint), noiseAt(place.xz, period, footprint),
             smoothstep(0.6, 0.8, solid.normal.y)).gba - 0.5;
}

// Ground is seen far closer than its points are spaced, so it is given a grain: strong where it is
// dark, as forest, rock and coral are, and faint on sand. A beach is damp as high as the waves run
// up, and there they leave a line of wrack. The result is that dampness.
float weather(inout Solid solid, float footprint) {
  vec3 broad = grainAt(solid, 8192.0 / 70, footprint);
  vec3 fine = noiseAt(solid.position.xz + groundOrigin, 8192.0 / 1100, footprint).gba - 0.5;
  fine *= smoothstep(0.5, 0.8, solid.normal.y);
  float coloured = step(kColouredGround, solid.kind), sandy = smoothstep(0.2, 0.55, solid.albedo.g);
  float amount = coloured * mix(1, 0.14, sandy), damp = 0;
#ifdef AT_SEA
  float runUp = min(heightDeviation, 1.2) * (0.8 + 0.5 * broad.y);
  float above = solid.position.y / (runUp + 1e-3) - 1;
  damp = coloured * step(0, solid.position.y) * (1 - smoothstep(-0.5, 0.05, above));
  // The swash smooths the sand that it reaches, and wind and feet dimple the rest.
  amount += coloured * sandy * 0.2 * smoothstep(0.0, 0.3, above);
  float wrack = smoothstep(0.0, 0.14, fine.x + 0.6 * fine.z - 1.3 * abs(above - 0.3) - 0.02);
  solid.albedo *= 1 - coloured * sandy * wrack * vec3(0.62, 0.68, 0.72);
#endif
  solid.albedo *= max(1 + amount * (1.5 * broad.x + 0.9 * fine.y - 0.3 * fine.z - 0.1), 0.2);
  vec2 tilt = amount * (1.2 * broad.xy + 1.4 * fine.xy);
  solid.normal = normalize(solid.normal + vec3(tilt.x, 0, tilt.y));
  return damp;
}

// 1 where the waves have lately reached.
float wetnessAt(vec3 position, float pixel) {
#ifdef AT_SEA
  float cell = position.y > 1 + 8 * heightDeviation ? kNoWaves : max(12 * pixel, 0.3);
  float clearance = position.y - displacementAt(position.xz, cell, 1).y;
  float reach = 0.06 + 0.2 * min(heightDeviation, 1);
  return 1 - smoothstep(0.6 * reach, reach + pixel, clearance);
#else
  return 0;
#endif
}

// A leaf lets through what falls on its back, and colours it more deeply than what it reflects.
vec3 passedBy(Solid solid) {
  float brightest = max(max(solid.albedo.r, solid.albedo.g), max(solid.albedo.b, 1e-3));
  return max(-solid.kind, 0) * solid.albedo * (0.25 + 0.6 * solid.albedo / brightest);
}

vec3 inAir(Solid solid, vec3 toEye, float sun, float open, float wet) {
  // A lamp above the camera's left shoulder, for the side that the sun leaves dark.
  vec3 toLamp = normalize(toEye - 0.6 * viewRight - 0.7 * viewDown);
  float lamp = 0.3 * daylight().g * pow(saturate(0.5 + 0.5 * dot(solid.normal, toLamp)), 4);
  // Light that enters a film of water is trapped, and meets the surface again.
  vec3 albedo = solid.albedo * mix(vec3(1), 0.5 + 0.3 * solid.albedo, wet);

  float matt = solid.kind > kColouredGround || solid.kind < 0 ? 0.15 : 0.6;
  float sheen = mix(matt, 1, wet) * (0.025 + 0.35 * pow(1 - saturate(dot(solid.normal, toEye)), 5));
  float tightness = mix(24, 300, wet);
  float highlight = pow(saturate(dot(solid.normal, normalize(toEye + 0.9999 * toSun))), tightness);
  vec3 mirrored = blurredSky(reflect(-toEye, solid.normal), mix(0.5, 0.05, wet)) +
                  sunlight * (sun * highlight * tightness / (8 * kPi));
  vec3 light = albedo * (whiteAbove(solid.normal, sun / open) + lamp) + sheen * mirrored;
#ifdef PLANTS
  light += passedBy(solid) * whiteAbove(-solid.normal, sun / open);
#endif
  return open * light;
}

void main() {
  Solid solid = solidAt(gl_FragCoord.xy);
  float range = distance(eye, solid.position), pixel = solid.depth / viewFocal.x;
  vec3 toEye = (eye - solid.position) / range;
  float footprint = pixel * inversesqrt(max(dot(solid.normal, toEye), 0.02));
  float sun = sunPastGround(solid.position, solid.normal) * sunPastProps(solid.position, solid.normal);
  sun *= sunPastClouds(solid.position.xz + groundOrigin, solid.position.y, footprint);
  float open = 1;  // to the light from all round
#ifdef PLANTS
  vec2 past = lightPastPlants(solid.position);
  sun *= past.x;
  open = past.y;
#endif
  float wet = wetnessAt(solid.position, pixel);
#ifdef GROUND
  wet = max(wet, 0.85 * weather(solid, footprint));
#endif
  vec3 light = throughAir(inAir(solid, toEye, sun, open, wet), -toEye, range);
#ifdef SUBMERGED
  float depth = max(-solid.position.y, 0);
  sun *= causticsAt(solid.position, depth, footprint, slopeVariance);
  vec3 white = whiteBelow(solid.normal, depth, sun / open);
#ifdef GROUND
  // Pale sand lights a hull from underneath.
  vec4 bed = groundAt(solid.position.xz);
  float drop = max(solid.position.y - bed.w, 0);
  white += bed.rgb * daylight() * exp(-dimming() * (depth + 2 * drop)) * (0.5 - 0.5 * solid.normal.y);
#endif
  vec3 lit = solid.albedo * white;
#ifdef PLANTS
  lit += passedBy(solid) * whiteBelow(-solid.normal, depth, sun / open);
#endif
  vec3 below = throughWater(open * lit, -toEye, range);
  if (startsUnder(gl_FragCoord.xy)) light = below;
#endif
  color = vec4(withWire(light * meniscus(gl_FragCoord.xy), kInk, solid.wire) / viewSamples, 0);
}
