// SeaWind, after Fecho, Mitchell and Williams, "Underwater Procedural Vegetation on Pixar's Luca".
// One 4D noise pushes the whole shot. A plant reads it at its root, and later toward its tip.
#pragma kind motion

uniform float lag = 0.9;     // 0 to 2. How far the tip of a limp plant trails its root, in changes of the current.
uniform float rising = 0.3;  // 0 to 1. How much the current goes up and down, beside sideways.

NoiseLine current;

void prepare(Plant plant) {
  vec3 place = plant.root * frequency;
  // Later downstream, so that each surge rolls across the bed.
  current = noiseLine(place, phase - wrapped(0.5 * dot(place, heading)));
}

vec3 push(Plant plant, int strand, float s) {
  float delay = lag * (1 - stiffness) * s;
  vec3 sway = 1.4 * noiseBefore(current, delay) * vec3(1, rising, 1) +
              1.5 * flutter * wobble(plant, strand, phase - delay, 1.25) + 2 * drift * heading;
  return s * (amplitude * limited(sway, 1) + limited(swell * waterAt(s), 1.5));
}
