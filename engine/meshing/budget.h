// Whether a mesh will fit in memory, found out before it is made.
#pragma once

#include "engine/core/error.h"
#include "engine/meshing/octree.h"

namespace spindrift {

/// The most vertices that can be meshed in the memory now available.
double affordableVertices();

/// How many vertices a mesh will have, typically to within a fifth. It follows a sample of the
/// octree's branches, so it takes hundredths of a second however large the mesh.
double estimateVertices(const Octree& octree, const Progress& progress);

/// The refusal of a mesh of `vertices`, at the parameter to raise and with a value that would fit.
Error tooLarge(const Field& field, const MeshSettings& settings, double vertices, double affordable,
               const Progress& progress);

/// `value` rounded up to two significant digits, to be typed in.
double roundedUp(double value);

}  // namespace spindrift
