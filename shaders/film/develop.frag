#version 450
// From the light that was shaded to the picture that is read back, at any size.

layout(binding = 0) uniform sampler2D light;

uniform vec2 printSize;
uniform float gain;
uniform bool toneMapped;

out vec4 color;

// An S-curve in log exposure, like a film's, which leaves middle grey where it is.
vec3 toneCurve(vec3 linear) {
  const float kGrey = 0.18, kContrast = 1.3, kWhite = 1.12;
  // Each layer of a film sees a little of the other colours, so strong light of any hue goes white.
  vec3 exposed = mix(linear, vec3(dot(linear, vec3(1.0 / 3))), 0.03);
  vec3 response = pow(clamp(exposed, 1e-6, 1e6) / kGrey, vec3(kContrast));
  return min(kWhite * response / (response + kWhite / kGrey - 1), 1);
}

vec3 srgbFromLinear(vec3 linear) {
  return mix(12.92 * linear, 1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, step(0.0031308, linear));
}

void main() {
  vec3 linear = gain * textureLod(light, gl_FragCoord.xy / printSize, 0).rgb;
  // Roberts' low-discrepancy sequence hides the steps in a clear sky.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255;
  color = vec4(toneMapped ? srgbFromLinear(toneCurve(linear)) + dither : linear, 1);
}
