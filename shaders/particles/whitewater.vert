#version 450
// Places and lights a particle of spray, foam or bubbles.
#define IN_VERTEX_STAGE
#include "particles/particle.glsl"
#include "shading/depths.glsl"
#include "sky/air.glsl"
#include "solids/maps.glsl"

flat out vec2 centre;  // pixels
flat out mat2 toDisc;  // from pixels to the unit disc
flat out vec4 light;   // its radiance, and its opacity at the middle
flat out float clearDepth;

const float kSpray = 0, kFoam = 1;
const float kOpacity = 0.7;
const float kFoamOpacity = 0.3;  // Foam is a film, and only many layers of it are white.
const float kShutter = 1.0 / 120;  // seconds
const float kLeastRadius = 0.9;    // pixels; a smaller one is drawn fainter instead

vec3 radianceOf(vec3 position, vec3 ray, float kind) {
  float sun = sunPastGround(position, vec3(0, 1, 0)) * sunPastProps(position, vec3(0, 1, 0));
  // Drops throw most of their light onward, so spray blazes against the sun.
  float share = kind == kSpray ? 0.2 + 0.5 * forwardScatter(dot(ray, toSun), 0.6) : (0.2 + 0.8 * max(toSun.y, 0)) / kPi;
  return 0.85 * (skyLight + sun * share * sunlight);
}

void main() {
  Sprite sprite = spriteOf();
  float kind = kindAndOpacity.x, range = length(sprite.fromEye);
  vec3 position = eye + sprite.fromEye, ray = sprite.fromEye / range;

  // Spray is drawn out along its flight, and foam lies flat on the water.
  vec2 streak = kind == kSpray ? pixelOf(position + 0.5 * kShutter * value).xy - sprite.pixel : vec2(0);
  float smear = min(length(streak), 12);
  vec2 along = smear > 1e-3 ? normalize(streak) : vec2(1, 0);
  vec2 radii = sprite.radius * vec2(1, kind == kFoam ? 0.4 + 0.6 * abs(ray.y) : 1);
  vec2 drawn = max(radii + vec2(smear, 0), kLeastRadius);

  // Particles shade one another, and a mass of them is flat without that. Their radii are random.
  float shade = mix(0.55, 1.05, float(floatBitsToUint(offsetAndRadius.w) * 0x9e3779b1u >> 24) / 255);
  vec3 radiance = throughAir(shade * radianceOf(position, ray, kind), ray, range);
#ifdef SUBMERGED
  if (startsUnder(sprite.pixel)) {
    vec3 lit = radiance * exp(dimming() * min(position.y, 0));
    radiance = mix(waterGlow(ray), lit, exp(-murk() * range));
  }
#endif
  centre = sprite.pixel;
  toDisc = mat2(vec2(along.x, -along.y) / drawn, along.yx / drawn);
  light = vec4(radiance, (kind == kFoam ? kFoamOpacity : kOpacity) * kindAndOpacity.y * radii.x * radii.y / (drawn.x * drawn.y));
  // Foam floats, so the first of the water that seems to cover it is the two surfaces' mismatch.
  clearDepth = kind == kFoam ? 6 * offsetAndRadius.w / max(abs(ray.y), 0.15) : 0;
  gl_Position = clipFromEye(sprite.fromEye);
  gl_PointSize = 2 * drawn.x + 1;
}
