#version 450
// Lays a particle of whitewater over the picture. With BEHIND, it is seen through the water.
#include "shading/depths.glsl"
#include "solids/solid.glsl"
#include "surface/seen.glsl"

flat in vec2 centre;
flat in mat2 toDisc;
flat in vec4 light;
flat in float clearDepth;

uniform bool hasSolids;

out vec4 color;

void main() {
  vec2 across = toDisc * (gl_FragCoord.xy - centre);
  float cover = light.a * saturate(1.4 * (1 - dot(across, across)));
  vec3 radiance = light.rgb;
#ifdef BEHIND
  float depth = 1 / gl_FragCoord.w, solid = uintBitsToFloat(solidBitsAt(gl_FragCoord.xy).w);
  if (hasSolids && solid > 0 && solid < depth) discard;
  float path = max(depth - abs(texelFetch(surfaceTexture, ivec2(gl_FragCoord.xy), 0).z) - clearDepth, 0);
  // Light goes down to it and comes back, and the surface mirrors some of the sky in its place.
  float under = saturate(20 * path);
  radiance *= mix(1, 0.65, under) * exp(-absorption * (2.5 * under + 2 * path));
  cover *= mix(1, 0.4, under) * exp(-(murk().g + 0.7) * path);
#endif
  color = vec4(radiance, 1) * cover;
}
