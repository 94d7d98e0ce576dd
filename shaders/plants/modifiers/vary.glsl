// Makes plants differ from one another in length, width, lean and colour.
#pragma kind modifier

uniform float size = 0.3;        // 0 to 0.95. How much longer or shorter a plant may be.
uniform float width = 0.3;       // 0 to 0.95. How much wider or narrower.
uniform float lean = 12;         // 0 to 90 °. How far it may be tipped.
uniform float brightness = 0.3;  // 0 to 1. How much lighter or darker.
uniform float hue = 12;          // 0 to 180 °. How far its hue may turn.
uniform float patches = 0;       // 0 to 10+ m. Neighbours within about this distance vary alike; 0 is each alone.
uniform int seed = 0;            // 0 to 100+. Chooses other differences.

vec3 shapes, colors;  // each within ±1

void prepare(Plant plant) {
  uint own = hash(plant.seed + uint(seed) + 300u);
  shapes = unpackSnorm4x8(own).xyz;
  colors = unpackSnorm4x8(hash(own)).xyz;
  if (patches > 0) {
    vec3 place = plant.root / patches + 7.3 * (seed % 1000);
    shapes = clamp(1.8 * noise(place), -1, 1);
    colors = clamp(1.8 * noise(place + 41.7), -1, 1);
  }
  shapes *= plant.mask;
  colors.xy *= plant.mask;
}

Point modify(Plant plant, Point point, Along along) {
  vec3 axis = rotated(plant.forward, plant.up, kPi * colors.z);
  float tip = radians(lean) * shapes.z;
  return Point(rotated(point.position, axis, tip) * (1 + size * shapes.x),
               point.width * (1 + width * shapes.y), rotated(point.side, axis, tip),
               rotated(point.color, vec3(0.57735), radians(hue) * colors.x) * (1 + brightness * colors.y));
}
