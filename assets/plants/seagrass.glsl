// Seagrass: one long ribbon to a plant, dark at the sheath and browned at the tip.
#pragma kind curve
#pragma default density 300

uniform float height = 0.55;        // 0.02 to 2+ m. The length of a typical blade.
uniform float width = 0.014;        // 0.001 to 0.05+ m. Its width.
uniform float curl = 25;            // 0 to 180 °. How far a blade may arch over.
uniform float twist = 140;          // 0 to 720 °. How far it may wind about itself.
uniform int points = 8;             // 2 to 64+. Points along each blade.
uniform vec3 color = vec3(0.1, 0.2, 0.025);     // 0 to 1. The colour of a young blade.
uniform vec3 old_color = vec3(0.36, 0.27, 0.05);  // 0 to 1. The colour of old tips.
uniform float translucency = 0.55;  // 0 to 1. How much light comes through.

vec3 locally;

void prepare(Plant plant) { locally = noise(0.7 * plant.root); }

Point shape(Plant plant, float s) {
  float age = random(plant, 0);
  float lean = radians(between(plant, 1, 0, 12)), arch = radians(curl) * between(plant, 2, 0.1, 1);
  float tall = height * mix(0.7, 1.3, age) * (1 + 0.25 * locally.x);
  vec3 side = rotated(vec3(0, 0, 1), arcTangent(lean, arch, s), radians(twist) * between(plant, 3, -1, 1) * s);
  float taper = mix(0.6, 1, smoothstep(0, 0.3, s)) * (1 - 0.65 * pow(s, 8));

  vec3 green = color * between(plant, 4, 0.75, 1.3) * (1 + vec3(0.45, 0.12, 0) * locally.y);
  green = mix(green, old_color, age * age * smoothstep(0.45, 1, s));
  green = mix(0.5 * (color + old_color), green, smoothstep(0, 0.15, s)) * mix(0.55, 1.1, s);
  return Point(tall * arc(lean, arch, s), width * between(plant, 5, 0.8, 1.2) * taper, side, green);
}
