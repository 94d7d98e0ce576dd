#version 450
// A vertex of what a node made.
#include "surface/vertex.glsl"
#include "view.glsl"

out float share;

void main() {
  share = waves.x;
  gl_Position = clipFromEye(offsetFromEye());
  // Nearer by enough to pass the water that is drawn there, which the high band may have moved.
  gl_Position.z *= 1.01 + 0.5 / max(gl_Position.w, 0.5);
}
