#version 450
// Gives each triangle the coordinates from which its edges are drawn.

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in Point {
  vec3 fromEye, normal;
  vec4 waves;
} corners[];

out Point {
  vec3 fromEye, normal;
  vec4 waves;
} point;
out vec3 barycentric;
flat out vec3 diagonal;  // 1 for the longest edge, by the corner opposite

void main() {
  vec3 a = corners[0].fromEye, b = corners[1].fromEye, c = corners[2].fromEye;
  vec3 lengths = vec3(distance(b, c), distance(c, a), distance(a, b));
  vec3 longest = step(1.1 * max(lengths.yzx, lengths.zxy), lengths);
  for (int i = 0; i < 3; ++i) {
    gl_Position = gl_in[i].gl_Position;
    point.fromEye = corners[i].fromEye;
    point.normal = corners[i].normal;
    point.waves = corners[i].waves;
    barycentric = vec3(equal(ivec3(0, 1, 2), ivec3(i)));
    diagonal = longest;
    EmitVertex();
  }
}
