// Runs a modifier. Whatever it does, roots stay where they are and strands stay on their parents.
#include "plants/joints.glsl"
#include "plants/store.glsl"

void main() {
  int mossIndex = int(gl_GlobalInvocationID.x);
  if (mossIndex >= mossCount) return;
  Plant plant = mossPlant(mossIndex);
  plant.reach = texelFetch(mossLengths, mossIndex).x;
#ifdef PREPARES
  prepare(plant);
#endif
  int first = mossIndex * mossStrands * mossPoints;
  float reach = 0;
  for (int number = 0; number < mossStrands; ++number) {
    mossStrandStart = first + number * mossPoints;
    int parent = int(mossCoat(mossStrandStart).w);
    MossStrand strand = mossStrandFrom(plant, first, parent);
    vec3 before = mossPositionAt(mossStrandStart), start = strand.last, shift = vec3(0);
#ifdef HIERARCHY
    if (parent >= 0) {
      int edge = first + mossEdgeAt(parent), at = first + parent;
      float growth = abs(uintBitsToFloat(mossNewCoat[at].x)) / max(abs(uintBitsToFloat(mossCoat(at).x)), 1e-9);
      start += growth * mossCarried(before - mossPositionAt(at), mossPositionAt(edge + 1) - mossPositionAt(edge),
                                    mossPosition(mossNewSpine[edge + 1]) - mossPosition(mossNewSpine[edge]));
    }
#endif
    vec3 last = before;
    for (int i = 0; i < mossPoints; ++i) {
      Point given = mossPoint(mossStrandStart + i);
      float s = uintBitsToFloat(mossCoat(mossStrandStart + i).y) / max(plant.reach, 1e-9);
      Point point = modify(plant, given, Along(number, float(i) / (mossPoints - 1), s, given.position - before, last));
      // Outside its mask a plant is as it was, to the bit.
      if (plant.mask == 0) point = given;
      before = given.position;
      last = point.position;
      if (i == 0) shift = start - last;
      point.position += shift;
      mossStore(strand, mossStrandStart + i, i == 0, point);
    }
    reach = max(reach, strand.along);
  }
  mossNewLengths[mossIndex] = reach;
}
