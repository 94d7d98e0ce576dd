#version 450
// Places a vertex of a mesh, displaced by the high band if there is one.
#include "ocean/displacement.glsl"
#include "solids/refracted.glsl"
#include "surface/vertex.glsl"
#include "view.glsl"

out Point {
  vec3 fromEye, normal;
  vec4 waves;
} point;

void main() {
  vec3 fromEye = offsetFromEye();
  point.normal = normal;
  point.waves = vec4(waves, waves.z > 0);  // Only an ocean has a cut-off.
#ifdef BAND
  // The ocean here is the high band alone. It fades out where the cells cannot carry it, and on
  // the walls and undersides of bodies.
  vec2 rest = eye.xz + fromEye.xz + waves.xy;
  float range = length(fromEye), cell = 8 * range / viewFocal.x;
  float share = waves.z > 0 ? saturate(2 - waves.z / bandThreshold) : saturate(2 * normal.y);
  vec3 moved = share * highGainAt(rest, range) * displacementAt(rest, cell, 1);
  fromEye += moved;
  point.waves.xy -= moved.xz;
#endif
  point.fromEye = fromEye;
#ifdef SUNKEN
  gl_Position = clipThroughWater(fromEye);
#else
  gl_Position = clipFromEye(fromEye);
#endif
}
