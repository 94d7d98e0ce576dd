// Light within the water.
#include "shading/patterns.glsl"
#include "view.glsl"


// The water at the camera, as a plane: its slopes, and the lens's height above it.
uniform vec3 waterAtLens;

// What a metre takes from daylight, and from a picture. Most scattered light goes on forward, and
// so is lost only to the picture.
vec3 dimming() { return absorption + scattering; }
vec3 murk() { return absorption + 12 * scattering; }

// Toward the sun, as it is seen from under level water.
vec3 toSunBelow() {
  vec2 level = toSun.xz / kWaterIndex;
  return vec3(level.x, sqrt(1 - dot(level, level)), level.y);
}

// How far above the water a pixel's ray starts. Near the waterline, rays start at a housing's
// window, so part of the picture is under water and part over it.
float portClearance(vec2 pixel) {
  vec3 port = viewNear * rayThrough(pixel);
  return waterAtLens.z + port.y - dot(waterAtLens.xy, port.xz);
}
bool startsUnder(vec2 pixel) { return portClearance(pixel) < 0; }
bool isDeepUnder() { return waterAtLens.z < -2 * viewNear; }

// The dark line where water climbs the window.
float meniscus(vec2 pixel) {
#ifdef SUBMERGED
  return 1 - 0.6 * exp2(-square(portClearance(pixel) / (0.008 * viewNear)));
#else
  return 1;
#endif
}

// The bright walls between cells whose centres circle, with a mean of about 1.
float causticNet(vec2 place, float turns, float width) {
  place += 0.17 * sinTurns(place.yxyx * vec4(0.5, 0.375, 0, 0) + turns).xy +
           0.05 * sinTurns(place.yxyx * 1.25 - turns).xy;
  vec2 cell = floor(place);
  vec3 nearest = vec3(9);
  for (int i = 0; i < 9; ++i) {
    vec2 other = cell + vec2(i % 3 - 1, i / 3 - 1);
    uvec2 id = uvec2(ivec2(other) & 1023);
    uint hash = (id.x * 0x9e3779b1u ^ id.y * 0x85ebca77u);
    hash = (hash ^ hash >> 15) * 0xc2b2ae3du;
    vec2 phases = vec2(hash >> 20, hash >> 8 & 0xfffu) / 4096 + turns;
    vec2 away = other + 0.5 + 0.4 * sinTurns(phases.xyxy).xy - place;
    float squared = dot(away, away);
    nearest = vec3(min(nearest.x, squared), clamp(vec2(squared), nearest.xy, nearest.yz));
  }
  vec2 walls = exp2(-(sqrt(nearest.yz) - sqrt(nearest.x)) / (width * vec2(1, 2.2)));
  float mean = 1.75 / (1 + 0.094 * pow(width, -1.4));  // fitted to random trials
  return (0.6 * walls.x + 1.2 * walls.y) / mean;
}

// How the waves gather sunlight at a place `depth` metres under them, about 1. Ripples focus it
// within a metre or two, and it blurs below that; calm water gathers none.
float causticsAt(vec3 position, float depth, float footprint, float slopeVariance) {
  vec3 sun = toSunBelow();
  vec2 place = position.xz + patternOrigin + sun.xz * (depth / sun.y);
  float width = 0.03 + 0.005 * depth + 1.2 * footprint;
  float net = causticNet(1.25 * place, patternBeats.y, width);
#ifdef FINE_CAUSTICS
  net = 0.62 * net + 0.38 * causticNet(2.125 * place.yx, -2 * patternBeats.y, 1.5 * width);
#endif
  float focus = saturate(depth * sqrt(slopeVariance) * 12) * saturate(1.3 - 2.6 * width);
  return mix(1, net, 0.55 * focus);
}

// The radiance of a white surface `depth` metres down. `sun` scales the direct light.
vec3 whiteBelow(vec3 normal, float depth, float sun) {
  vec3 toward = toSunBelow();
  vec3 beam = sunlight * (max(toSun.y, 0) / (kPi * toward.y)) * exp(-murk() * depth / toward.y);
  // What the beam loses to scattering arrives from all over.
  vec3 diffuse = max(daylight() * exp(-1.15 * dimming() * depth) - 0.92 * beam * toward.y, 0);
  return 0.92 * sun * saturate(dot(normal, toward)) * beam + diffuse * (0.62 + 0.38 * normal.y) +
         0.12 * daylight() * exp(-dimming() * (depth + 3)) * (1 - normal.y);
}

// What endless water looks like in a direction, just under the surface.
vec3 waterGlow(vec3 direction) {
  float upward = exp2(1.5 * direction.y) + 2.5 * pow(saturate(dot(direction, toSunBelow())), 6);
  return 7 * upward * deepWater();
}

#ifndef IN_VERTEX_STAGE
// The beams that the waves gather, about 1, along the first metres of a ray.
float shaftsAlong(vec3 direction, float range) {
  const int kSteps = 6;
  vec3 sun = toSunBelow();
  float stride = min(range, 16) / kSteps, sum = 0;
  float start = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)) + 7 * viewCentre.y);
  vec2 sway = 0.3 * circle(patternBeats.y);
  for (int i = 0; i < kSteps; ++i) {
    vec3 point = eye + direction * (stride * (i + start));
    sum += patternAt(point.xz - sun.xz * (point.y / sun.y) + sway, 8192.0 / 400, 0.5).g - 0.5;
  }
  return 1 + sum / kSteps * 1.3 * saturate(3 * toSun.y) * exp(0.04 * min(eye.y, 0));
}

// Light that reaches a camera under water from `range` metres away.
vec3 throughWater(vec3 light, vec3 direction, float range) {
  vec3 glow = waterGlow(direction) * exp(dimming() * min(eye.y, 0)) * shaftsAlong(direction, range);
  return light * exp(-murk() * range) +
         glow * (1 - exp(-(murk() - dimming() * direction.y) * range));
}
#endif
