// From the light that was shaded to the picture that is read back, at any size.
#include "film/srgb.glsl"

layout(binding = 0) uniform sampler2D light;

uniform vec2 printSize;
uniform float gain;
uniform bool forDisplay, filmic;

out vec4 color;

// An S-curve in log exposure, like a film's, which leaves middle grey where it is.
vec3 toneCurve(vec3 linear) {
  const float kGrey = 0.18, kContrast = 1.3, kWhite = 1.12;
  // Each layer of a film sees a little of the other colours, so strong light of any hue goes white.
  vec3 exposed = mix(linear, vec3(dot(linear, vec3(1.0 / 3))), 0.03);
  vec3 response = pow(clamp(exposed, 1e-6, 1e6) / kGrey, vec3(kContrast));
  return min(kWhite * response / (response + kWhite / kGrey - 1), 1);
}

// A lens spreads a little of each glint round it. Without that, light far above white would have
// hard, stepped edges however many samples were taken.
vec3 glare(vec2 uv) {
  vec2 offset = vec2(1.1, 0.45);
  vec3 sum = vec3(0);
  for (int tap = 0; tap < 4; ++tap) {
    sum += textureLod(light, uv + offset / textureSize(light, 0), 0).rgb;
    offset = vec2(-offset.y, offset.x);
  }
  vec3 excess = max(gain * sum / 4 - 1, 0);
  return 0.12 * excess / (1 + 0.1 * excess);
}

void main() {
  vec2 uv = gl_FragCoord.xy / printSize;
  vec3 linear = gain * textureLod(light, uv, 0).rgb;
#ifdef GLARE
  linear += glare(uv);
#endif
  // Roberts' low-discrepancy sequence hides the steps in a clear sky.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255;
  vec3 shown = filmic ? toneCurve(linear) : clamp(linear, 0, 1);
  color = vec4(forDisplay ? srgbFromLinear(shown) + dither : linear, 1);
}
