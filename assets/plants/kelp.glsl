// Giant kelp: a long stipe that floats upright, with golden fronds all the way up it.
#pragma kind hierarchy
#pragma default density 0.35
#pragma default upright 1

uniform float height = 4.2;        // 0.3 to 15+ m. The length of a typical stipe.
uniform float frond_length = 0.8;  // 0.05 to 2+ m. The length of a frond.
uniform float frond_width = 0.13;  // 0.01 to 0.4+ m. Its width.
uniform int strands = 40;          // 2 to 120+. The stipe and its fronds.
uniform int points = 16;           // 4 to 48+. Points along each of them.
uniform vec3 color = vec3(0.52, 0.33, 0.035);  // 0 to 1. The colour of a frond.
uniform float translucency = 0.8;              // 0 to 1. How much light comes through.

float heightOf(int strand) { return mix(0.12, 1, pow(float(strand) / (strands - 1), 0.8)); }

Joint attach(Plant plant, int strand) { return Joint(strand == 0 ? -1 : 0, heightOf(strand)); }

Point stipe(Plant plant, float s) {
  vec4 wander = sinTurns(s * vec4(1.3, 0.9, 0, 0) + vec4(random(plant, 1), random(plant, 2), 0, 0));
  vec3 position = arc(0, between(plant, 3, 0, 0.35), s) + 0.02 * s * vec3(wander.x, 0, wander.y);
  return Point(height * between(plant, 0, 0.65, 1.3) * position, mix(0.035, 0.014, s), vec3(0), 0.45 * color);
}

Point frond(Plant plant, int strand, float s) {
  int n = 8 * strand;
  float lean = between(plant, n, 0.7, 1.3), curl = between(plant, n + 1, -1.3, 0.5);
  float ripple = sin(kTwoPi * (2.5 * s + random(plant, n + 2)));
  vec3 position = arc(lean, curl, s) + vec3(0, 0, 0.05 * s * sin(5 * s + strand));
  vec3 side = rotated(vec3(0, 0, 1), arcTangent(lean, curl, s), between(plant, n + 3, -2.2, 2.2) * s + 0.35 * ripple);
  // A stalk, the float at its end, and then the blade.
  float blade = smoothstep(0.1, 0.4, s) * sqrt(1 - pow(s, 3)), bulb = exp(-square((s - 0.07) / 0.04));
  // Each is the golden angle round from the last.
  float around = 2.4 * strand + between(plant, n + 4, -0.4, 0.4);
  float tall = frond_length * between(plant, n + 5, 0.7, 1.25) * mix(1, 0.65, pow(heightOf(strand), 6));
  vec3 tone = color * between(plant, n + 6, 0.7, 1.15) * mix(vec3(0.6, 0.72, 0.8), vec3(1.05), heightOf(strand));
  return Point(tall * rotated(position, vec3(0, 1, 0), around), frond_width * (0.06 + 0.2 * bulb + blade),
               rotated(side, vec3(0, 1, 0), around), tone * (1 + 0.12 * ripple));
}

Point shape(Plant plant, int strand, float s) {
  if (strand == 0) return stipe(plant, s);
  return frond(plant, strand, s);
}
