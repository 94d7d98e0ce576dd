// Keep-alive for grass in air: stiff stems that bow before gusts and tremble, each on its own.
#pragma kind motion
#pragma default amplitude 0.2
#pragma default stiffness 0.85
#pragma default flutter 0.6

uniform int quickness = 3;  // 1 to 12. How many times faster than the shot's current the gusts come.

NoiseLine air;

void prepare(Plant plant) {
  vec3 place = plant.root * frequency;
  air = noiseLine(place, quickness * phase - wrapped(dot(place, heading)));
}

vec3 push(Plant plant, int strand, float s) {
  float delay = 0.5 * (1 - stiffness) * s;
  vec3 eddy = noiseBefore(air, delay);
  float gust = smoothstep(-0.7, 1, eddy.y);
  vec3 tremble = flutter * (0.35 + gust) * wobble(plant, strand, quickness * phase - delay, 1.6);
  vec3 sway = (1.1 * gust + 2 * drift) * heading + 0.4 * vec3(eddy.x, 0, eddy.z) + tremble;
  // A stem is clamped at its root, so it bends as a cantilever does.
  return s * s * (1.5 - 0.5 * s) * (amplitude * limited(sway, 1) + limited(swell * waterAt(s), 1.5));
}
