// The shade that plants cast on the ground and on one another: see engine/render/plants/canopy.h.
#include "solids/maps.glsl"
#include "view.glsl"

layout(binding = 15) uniform sampler2DShadow canopyMap;
uniform Parallel canopyView;
uniform float canopyHeight;  // metres

// The share of the sun that reaches a bed. Water blurs it, so one look is enough.
float sunPastPlants(vec3 position) {
  vec3 place = placeIn(canopyView, position + 0.05 * toSun);
  bool inside = all(lessThan(abs(place.xy - 0.5), vec2(0.5)));
  return inside ? mix(0.25, 1, textureLod(canopyMap, vec3(place.xy, max(place.z, 1e-4)), 0)) : 1;
}

// The shares of the sun, and of the light from all round, that reach a place.
vec2 lightPastPlants(vec3 position) {
  vec3 place = placeIn(canopyView, position);
  vec2 perMetre = 0.5 * vec2(length(canopyView.right), length(canopyView.up));
  float deeper = 0.5 * length(canopyView.toward), texel = 1 / (kMapSize * min(perMetre.x, perMetre.y));
  float turns = dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)) + 7 * viewCentre.y;
  vec2 spoke = circle(viewSamples > 1 ? turns : 0.1);
  vec2 light = vec2(0);
  for (int i = -1; i <= 1; i += 2) {
    vec3 near = vec3(i * 0.7 * texel * spoke * perMetre, deeper * (0.02 + 3 * texel));
    light.x += textureLod(canopyMap, place + near, 0) / 2;
  }
  for (int i = 0; i < 4; ++i) {
    spoke = vec2(-spoke.y, spoke.x);
    vec3 far = canopyHeight * (0.08 + 0.07 * i) * vec3(spoke * perMetre, deeper);
    light.y += textureLod(canopyMap, place + far, 0) / 4;
  }
  vec2 inside = clamp(12 * min(place.xy, 1 - place.xy), 0, 1);
  // Leaves let light through, and pass it on.
  return mix(vec2(1), mix(vec2(0.05, 0.14), vec2(1), light), inside.x * inside.y);
}
