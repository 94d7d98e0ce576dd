#version 450
// A corner of one segment of a line that lies over the picture: see engine/render/plants/guides.h.
#include "view.glsl"

struct Segment {
  vec4 fromAndWidth, to, color;
};
layout(std430, binding = 0) readonly buffer Segments { Segment segments[]; };

out vec4 ink;
out vec2 acrossAndRadius;

void main() {
  Segment segment = segments[gl_VertexID / 6];
  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  vec3 a = pixelOf(eye + segment.fromAndWidth.xyz), b = pixelOf(eye + segment.to.xyz);
  vec2 along = normalize(b.xy - a.xy + 1e-5);
  float radius = 0.5 * max(segment.fromAndWidth.w * viewSize.x, 1);
  acrossAndRadius = vec2((radius + 1) * (2 * (corner & 1) - 1), radius);
  vec2 pixel = (corner < 2 ? a.xy : b.xy) + acrossAndRadius.x * vec2(-along.y, along.x);
  ink = min(a.z, b.z) > 2 * viewNear ? segment.color : vec4(0);
  gl_Position = vec4(2 * pixel / viewSize - 1, 0.5, 1);
}
