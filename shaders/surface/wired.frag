#version 450
// Records a mesh, and how much of each pixel its edges cover.
#include "surface/record_mesh.glsl"

in vec3 barycentric;
flat in vec3 diagonal;

void main() {
  vec3 alongX = dFdx(barycentric), alongY = dFdy(barycentric);
  vec3 spacing = inversesqrt(alongX * alongX + alongY * alongY + 1e-12);  // pixels
  vec3 cover = clamp(1.1 - 1.4 * barycentric * spacing, 0, 1);
  // Edges fade as they crowd, so that small cells show a pattern and never a solid sheet. Diagonals
  // are fainter and go first, which leaves the cells that the triangles were cut from.
  cover *= mix(mix(vec3(0.06), vec3(1), smoothstep(0.7, 4, spacing)),
               0.45 * smoothstep(3, 10, spacing), diagonal);
  recordMesh(max(cover.x, max(cover.y, cover.z)));
}
