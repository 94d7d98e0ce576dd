// The high band, and the look's gain on it: see engine/render/sea/band_gain.h.
#include "math.glsl"

uniform float bandThreshold;         // metres
uniform vec2 bandGains, bandRanges;  // near and far
uniform float breakup;
uniform vec4 breakupAlongX, breakupAlongZ, breakupPhases;  // of four long ripples, in turns

// About how much of a cascade, and how much of a swell, is shorter than the threshold.
float cascadeInHighBand(float texel, float threshold) {
  return saturate(1.33 - 5.33 * texel / (threshold + 1e-9));
}
float swellInHighBand(float k) { return saturate(bandThreshold * k * (sqrt(2) / kTwoPi) - 1); }

// Noise both shifts where near gives way to far, and thins or thickens the band.
float highGainAt(vec2 rest, float range) {
  vec4 turns = breakupAlongX * rest.x + breakupAlongZ * rest.y + breakupPhases;
  float noise = breakup * dot(sinTurns(turns + 0.3 * sinTurns(turns.yzwx)), vec4(0.4));
  float far = smoothstep(bandRanges.x, bandRanges.y, range * (1 - 0.5 * noise));
  return mix(bandGains.x, bandGains.y, far) * max(1 + noise, 0);
}
