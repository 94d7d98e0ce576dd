#version 450
// A vertex of a ribbon, a tube or an element, read from the buffers that the passes wrote.
#include "math.glsl"
#include "plants/skin.glsl"
#include "solids/refracted.glsl"
#include "view.glsl"

uniform vec3 bedFromEye;
uniform int firstCopy, verticesPerCopy;  // a copy is a strand or an element
uniform int rows, columns;               // of a strand's vertices
uniform float candidates, previewShare, wholeWithin, mostWidening, usualWidth;
layout(binding = 5) uniform isamplerBuffer levelPoints;

#ifdef SHADOW
uniform vec3 centreFromEye, right, up, toward;
#else
out Leaf {
  vec3 normal, color;
  float across;
} leaf;
#endif

// 0 for a plant that is thinned out, and more than 1 for one that stands for several.
float wideningOf(int plant, float range) {
  float share = min(square(wholeWithin / range), 1), shown = previewShare * share;
  float rank = (mossRoot(plant, kMossRestAndId).w + 0.5) / candidates;
  float cover = float(mossRoot(plant, kMossNormalAndColor).w >> 24) / 255;
  // The last to be kept are narrower, so that none pops as the camera moves.
  float fading = saturate((1 - rank / shown) / max(0.2 * (1 - share), 1e-6));
  #ifdef SHADOW
  float most = square(mostWidening);
#else
  // Near ones would look coarse, so only those that are a few pixels wide grow much.
  float most = clamp(2.5 * range / (usualWidth * viewFocal.x), sqrt(sqrt(mostWidening)), mostWidening);
#endif
  return fading * clamp(min(cover, previewShare) / shown, 1, most);
}

struct Section {
  vec3 centre, tangent, side, color;
  float width;
};

Section sectionAt(int start, float t) {
  float at = t * (mossPoints - 1);
#ifdef SMOOTH
  int i = min(int(at), mossPoints - 2);
  float f = at - i;
  uvec4 from = mossSpine(start + i), to = mossSpine(start + i + 1);
  uvec4 low = mossCoat(start + i), high = mossCoat(start + i + 1);
  // Catmull and Rom's spline, with chords for the tangents at the ends.
  vec3 b = mossPosition(from), c = mossPosition(to);
  vec3 m = (c - mossPositionAt(start + max(i - 1, 0))) * (i > 0 ? 0.5 : 1);
  vec3 n = (mossPositionAt(start + min(i + 2, mossPoints - 1)) - b) * (i + 2 < mossPoints ? 0.5 : 1);
  vec3 second = 3 * (c - b) - 2 * m - n, third = 2 * (b - c) + m + n;
  return Section(b + f * (m + f * (second + f * third)), m + f * (2 * second + 3 * f * third),
                 mix(unit(mossUnpack(from.w)), unit(mossUnpack(to.w)), f), mix(mossColor(low.z), mossColor(high.z), f),
                 mix(uintBitsToFloat(low.x), uintBitsToFloat(high.x), f));
#else
  int i = int(at + 0.5);
  uvec4 spine = mossSpine(start + i), coat = mossCoat(start + i);
  vec3 centre = mossPosition(spine), edge = centre - mossPositionAt(start + (i > 0 ? i - 1 : 1));
  return Section(centre, i > 0 ? edge : -edge, mossUnpack(spine.w), mossColor(coat.z), uintBitsToFloat(coat.x));
#endif
}

int quotient(int a, int b) { return int((a + 0.5) / b); }

void main() {
  int copy = quotient(gl_VertexID, verticesPerCopy), vertex = gl_VertexID - copy * verticesPerCopy;
  copy += firstCopy;
  int plant = quotient(copy, mossStrands);
  vec3 root = bedFromEye + uintBitsToFloat(mossRoot(plant, kMossPositionAndSize).xyz);
  float range = max(length(root), 1e-6), widening = wideningOf(plant, range);
#ifdef SHADOW
  vec3 toViewer = unit(toward);
#else
  vec3 toViewer = -root / range;
#endif

#ifdef ELEMENT
  Skin skin = skinAt(plant, texelFetch(levelPoints, vertex).x);
  vec3 position = skin.position * widening, normal = skin.normal, color = skin.color;
  float across = 1;
#else
  int row = quotient(vertex, columns), column = vertex - row * columns;
  Section section = sectionAt(copy * mossPoints, float(row) / (rows - 1));
  vec3 tangent = unit(section.tangent), side = unit(section.side - tangent * dot(section.side, tangent));
  float radius = 0.5 * abs(section.width) * widening, across = 2 * column - 1;
  bool isRound = section.width < 0;
  vec3 outward, normal, color = section.color;
#ifdef TUBE
  vec2 round = circle(float(column) / (columns - 1));
  vec3 face = cross(side, tangent);
  outward = round.x * side + (isRound ? round.y : 0.02 * round.y) * face;
  normal = (isRound ? round.x : 0.3 * round.x) * side + round.y * face;
  across = 1;
#else
#ifndef SHADOW
  toViewer = -unit(root + section.centre);
#endif
  vec3 broadside = unit(cross(tangent, toViewer)), face = cross(side, tangent);
  // A blade under two pixels wide would sparkle as it turned edge-on, so it keeps facing the eye.
  float thin = saturate(2.5 - usualWidth * widening * viewFocal.x / range);
  outward = isRound ? broadside : side + 0.6 * thin * (dot(side, broadside) < 0 ? -broadside : broadside);
  outward = across * unit(outward);
  normal = isRound ? 0.7 * cross(broadside, tangent) + outward : face + 0.25 * across * side;
  across = isRound ? 1 : across;
#endif
  vec3 position = widening > 0 ? section.centre + radius * outward : vec3(0);
#endif

#ifdef SHADOW
  vec3 place = (root + position - centreFromEye) * mat3(right, up, toward);
  gl_Position = vec4(place.xy, clamp(0.5 + 0.5 * place.z, 0, 1), 1);
#else
  leaf.normal = normal;
  leaf.color = color;
  leaf.across = across;
#ifndef ELEMENT
#ifndef TUBE
  leaf.normal = isRound || dot(face, toViewer) > 0 ? normal : -normal;
#endif
#endif
#ifdef SUNKEN
  gl_Position = clipThroughWater(root + position);
#else
  gl_Position = clipFromEye(root + position);
#endif
#endif
}
