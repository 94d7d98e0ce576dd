// Records a mesh, as seen.glsl reads it.
#include "math.glsl"

in Point {
  vec3 fromEye, normal;
  vec4 waves;
} point;

layout(location = 0) out vec4 surface;
layout(location = 1) out vec4 normalAndWire;

void recordMesh(float wire) {
  vec3 face = cross(normalize(dFdy(point.fromEye)), normalize(dFdx(point.fromEye)));
  bool given = dot(point.normal, point.normal) > 1e-12;
  vec3 normal = given ? (gl_FrontFacing ? point.normal : -point.normal) : face;
  // A face seen exactly edge-on has no normal to be found.
  if (!(dot(normal, normal) > 1e-20)) normal = -point.fromEye;
  surface = vec4(point.waves.xy, 1 / gl_FragCoord.w, point.waves.z);
  normalAndWire = vec4(normalize(normal) * (1 + saturate(point.waves.w)), saturate(wire));
}
