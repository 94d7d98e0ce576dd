// Colours plants, where its mask is, with a tint or with the colour of the ground at their roots.
#pragma kind modifier

uniform vec3 color = vec3(0.42, 0.3, 0.06);  // 0 to 1. The tint.
uniform float from_ground = 0;               // 0 to 1. How much the ground's own colour takes the tint's place.
uniform float at_root = 0.5;                 // 0 to 1. How much of it they take at the root.
uniform float at_tip = 1;                    // 0 to 1. How much at the tip.

Point modify(Plant plant, Point point, Along along) {
  vec3 tint = mix(color, plant.ground, from_ground);
  point.color = mix(point.color, tint, plant.mask * mix(at_root, at_tip, along.s));
  return point;
}
