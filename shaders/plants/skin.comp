#version 450
// Writes out every vertex of some plants: see engine/vegetation/plant_geometry.cpp.
#include "plants/skin.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = 5) writeonly buffer Skins { vec4 skins[]; };

void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i >= mossCount * elementPoints) return;
  Skin skin = skinAt(i / elementPoints, i % elementPoints);
  skins[3 * i] = vec4(skin.position, skin.along);
  skins[3 * i + 1] = vec4(skin.normal, 0);
  skins[3 * i + 2] = vec4(skin.color, 0);
}
