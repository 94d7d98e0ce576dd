// Records a mesh, as seen.glsl or solids/solid.glsl reads it.
#include "math.glsl"

in Point {
  vec3 fromEye, normal;
  vec4 waves;
} point;

#ifdef SOLID
uniform float solidKind;
layout(location = 0) out uvec4 solid;
#else
layout(location = 0) out vec4 surface;
layout(location = 1) out vec4 normalAndWire;
#endif

uniform vec4 keptSide;  // of a plane, from the eye

void recordMesh(float wire) {
  vec3 face = cross(normalize(dFdy(point.fromEye)), normalize(dFdx(point.fromEye)));
#ifdef CUT
  if (dot(keptSide, vec4(point.fromEye, 1)) < 0) discard;
#endif
  bool given = dot(point.normal, point.normal) > 1e-12;
  vec3 normal = given ? (gl_FrontFacing ? point.normal : -point.normal) : face;
  // A face seen exactly edge-on has no normal to be found.
  if (!(dot(normal, normal) > 1e-20)) normal = -point.fromEye;
#ifdef SOLID
  normal = normalize(normal);
  solid = uvec4(packUnorm4x8(vec4(sqrt(max(point.waves.rgb, 0)), wire)), packSnorm2x16(normal.xy),
                packSnorm2x16(vec2(normal.z, solidKind)), floatBitsToUint(1 / gl_FragCoord.w));
#else
  surface = vec4(point.waves.xy, (gl_FrontFacing ? 1 : -1) / gl_FragCoord.w, point.waves.z);
  normalAndWire = vec4(normalize(normal) * (1 + saturate(point.waves.w)), saturate(wire));
#endif
}
