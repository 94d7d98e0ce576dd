// Meadow grass: pointed blades that arch over, with some gone to straw. Move it with `keepalive`.
#pragma kind curve
#pragma default density 1200

uniform float height = 0.3;   // 0.01 to 1.5+ m. The length of a typical blade.
uniform float width = 0.007;  // 0.001 to 0.03+ m. Its width near the root.
uniform float curl = 80;      // 0 to 180 °. How far a blade may arch over.
uniform float dry = 0.12;     // 0 to 1. The share of blades that are straw.
uniform int points = 6;       // 2 to 32+. Points along each blade.
uniform vec3 color = vec3(0.12, 0.25, 0.025);     // 0 to 1. The colour of a living blade.
uniform vec3 dry_color = vec3(0.48, 0.39, 0.16);  // 0 to 1. The colour of straw.
uniform float translucency = 0.5;                 // 0 to 1. How much light comes through.

vec3 locally;

void prepare(Plant plant) { locally = noise(0.9 * plant.root) + 0.5 * noise(3.1 * plant.root); }

Point shape(Plant plant, float s) {
  float lean = radians(between(plant, 0, 0, 22)), arch = radians(curl) * square(between(plant, 1, 0.3, 1));
  float tall = height * between(plant, 2, 0.5, 1.4) * (1 + 0.3 * locally.x);
  vec3 side = rotated(vec3(0, 0, 1), arcTangent(lean, arch, s), between(plant, 3, -0.8, 0.8) * s);
  vec3 green = color * mix(vec3(0.7, 0.8, 0.8), vec3(1.5, 1.2, 1), s) * between(plant, 4, 0.8, 1.2) *
               (1 + vec3(0.35, 0.1, 0) * locally.y);
  bool isStraw = random(plant, 5) < dry * (1 + 0.7 * locally.z);
  return Point(tall * arc(lean, arch, s), width * (1 - 0.94 * s * s), side, isStraw ? dry_color : green);
}
