#version 450
// A slice of a field, with its iso-lines and a bold line where it is zero.
#include "diagram/ink.glsl"

uniform float contourStep;

// The change in one pixel, on the side that stays on the slice, whose values have y = 1.
float changeAlong(vec2 step, float value) {
  vec3 after = valueAt(gl_FragCoord.xy + step), before = valueAt(gl_FragCoord.xy - step);
  return after.y > 0.5 ? after.x - value : before.y > 0.5 ? value - before.x : 0;
}

bool changesSign(float value, float reach) {
  bool changes = false;
  vec2 step = vec2(reach, 0);
  for (int side = 0; side < 4; ++side, step = vec2(-step.y, step.x)) {
    vec3 there = valueAt(gl_FragCoord.xy + step);
    changes = changes || (there.y > 0.5 && there.x * value <= 0);
  }
  return changes;
}

void main() {
  float value = valueAt(gl_FragCoord.xy).x;
  float perPixel = length(vec2(changeAlong(vec2(1, 0), value), changeAlong(vec2(0, 1), value)));
  float spacing = contourStep / max(perPixel, 1e-12 * contourStep);  // pixels between lines
  float steps = value / contourStep, weight = max(viewSize.y / 720, 1);

  // Lines fade as they crowd, and a field that is level has none.
  float line = saturate(0.5 + 0.5 * weight - abs(steps - round(steps)) * spacing);
  line *= smoothstep(2.5, 6, spacing) * step(spacing, 4 * viewSize.x);
  float zero = saturate(0.5 + 1.2 * weight - abs(steps) * spacing);
  // A jump in the field would pass for a slope that reaches zero.
  if (!changesSign(value, ceil(1 + 1.2 * weight))) zero = 0;
  vec3 colour = withWire(onScale(value), vec3(0.002), max(0.35 * line, zero));
  color = vec4((isFinite(vec3(value)) ? colour : kNotFinite) / viewSamples, 0);
}
