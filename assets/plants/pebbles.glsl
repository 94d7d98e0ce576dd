// Pebbles: worn stones, half sunk in the ground, many small to each large one.
#pragma kind instance
#pragma default density 60
#pragma default upright 0

uniform float diameter = 0.09;  // 0.002 to 0.5+ m. The width of a large pebble.
uniform float flatness = 0.45;  // 0 to 0.9. How much flatter than round they are.
uniform int columns = 17;       // 4 to 64+. Vertices round one.
uniform int rows = 11;          // 3 to 64+. Vertices from its underside to its top.
uniform int variants = 12;      // 1 to 64. How many different shapes there are.
uniform vec3 color = vec3(0.16, 0.155, 0.15);     // 0 to 1. The colour of dark stones.
uniform vec3 other_color = vec3(0.62, 0.5, 0.38);  // 0 to 1. The colour of pale ones.

Vertex model(int variant, vec2 uv) {
  vec2 around = circle(-uv.x), up = circle(0.5 * uv.y - 0.25);
  vec3 ball = vec3(max(up.x, 0) * around.x, up.y, max(up.x, 0) * around.y);
  vec3 lumps = noise(0.9 * ball + 5.3 * variant);
  vec3 position = ball * (1 + 0.25 * lumps.x) + 0.15 * lumps.yzx;
  position.x *= mix(1, 1.5, random(uint(variant), 1));
  return Vertex((position + vec3(0, 0.5, 0)) / 1.5, vec3(0.85 + 0.15 * noise(3 * ball + variant).x));
}

Point shape(Plant plant, float s) {
  float scale = 0.75 * diameter * mix(0.3, 1.3, pow(random(plant, 0), 2.5));
  vec3 tone = mix(color, other_color, square(random(plant, 1))) * (1 + vec3(0.25, 0, -0.2) * between(plant, 2, -0.6, 1));
  float thickness = 1 - flatness * between(plant, 3, 0.6, 1.1);
  return Point(scale * thickness * arc(between(plant, 4, 0, 0.25), 0, s), scale / elementHeight, vec3(0, 0, 1), tone);
}
