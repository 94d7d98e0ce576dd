// The solid meshes that each pixel would see if there were no water.
#include "view.glsl"

layout(binding = 9) uniform usampler2D solidTexture;

// Kinds: see engine/render/gpu_mesh.h. Ground has at least the first, and with colours the second.
// A plant's is below 0, by its translucency.
const float kGround = 0.25, kColouredGround = 0.75;

struct Solid {
  vec3 position, normal, albedo;
  float depth;  // 0 if there is none
  float wire, kind;
};

uvec4 solidBitsAt(vec2 pixel) {
  return texelFetch(solidTexture, ivec2(clamp(pixel, vec2(0), viewSize - 0.5)), 0);
}

Solid solidFrom(uvec4 bits, vec2 pixel) {
  vec4 paint = unpackUnorm4x8(bits.x);
  vec4 normal = vec4(unpackSnorm2x16(bits.y), unpackSnorm2x16(bits.z));
  float depth = uintBitsToFloat(bits.w);
  return Solid(eye + rayThrough(pixel) * depth, normal.xyz, paint.rgb * paint.rgb, depth, paint.a,
               normal.w);
}

Solid solidAt(vec2 pixel) { return solidFrom(solidBitsAt(pixel), pixel); }
