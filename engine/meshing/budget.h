// Whether a mesh will fit in memory, found out before it is made.
#pragma once

#include "engine/core/error.h"
#include "engine/meshing/octree.h"

namespace spindrift {

/// The most vertices that can be meshed in the memory now available.
double affordableVertices();

/// A leaf that stands for others like it, and the vertices that they have between them.
struct LeafSample {
  BrickId id;
  double vertices;
};

/// At most `count` leaves, chosen evenly from all.
std::vector<LeafSample> sampleLeaves(const Octree& octree, size_t count, const Progress& progress);

/// How many vertices a mesh will have, typically to within a fifth. It follows a sample of the
/// octree's branches, so it takes hundredths of a second however large the mesh.
double estimateVertices(const Octree& octree, const Progress& progress);

/// Throws tooLarge() if the mesh would have more than `affordable` vertices.
void requireRoom(const Octree& octree, const MeshSettings& settings, double affordable,
                 const Progress& progress);

/// The refusal of a mesh of `vertices`, at the parameter to raise and with a value that would fit,
/// or a number of tiles.
Error tooLarge(const Field& field, const MeshSettings& settings, double vertices, double affordable,
               const Progress& progress);

/// `value` rounded up to two significant digits, to be typed in.
double roundedUp(double value);

}  // namespace spindrift
