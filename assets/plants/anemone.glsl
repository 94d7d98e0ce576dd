// A sea anemone: a stout column, and a crown of tentacles with glowing tips.
#pragma kind hierarchy
#pragma tube
#pragma default density 1.5
#pragma default upright 0.3

uniform float radius = 0.075;          // 0.005 to 0.3+ m. The radius of the crown's disc.
uniform float tentacle_length = 0.17;  // 0.01 to 0.5+ m. The length of a tentacle.
uniform int strands = 72;              // 2 to 200+. The column and its tentacles.
uniform int points = 8;                // 6 to 24+. Points along each of them.
uniform vec3 color = vec3(0.85, 0.5, 0.3);           // 0 to 1. The colour of the tentacles.
uniform vec3 tip_color = vec3(1, 0.3, 0.62);         // 0 to 1. The colour of their tips.
uniform vec3 column_color = vec3(0.75, 0.1, 0.16);   // 0 to 1. The colour of the column.
uniform float translucency = 0.6;                    // 0 to 1. How much light comes through.

Joint attach(Plant plant, int strand) { return Joint(strand == 0 ? -1 : 0, 0.8); }

// A waist, a flare to the disc, and a last short edge that closes it.
Point column(Plant plant, float s) {
  float last = 1 - 1.0 / (points - 1), rise = min(s / last, 1);
  float girth = s > last + 1e-3 ? 0.02 : 0.72 + 1.1 * square(rise - 0.45);
  return Point(vec3(0, 1.3 * radius * (rise + 0.1 * s), 0), 2 * radius * girth, vec3(0),
               mix(column_color, color, smoothstep(0.7, 1, s)));
}

Point tentacle(Plant plant, int strand, float s) {
  int n = 4 * strand;
  // Like a sunflower's seeds, they cover the disc evenly.
  float outer = sqrt(float(strand) / (strands - 1));
  float lean = 1.35 * outer * outer + between(plant, n, -0.1, 0.2), curl = between(plant, n + 1, -0.9, 0.8);
  vec3 position = tentacle_length * between(plant, n + 2, 0.75, 1.15) * arc(lean, curl, s);
  position += vec3(0.92 * radius * outer, 0, 0.12 * tentacle_length * s * s * between(plant, n + 3, -1, 1));
  float girth = mix(1, 0.62, s) * (s == 1 ? 0.25 : 1);
  vec3 tone = rotated(mix(color, tip_color, smoothstep(0.6, 0.95, s)), vec3(0.57735), between(plant, -1, -0.5, 0.5));
  return Point(rotated(position, vec3(0, 1, 0), 2.39996 * strand), 1.9 * radius * girth / sqrt(float(strands)), vec3(0), tone);
}

Point shape(Plant plant, int strand, float s) {
  if (strand == 0) return column(plant, s);
  return tentacle(plant, strand, s);
}
