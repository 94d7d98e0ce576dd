// Writes the strands that a plant type or a modifier gives.

layout(std430, binding = 5) buffer MossNewSpine { uvec4 mossNewSpine[]; };
layout(std430, binding = 6) buffer MossNewCoat { uvec4 mossNewCoat[]; };
layout(std430, binding = 7) writeonly buffer MossNewLengths { float mossNewLengths[]; };

// A strand, as far as it has been written.
struct MossStrand {
  int parent;
  vec3 last, heading, side;
  float along;
};

MossStrand mossStrandFrom(Plant plant, int first, int parent) {
  MossStrand strand = MossStrand(parent, vec3(0), plant.up, plant.forward, 0);
#ifdef HIERARCHY
  if (parent >= 0) {
    strand.last = mossPosition(mossNewSpine[first + parent]);
    strand.along = uintBitsToFloat(mossNewCoat[first + parent].y);
  }
#endif
  return strand;
}

// A round strand has no side of its own, so the last one is carried along it.
void mossStore(inout MossStrand strand, int index, bool isFirst, Point point) {
  vec3 edge = point.position - strand.last;
  vec3 heading = isFirst || edge == vec3(0) ? strand.heading : unit(edge);
  bool isRound = point.side == vec3(0);
  strand.side = isRound ? turned(strand.side, strand.heading, heading) : point.side;
  strand.heading = heading;
  strand.last = point.position;
  strand.along += length(edge);
  mossNewSpine[index] = uvec4(floatBitsToUint(point.position), mossPack(strand.side));
  mossNewCoat[index] =
      uvec4(floatBitsToUint(abs(point.width)) | (isRound ? 0x80000000u : 0), floatBitsToUint(strand.along),
            packUnorm4x8(vec4(sqrt(max(point.color, 0)), 0)), strand.parent);
}
