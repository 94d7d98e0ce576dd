#version 450
// A vertex of a solid, in a parallel view whose centre stands in for the eye.

layout(location = 0) in vec3 high;
layout(location = 1) in vec3 low;
layout(location = 3) in vec3 color;

uniform vec3 eyeHigh, eyeLow, right, up, toward;

out vec4 colorAndHeight;

void main() {
  precise vec3 offset = (high - eyeHigh) + (low - eyeLow);
  vec3 place = offset * mat3(right, up, toward);
  colorAndHeight = vec4(color, high.y + low.y);
  gl_Position = vec4(place.xy, 0.5 + 0.5 * place.z, 1);
}
