// Any mesh, wired to the input `element`, that bends along its own +Y.
#pragma kind mesh
#pragma default density 4

uniform float tilt = 0;  // 0 to 90 °. How far one may be tipped.
uniform int points = 14;  // 3 to 64. Points along its spine.
uniform vec3 color = vec3(0.16, 0.34, 0.05);  // 0 to 1. Its colour, if the mesh has none.
uniform float translucency = 0.5;  // 0 to 1. How much light comes through.

Point shape(Plant plant, float s) {
  float lean = radians(tilt) * random(plant, 0);
  return Point(elementHeight * arc(lean, 0, s), 1, arcTangent(lean + kPi / 2, 0, 0),
               elementIsColored ? vec3(1) : color);
}
