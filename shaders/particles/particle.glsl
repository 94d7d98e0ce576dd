// A particle as a vertex: see engine/render/gpu_particles.cpp.
#include "view.glsl"

layout(location = 0) in vec4 offsetAndRadius;
layout(location = 1) in vec3 value;  // a bead's colour, or whitewater's velocity
layout(location = 2) in vec2 kindAndOpacity;

uniform vec3 middleFromEye;

// Where a particle shows, and how large.
struct Sprite {
  vec3 fromEye;
  vec2 pixel;
  float depth;
  float radius;  // pixels
};

Sprite spriteOf() {
  vec3 fromEye = middleFromEye + offsetAndRadius.xyz;
  vec3 seen = pixelOf(eye + fromEye);
  return Sprite(fromEye, seen.xy, seen.z, min(offsetAndRadius.w * viewFocal.x / seen.z, 60));
}
