// The boxes in which meshes take the open sea's place: see engine/render/stage.h.
#include "view.glsl"

uniform int holeCount;
uniform float holeCorners[6 * 16];

vec3 holeCorner(int i) { return vec3(holeCorners[3 * i], holeCorners[3 * i + 1], holeCorners[3 * i + 2]); }

// This fragment's depth value. In a hole it is behind everything but the sky, and so is the sea's
// far side, which would show through a mesh's edge.
float depthWithHoles(float depth, bool farSide) {
  const float kBehindAll = 1e-15;
  vec3 position = eye + rayThrough(gl_FragCoord.xy) * depth;
  bool inside = farSide;
  for (int i = 0; i < holeCount; ++i) {
    inside = inside || (all(greaterThan(position, holeCorner(2 * i))) && all(lessThan(position, holeCorner(2 * i + 1))));
  }
  return gl_FragCoord.z * (inside ? kBehindAll : 1);
}
