// Seaweed: a broad, ruffled leaf on a thin stalk, as a mesh that bends.
#pragma kind mesh
#pragma default density 14

uniform float height = 0.8;    // 0.02 to 3+ m. The length of a typical leaf.
uniform float breadth = 0.15;  // 0.02 to 0.6. Its width over its length.
uniform float ruffle = 0.5;    // 0 to 1. How wavy its edges are.
uniform int points = 14;       // 3 to 64. Points along its spine.
uniform int columns = 7;       // 2 to 32+. Vertices across it.
uniform int rows = 40;         // 2 to 128+. Vertices along it.
uniform int variants = 6;      // 1 to 64. How many different leaves there are.
uniform vec3 color = vec3(0.56, 0.11, 0.07);      // 0 to 1. The colour of some leaves.
uniform vec3 other_color = vec3(0.5, 0.3, 0.05);  // 0 to 1. The colour of others.
uniform float translucency = 0.75;                // 0 to 1. How much light comes through.

Vertex model(int variant, vec2 uv) {
  uint seed = hash(uint(variant) + 1u);
  float across = 2 * uv.x - 1, s = uv.y;
  float outline = 0.07 + smoothstep(0.08, 0.45, s) * sqrt(1.001 - pow(s, 3)) * mix(0.75, 1.05, random(seed, 0));
  float wave = sin(kTwoPi * (mix(5, 7, random(seed, 1)) * s + random(seed, across > 0 ? 2 : 3)));
  float x = 0.5 * breadth * outline * across * (1 + 0.07 * wave);
  float z = 0.2 * breadth * ruffle * outline * across * across * wave;
  return Vertex(vec3(x, s, z), vec3(mix(0.62, 1, smoothstep(0, 0.5, abs(across))) * mix(0.7, 1, s)));
}

Point shape(Plant plant, float s) {
  float tall = height * between(plant, 0, 0.55, 1.35);
  float lean = between(plant, 1, 0, 0.35), curl = between(plant, 2, -0.3, 0.8);
  vec3 side = rotated(vec3(0, 0, 1), arcTangent(lean, curl, s), between(plant, 3, -1.5, 1.5) * s);
  float mixture = smoothstep(-0.5, 0.5, noise(0.6 * plant.root).x + between(plant, 4, -0.4, 0.4));
  return Point(tall * arc(lean, curl, s), tall / elementHeight, side, mix(color, other_color, mixture));
}
