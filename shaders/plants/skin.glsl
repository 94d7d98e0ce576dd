// Carries an element's vertices on a plant's spine, for the viewport and for exports alike.
#include "plants/records.glsl"

layout(binding = 1) uniform samplerBuffer elementVertices;
uniform float elementHeight;
uniform int elementPoints, elementVariants;

struct Skin {
  vec3 position, normal, color;  // from the root
  float along;
};

// The spine is the control polygon of a quadratic B-spline, whose frame has no kink and no shear.
Skin skinAt(int plant, int point) {
  uint seed = hash(mossSeedOf(mossRoot(plant, kMossRestAndId).w) + 0x2545f491u);
  int vertex = 3 * (int((seed >> 16) * uint(elementVariants) >> 16) * elementPoints + point);
  vec3 local = texelFetch(elementVertices, vertex).xyz, normal = texelFetch(elementVertices, vertex + 1).xyz;

  float edges = mossPoints - 1, at = local.y / elementHeight * edges;
  int first = plant * mossPoints, joint = int(clamp(at + 0.5, 1, edges - 1));
  uvec4 middle = mossSpine(first + joint), after = mossSpine(first + joint + 1);
  vec3 b = mossPosition(middle), into = b - mossPositionAt(first + joint - 1), onward = mossPosition(after) - b;
  float t = at - joint + 0.5, within = clamp(t, 0, 1);
  vec3 tangent = mix(into, onward, within);
  vec3 centre = b + (within - 0.5) * into + 0.5 * within * within * (onward - into) + (t - within) * tangent;
  vec3 up = unit(tangent), side = mix(unit(mossUnpack(middle.w)), unit(mossUnpack(after.w)), within);
  side = unit(side - up * dot(side, up));
  vec3 face = cross(side, up);

  int below = int(clamp(at, 0, edges - 1));
  uvec4 low = mossCoat(first + below), high = mossCoat(first + below + 1);
  float share = clamp(at - below, 0, 1);
  float width = mix(abs(uintBitsToFloat(low.x)), abs(uintBitsToFloat(high.x)), share);
  float stretch = length(tangent) * edges / elementHeight;
  return Skin(centre + width * (local.x * side + local.z * face),
              unit(stretch * (normal.x * side + normal.z * face) + width * normal.y * up),
              texelFetch(elementVertices, vertex + 2).rgb * mix(mossColor(low.z), mossColor(high.z), share),
              clamp(at / edges, 0, 1));
}
