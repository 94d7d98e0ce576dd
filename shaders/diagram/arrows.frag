#version 450
// A vector: its length on the legend's scale, and an arrow in each square of a grid on the screen.
#include "diagram/ink.glsl"

float distanceToSegment(vec2 point, vec2 from, vec2 to) {
  vec2 along = to - from;
  return distance(point, from + along * saturate(dot(point - from, along) / dot(along, along)));
}

// In pixels, from a point to an arrow that runs from -tip to tip.
float distanceToArrow(vec2 point, vec2 tip) {
  float reach = length(tip);
  vec2 folded = vec2(dot(point, tip), abs(point.x * tip.y - point.y * tip.x)) / reach;
  vec2 head = vec2(reach, 0), barb = head + min(reach, 0.5 * reach + 1) * vec2(-0.8, 0.5);
  return min(distanceToSegment(folded, -head, head), distanceToSegment(folded, barb, head));
}

void main() {
  float spacing = max(round(viewSize.x / 56), 18);
  vec2 centre = min((floor(gl_FragCoord.xy / spacing) + 0.5) * spacing, viewSize - 0.5);
  vec3 vector = valueAt(centre), ray = rayThrough(centre);
  // How a point on that ray moves across the screen.
  vec3 across = vector - ray * dot(vector, viewForward);
  vec2 seen = vec2(dot(across, viewRight), dot(across, viewDown)) / scaleEnds.y;
  float share = length(seen);
  vec2 tip = 0.44 * spacing * seen * min(inversesqrt(share), 1 / share);

  vec3 colour = onScale(length(valueAt(gl_FragCoord.xy)));
  vec2 jitter = viewSize / 2 - viewCentre;
  float cover = saturate(0.6 + spacing / 50 - distanceToArrow(gl_FragCoord.xy + jitter - centre, tip));
  bool shown = share > 0.01 && isFinite(vector) && texelFetch(surfaceTexture, ivec2(centre), 0).z != 0;
  vec3 pen = onScale(length(vector)).g > 0.38 ? vec3(0.01) : vec3(0.9);
  paint(shown ? withWire(colour, pen, 0.8 * cover) : colour);
}
