// Acorn barnacles: small ribbed cones that sit square on the rock, however steep it is.
#pragma kind instance
#pragma default density 250
#pragma default upright 0
#pragma default clumping 0.5
#pragma default clump_size 0.3

uniform float diameter = 0.04;  // 0.002 to 0.15+ m. The width of a large shell.
uniform float tallness = 0.65;  // 0.2 to 2. Its height over its width.
uniform int columns = 25;       // 7 to 97+. Vertices round one.
uniform int rows = 7;           // 5 to 25+. Vertices from its foot into its mouth.
uniform int variants = 6;       // 1 to 64. How many different shapes there are.
uniform vec3 color = vec3(0.82, 0.76, 0.66);      // 0 to 1. The colour of most shells.
uniform vec3 other_color = vec3(0.6, 0.36, 0.45);  // 0 to 1. The colour of a few.

Vertex model(int variant, vec2 uv) {
  vec2 around = circle(-uv.x);
  vec3 uneven = noise(vec3(1.6 * around, 4.1 * variant));
  float rib = abs(sin(kPi * 6 * uv.x)), wall = saturate(1.5 * uv.y), mouth = saturate(3 * uv.y - 2);
  float radius = mix(1, 0.42, pow(wall, 1.2)) * (0.9 + 0.13 * rib + 0.12 * uneven.x) * (1 - mouth * (2 - mouth));
  float height = mix(-0.25, 0.88 + 0.12 * rib + 0.08 * uneven.y, wall) * (1 - mouth) + 0.4 * mouth;
  float shade = mix(0.6, 1, rib) * mix(0.7, 1, wall) * mix(1, 0.06, saturate(2 * mouth));
  return Vertex(vec3(radius * around.x, height, radius * around.y), vec3(shade));
}

Point shape(Plant plant, float s) {
  float radius = 0.5 * diameter * mix(0.35, 1.2, pow(random(plant, 0), 1.5));
  return Point(vec3(0, 2 * radius * tallness * between(plant, 1, 0.75, 1.25) * s, 0), radius / elementHeight,
               vec3(1, 0, 0), mix(color, other_color, pow(random(plant, 2), 4)));
}
