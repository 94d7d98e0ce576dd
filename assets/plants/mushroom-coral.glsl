// Mushroom leather coral: a folded cap on a stalk that nods, as a mesh that bends.
#pragma kind mesh
#pragma default density 1.2
#pragma default upright 0.5

uniform float height = 0.26;  // 0.02 to 1+ m. The height of a typical colony.
uniform float spread = 0.8;   // 0.3 to 1.5. The radius of its cap over its height.
uniform float folds = 0.6;    // 0 to 1. How deeply the cap's rim is folded.
uniform int points = 8;       // 3 to 64. Points along its spine.
uniform int columns = 61;     // 8 to 128+. Vertices round it.
uniform int rows = 22;        // 8 to 64+. Vertices from its foot to the middle of its cap.
uniform int variants = 6;     // 1 to 64. How many different colonies there are.
uniform vec3 color = vec3(0.85, 0.58, 0.2);       // 0 to 1. The colour of some caps.
uniform vec3 other_color = vec3(0.8, 0.3, 0.36);  // 0 to 1. The colour of others.
uniform float translucency = 0.3;                 // 0 to 1. How much light comes through.

// The radius and the height, up the stalk, out under the cap, round its rim and in over the top.
vec2 profileAt(float v) {
  if (v < 0.3) return vec2(0.17 + 1.6 * square(v - 0.2), 2 * v - 0.06);
  if (v < 0.55) return vec2(mix(0.186, spread, pow((v - 0.3) / 0.25, 1.4)), 0.54 + 0.3 * sqrt((v - 0.3) / 0.25));
  if (v < 0.7) return vec2(spread, 0.89) + 0.05 * circle((v - 0.55) / 0.3 - 0.25);
  float inward = (v - 0.7) / 0.3;
  return vec2(spread * (1 - inward), 0.94 - 0.08 * smoothstep(0, 1, inward));
}

Vertex model(int variant, vec2 uv) {
  uint seed = hash(uint(variant) + 1u);
  vec2 profile = profileAt(uv.y), around = circle(-uv.x);
  float rim = pow(smoothstep(0.2, spread + 0.05, profile.x), 1.5);
  vec3 uneven = noise(vec3(1.4 * around, 3.7 * variant));
  float fold = sin(kTwoPi * (floor(mix(5, 9, random(seed, 0))) * uv.x + 0.3 * uneven.x));
  profile += rim * vec2(0.14 * uneven.y - 0.06 * folds * fold, 0.2 * folds * fold + 0.1 * uneven.z);
  vec3 position = vec3(profile.x * around.x, profile.y, profile.x * around.y);
  float top = smoothstep(0.55, 0.65, uv.y), polyps = random(seed, int(uv.x * 977) % 977 + 1000 * int(uv.y * 99));
  return Vertex(position, vec3(mix(0.9, mix(0.55, 1, rim) * mix(0.8, 1, polyps), top)));
}

Point shape(Plant plant, float s) {
  float tall = height * between(plant, 0, 0.55, 1.4);
  vec3 cap = mix(color, other_color, smoothstep(0.3, 0.9, random(plant, 1)));
  return Point(tall * arc(0, between(plant, 2, 0, 0.3), s), tall / elementHeight, vec3(0, 0, 1),
               mix(vec3(0.85, 0.75, 0.6), cap, smoothstep(0.4, 0.75, s)));
}
