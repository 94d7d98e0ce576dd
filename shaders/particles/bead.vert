#version 450
// Places a solid particle, never so small that it falls between pixels.
#include "particles/particle.glsl"

flat out vec3 disc, colour;

void main() {
  Sprite sprite = spriteOf();
  disc = vec3(sprite.pixel, max(sprite.radius, 0.75));
  colour = value;
  gl_Position = clipFromEye(sprite.fromEye);
  gl_PointSize = 2 * disc.z + 1;
}
