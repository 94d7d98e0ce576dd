// The look's uniforms, and the light that falls on surfaces: see engine/render/lighting.h.
#include "math.glsl"

layout(binding = 0) uniform sampler2D noiseTexture;
layout(binding = 1) uniform sampler2D skyMap;
const float kNoiseSize = 512, kSkyMapSize = 256;

uniform vec3 toSun;
uniform vec3 sunlight;  // irradiance at sea level, facing the sun
uniform vec3 skyLight;  // the radiance of a level white surface, under the sky alone
uniform vec3 airDepth;  // optical depths, straight up
uniform float hazeDepth;
uniform float cloudCover, cloudShadows;
uniform vec3 absorption, scattering;  // of the water, for each metre
uniform float foaminess, gustiness;
uniform vec4 horizonLight;  // a panorama's mean at the horizon, and 1 if there is a panorama

// The map is a stereographic view of the sky, without the sun's disc.
vec3 skyFromMap(vec2 uv) {
  vec2 disc = 2 * uv - 1;
  return normalize(vec3(2 * disc.x, max(1 - dot(disc, disc), 0), 2 * disc.y));
}

// The sky in a unit direction, blurred over about `spread` radians.
vec3 blurredSky(vec3 direction, float spread) {
  vec2 uv = 0.5 + 0.5 * direction.xz / (1 + abs(direction.y));
  return textureLod(skyMap, uv, log2(max(spread * (kSkyMapSize / 2), 1))).rgb;
}

// The radiance of a level white surface.
vec3 daylight() { return skyLight + sunlight * (max(toSun.y, 0) / kPi); }

// What deep water sends back up: about a third of scattering over absorption, after Morel and
// Prieur (1977), of which half gets out through the surface.
vec3 deepWater() { return 0.17 * scattering / (absorption + scattering + 1e-6) * daylight(); }
