// The solids as the sun sees them, and the ground from above: see engine/render/solids/solid_maps.h.
#include "sky/light.glsl"

// A parallel view, in which a box runs from -1 to 1 each way.
struct Parallel {
  vec3 centre, right, up, toward;
};

vec3 placeIn(Parallel view, vec3 position) {
  return 0.5 + 0.5 * (position - view.centre) * mat3(view.right, view.up, view.toward);
}

layout(binding = 10) uniform sampler2D groundMap;  // the albedo, and the height
layout(binding = 11) uniform sampler2DShadow groundShadowMap;
layout(binding = 12) uniform sampler2DShadow propShadowMap;
uniform Parallel groundView, groundShadowView, propShadowView;

uniform vec2 groundOrigin;  // as patternOrigin, but no current moves it

const float kMapSize = 1024;

// 1 in the sun and 0 in shade. The place is moved off its surface, or that would shade itself.
float sunIn(sampler2DShadow map, Parallel view, vec3 position, vec3 normal) {
  float texel = 2 / kMapSize * inversesqrt(min(dot(view.right, view.right), dot(view.up, view.up)));
  vec3 place = placeIn(view, position + texel * (1.5 * normal + 2.5 * toSun));
  return textureLod(map, vec3(place.xy, max(place.z, 1e-4)), 0);
}

float sunPastGround(vec3 position, vec3 normal) {
#ifdef GROUND
  return sunIn(groundShadowMap, groundShadowView, position, normal);
#else
  return 1;
#endif
}

float sunPastProps(vec3 position, vec3 normal) {
#ifdef PROPS
  return sunIn(propShadowMap, propShadowView, position, normal);
#else
  return 1;
#endif
}

vec4 groundAt(vec2 place) {
  return textureLod(groundMap, placeIn(groundView, vec3(place.x, 0, place.y)).xy, 0);
}
