// Moves each point by an offset that the engine has worked out: a simulation's, or a file's.
#pragma kind motion

vec3 push(Plant plant, int strand, float s) {
  return texelFetch(mossFlow, mossPoint).xyz / max(plant.reach, 1e-9);
}
