// Runs a motion, which gives each point an offset, and then keeps lengths: each edge takes the
// direction that the offsets give it and its own length, and the edges are summed from the root.
#include "plants/joints.glsl"

layout(std430, binding = 5) buffer MossNewSpine { uvec4 mossNewSpine[]; };

#ifdef MESH
uniform float mossGirths[128];  // at each joint, how far the mesh reaches along x and along z
uniform float mossSpans[64];    // and how many edges its longest face there spans
uniform float mossStrain;

// Radians. The spline through the spine shortens by the square of this over 8.
const float kMossSharpestJoint = 0.25;

float mossEased(float x, float most) { return x * most * inversesqrt(most * most + x * x + 1e-20); }

// Bending by an angle strains a mesh by the angle times its girth over the edge's length. So a leaf
// bends freely on its flat side, and hardly at all edgeways, as a real one does.
vec3 mossBent(vec3 straight, vec3 side, vec3 wanted, float edge, vec2 girth) {
  side = unit(side - straight * dot(side, straight));
  vec3 face = cross(side, straight);
  float allowed = mossStrain * edge;
  girth += 1e-9;
  float z = mossEased(dot(wanted, face), min(0.75 * allowed / girth.y, kMossSharpestJoint));
  float x = mossEased(dot(wanted, side), min(0.8 * (allowed - abs(z) * girth.y) / girth.x,
                                             kMossSharpestJoint - abs(z)));
  return normalize(straight + x * side + z * face);
}
#endif

void main() {
  int mossIndex = int(gl_GlobalInvocationID.x);
  if (mossIndex >= mossCount) return;
  Plant plant = mossPlant(mossIndex);
  plant.reach = texelFetch(mossLengths, mossIndex).x;
#ifdef FLOWS
  for (int n = 0; n < 3; ++n) mossWater[n] = texelFetch(mossFlow, 3 * mossIndex + n).xyz;
#endif
  mossQuirk = mossQuirkOf(plant, 0);
#ifdef PREPARES
  prepare(plant);
#endif
  float scale = plant.reach * plant.mask, perMetre = 1 / max(plant.reach, 1e-9);
  int first = mossIndex * mossStrands * mossPoints;
  for (int strand = 0; strand < mossStrands; ++strand) {
    int start = first + strand * mossPoints;
    uvec4 rest = mossSpine(start);
    mossQuirk = mossQuirkOf(plant, strand);
    // Summing changes, and not edges, leaves a still plant exactly as it was.
    vec3 before = mossPosition(rest), moved = vec3(0), offset = vec3(0);
    float along = 0;
#ifdef HIERARCHY
    uvec4 coat = mossCoat(start);
    if (int(coat.w) >= 0) {
      int edge = first + mossEdgeAt(int(coat.w)), at = first + int(coat.w);
      vec3 arm = before - mossPositionAt(at);
      moved = mossPosition(mossNewSpine[at]) - mossPositionAt(at) +
              (mossCarried(arm, mossPositionAt(edge + 1) - mossPositionAt(edge),
                           mossPosition(mossNewSpine[edge + 1]) - mossPosition(mossNewSpine[edge])) - arm);
      along = uintBitsToFloat(coat.y);
      mossPoint = start;
      offset = scale * push(plant, strand, min(along * perMetre, 1));
    }
#endif
    mossNewSpine[start] = uvec4(floatBitsToUint(before + moved), rest.w);
    mat3 turn = mat3(1);
    for (int i = 1; i < mossPoints; ++i) {
      rest = mossSpine(start + i);
      vec3 position = mossPosition(rest), edge = position - before, side = mossUnpack(rest.w);
      float perEdge = inversesqrt(max(dot(edge, edge), 1e-36)), metres = dot(edge, edge) * perEdge;
      along += metres;
      mossPoint = start + i;
#ifdef INSTANCE
      vec3 next = scale * push(plant, strand, 1) * (along * perMetre);
#else
      vec3 next = scale * push(plant, strand, min(along * perMetre, 1));
#endif
      vec3 from = edge * perEdge, to = unit(edge + (next - offset));
#ifdef MESH
      // The first edge holds the foot of the mesh on the ground.
      vec2 girth = vec2(mossGirths[2 * i - 2], mossGirths[2 * i - 1]) * abs(uintBitsToFloat(mossCoat(start + i).x));
      // A long face is a chord of the bend, and so shortens by its whole turn squared over 24. At
      // the sharpest bend that is allowed, this much more girth would do the same.
      girth += metres * mossSpans[i - 1] * sqrt(18 * mossStrain) / 24;
      vec3 straight = turn * from;
      to = i == 1 ? from : mossBent(straight, turn * side, to, metres, girth);
      turn = mat3(turned(turn[0], straight, to), turned(turn[1], straight, to), turned(turn[2], straight, to));
      side = turn * side;
      bool still = i == 1 || scale == 0;
#else
      side = turned(side, from, to);
      bool still = next == offset;
#endif
      moved += still ? vec3(0) : to * metres - edge;
      mossNewSpine[start + i] = uvec4(floatBitsToUint(position + moved), still ? rest.w : mossPack(side));
      before = position;
      offset = next;
    }
  }
}
