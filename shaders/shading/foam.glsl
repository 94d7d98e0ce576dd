// Whitecaps, and the lace that they leave.
#include "ocean/ripples.glsl"
#include "sky/light.glsl"

uniform vec2 patternOrigin;  // of local coordinates; patterns repeat within 8192 m

vec4 patternAt(vec2 rest, float period, float footprint) {
  return textureLod(noiseTexture, (rest + patternOrigin) / period,
                    log2(footprint * kNoiseSize / period));
}

struct Foam {
  float cover;    // the share of the pixel that is white
  float bubbles;  // how milky the water under it is
  float tone;     // its brightness, about 1
};

// The chance that a value exceeds a threshold, given its mean's excess and its deviation.
float chanceAbove(float excess, float deviation) { return 1 / (1 + exp2(-2.45 * excess / deviation)); }

Foam foamAt(vec2 rest, Ripples ripples, float patchiness) {
  // Folds at which crests break. They give about the cover that Monahan and O'Muircheartaigh (1980)
  // found: a thousandth of the sea at 5 m/s, a hundredth at 10, and a fifteenth at 18.
  const float kBreaks = 0.36, kLeavesLace = 0.44;
  const float kLacePeriod = 8192.0 / 1024, kRaftPeriod = 8192.0 / 171;  // metres

  vec4 fine = patternAt(rest, kLacePeriod, ripples.footprint);
  vec4 broad = patternAt(rest, kRaftPeriod, ripples.footprint);
  float gain = sqrt(foaminess) * (1 + 0.5 * patchiness + 0.45 * (broad.g - 0.5));
  float cap = chanceAbove(gain * ripples.breaking - kBreaks,
                          sqrt(square(0.030) + 0.5 * foaminess * ripples.lostFolds));
  float trail = chanceAbove(gain * ripples.lingering - kLeavesLace,
                            sqrt(square(0.050) + 0.1 * foaminess * ripples.lostFolds));
  float amount = saturate(1.05 * cap + 0.6 * trail - 0.02);

  // As foam thins, holes open in it until only the walls between them are left.
  float lace = mix(fine.r, broad.r, 0.35);
  float crisp = smoothstep(-0.1, 0.25, lace - 0.93 + 1.05 * amount) * saturate(12 * amount);
  float resolved = saturate(1.2 - 2.2 * ripples.footprint);
  return Foam(mix(amount, crisp * (0.55 + 0.45 * amount), resolved), saturate(cap + 0.7 * trail),
              0.8 + 0.4 * fine.a);
}
