// Whitecaps, and the lace that they leave.
#include "ocean/ripples.glsl"
#include "shading/patterns.glsl"

struct Foam {
  float cover;    // the share of the pixel that is white
  float bubbles;  // how milky the water under it is
  float tone;     // its brightness, about 1
};

// The chance that a value exceeds a threshold, given its mean's excess and its deviation.
float chanceAbove(float excess, float deviation) {
  return 1 / (1 + exp2(-2.45 * excess / deviation));
}

// White water, and the lace behind it, where waves stand too high for the depth.
vec2 surfOf(Ripples ripples, float patchiness) {
  // A wave breaks when it is 0.78 of the depth from trough to crest, and starts to spill earlier.
  const float kSpills = 0.19, kBreaks = 0.36;
  float size = length(ripples.surf), whole = sqrt(size * size + ripples.lostSurf);
  float broken = smoothstep(kSpills, kBreaks, sqrt(foaminess) * whole * (1 + patchiness));
  // The white starts a little way down the wave's face.
  float wake = wakeOf(ripples.surf) / (size + 1e-6);
  float roller = max(square(square(wake)), smoothstep(0.6, 0.95, ripples.surf.x / (size + 1e-6)));
  return broken * mix(vec2(0.25, 0.6), vec2(roller * (0.62 + patchiness), 0.3 + 0.6 * wake), size / (whole + 1e-6));
}

// `wash` is the lace, from 0 to 1, where the water laps against something.
Foam foamAt(vec2 rest, Ripples ripples, float patchiness, float wash) {
  // Folds at which crests break. They give roughly the cover that Monahan and O'Muircheartaigh
  // (1980) found: a thousandth of the sea at 5 m/s, a hundredth at 10, and a fifteenth at 18.
  const float kBreaks = 0.312, kLeavesLace = 0.405;
  const float kLacePeriod = 8192.0 / 1861, kRaftPeriod = 8192.0 / 307;  // metres

  vec4 broad = patternAt(rest, kRaftPeriod, ripples.footprint);
  // Eddies draw the fine lace out into filaments.
  vec4 fine = patternAt(rest + 2.2 * broad.gb, kLacePeriod, ripples.footprint);
  float gain = sqrt(foaminess) * (1 + 0.25 * patchiness + 0.25 * (broad.g - 0.5));
  float cap = chanceAbove(gain * ripples.breaking - kBreaks,
                          sqrt(square(0.028) + 0.5 * foaminess * ripples.lostFolds));
  // Old foam is gathered on each passing crest, and pulled thin in each trough.
  float gathered = 0.85 * ripples.lingering + 0.3 * ripples.breaking;
  float trail = chanceAbove(gain * gathered - kLeavesLace,
                            sqrt(square(0.055) + 0.1 * foaminess * ripples.lostFolds));
#ifdef REFRACTION
  vec2 surf = surfOf(ripples, 0.6 * (broad.g + broad.b - 1));
  cap = max(cap, surf.x);
  trail = max(trail, surf.y);
#endif
  trail += wash * min(foaminess, 1);
  float amount = saturate(0.75 * cap + 0.42 * trail - 0.01);

  // As foam thins, holes open in it until only the walls between them are left.
  float lace = 0.36 * fine.r + 0.42 * broad.r + 0.12 * fine.a + 0.5 * broad.b - 0.2;
  float depth = lace - 0.84 + amount;
  float crisp = (0.3 * smoothstep(-0.2, 0.08, depth) + 0.7 * smoothstep(0, 0.5, depth)) *
                saturate(9 * amount);
  float even = amount * (0.25 + 0.75 * amount) * (0.4 + 1.2 * broad.r);
  float cover = mix(saturate(even), crisp, saturate(1.1 - 1.5 * ripples.footprint));
  float bubbles = 0.7 * cap + 0.5 * trail;
#ifdef WAKES
  // A hull's foam is beaten finer than a breaker's.
  const float kFrothPeriod = 8192.0 / 4441;
  vec2 churn = min(foaminess, 1) * ripples.churn;
  vec4 finest = patternAt(rest + 0.7 * fine.gb, kFrothPeriod, ripples.footprint);
  float walls = 0.42 * fine.r + 0.4 * finest.r + 0.2 * finest.a + 0.45 * (fine.g + broad.b - 1);
  float over = walls - 0.8 + 0.8 * sqrt(churn.x);
  float froth = (0.25 * smoothstep(-0.2, 0.08, over) + 0.75 * smoothstep(0, 0.55, over)) * saturate(14 * churn.x);
  cover += (1 - cover) * mix(0.6 * churn.x * (0.5 + fine.r), froth, saturate(1.1 - 3 * ripples.footprint));
  bubbles += 0.9 * sqrt(churn.x) + 0.12 * churn.y;
#endif
  float tone = 0.75 + 0.3 * fine.a + 0.2 * fine.r;
#ifdef FINE
  // Thick foam stands in heaps, which are bright toward the sun and shade what is behind them.
  const float kHeapPeriod = 8192.0 / 701, kShadowLength = 0.25;
  vec2 heaps = rest + 1.1 * broad.gb;
  float blur = ripples.footprint + 0.08;
  float rise = patternAt(heaps, kHeapPeriod, blur).b -
               patternAt(heaps + kShadowLength * toSun.xz, kHeapPeriod, blur).b;
  tone *= 1 + saturate(1.5 * cover) * clamp(9 * rise - 0.1, -0.6, 0.25);
#endif
  return Foam(cover, saturate(bubbles), tone);
}
