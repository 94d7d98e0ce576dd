// Leans neighbouring plants together into tufts, or apart into fans.
#pragma kind modifier

uniform float amount = 0.6;   // -1 to 1. How far tips lean toward the middle of their tuft; below 0 they splay.
uniform float spacing = 0.4;  // 0.01 to 3+ m. The distance between tufts.
uniform int seed = 0;         // 0 to 100+. Chooses other tufts.

vec3 toMiddle;

void prepare(Plant plant) {
  vec3 at = plant.root / spacing;
  toMiddle = vec3(9);
  for (int i = 0; i < 8; ++i) {
    vec3 cell = floor(at - 0.5) + vec3(i & 1, i >> 1 & 1, i >> 2);
    uvec3 id = uvec3(ivec3(cell));
    uint bits = hash(id.x + hash(id.y + hash(id.z + hash(uint(seed)))));
    vec3 away = cell + 0.15 + 0.7 * unpackUnorm4x8(bits).xyz - at;
    if (dot(away, away) < dot(toMiddle, toMiddle)) toMiddle = away;
  }
  toMiddle = spacing * (toMiddle - plant.normal * dot(toMiddle, plant.normal));
}

Point modify(Plant plant, Point point, Along along) {
  vec3 slope = 2 * along.s * amount * plant.mask * toMiddle / max(plant.reach, 1e-6);
  return headed(point, along, unit(along.edge) + slope);
}
