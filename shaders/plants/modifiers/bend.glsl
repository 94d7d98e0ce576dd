// Bends plants over toward a direction, as a steady current or a trampling would.
#pragma kind modifier

uniform float angle = 45;      // -180 to 180 °. How far the tip has turned.
uniform float direction = 0;   // -360 to 360 °. Where they bend to: 0 is +X, and 90 is +Z.
uniform float spread = 20;     // 0 to 180 °. How far each plant strays from that.
uniform float sharpness = 1;   // 0.1 to 4. Below 1 they bend near the root, and above it near the tip.

Point modify(Plant plant, Point point, Along along) {
  vec2 toward = circle((direction + spread * between(plant, 101, -1, 1)) / 360);
  float turn = radians(angle) * plant.mask * pow(max(along.s, 1e-6), sharpness);
  return headed(point, along, rotated(along.edge, vec3(toward.y, 0, -toward.x), turn));
}
