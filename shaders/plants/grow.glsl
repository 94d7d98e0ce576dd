// Runs a plant type, and sets what it shapes on the plant's root.
#include "plants/store.glsl"

void main() {
  int mossIndex = int(gl_GlobalInvocationID.x);
  if (mossIndex >= mossCount) return;
  Plant plant = mossPlant(mossIndex);
#ifdef PREPARES
  prepare(plant);
#endif
  mat3 worldFromPlant = mat3(plant.forward, plant.up, cross(plant.forward, plant.up));
  int first = mossIndex * mossStrands * mossPoints;
  float reach = 0;
  for (int number = 0; number < mossStrands; ++number) {
    int parent = -1;
#ifdef HIERARCHY
    Joint joint = attach(plant, number);
    if (joint.parent >= number) parent = -2;  // The engine looks for this, and says what is wrong.
    if (joint.parent >= 0 && joint.parent < number) {
      parent = joint.parent * mossPoints + int(saturate(joint.at) * (mossPoints - 1) + 0.5);
    }
#endif
    MossStrand strand = mossStrandFrom(plant, first, parent);
    vec3 base = strand.last;
    for (int i = 0; i < mossPoints; ++i) {
#ifdef HIERARCHY
      Point point = shape(plant, number, float(i) / (mossPoints - 1));
#else
      Point point = shape(plant, float(i) / (mossPoints - 1));
#endif
      point.position = worldFromPlant * point.position * plant.size;
      if (i == 0 && parent < 0) base = -point.position;
      point.position += base;
      point.side = worldFromPlant * point.side;
      point.width *= plant.size;
      mossStore(strand, first + number * mossPoints + i, i == 0, point);
    }
    reach = max(reach, strand.along);
  }
  mossNewLengths[mossIndex] = reach;
}
