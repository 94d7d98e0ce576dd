// How a surface is meshed for the viewport.
#pragma once

#include <vector>

#include "engine/meshing/mesher.h"

namespace spindrift {

/// Settings for a light mesh that does not depend on the view. A bounded surface has even cells.
/// One that reaches the horizon is finest round its bounded parts, and coarsens alike every way.
MeshSettings previewSettings(const Surface& surface);

/// Whether a surface is one ocean with regions blended into it. Outside them it is that ocean,
/// which the GPU can draw.
bool isBlendedOcean(const Surface& surface);

/// A part of the sea that a mesh stands in for.
struct SeaPatch {
  Box3d hole;
  Mesh mesh;  ///< it overlaps the hole's sides a little
};

/// One for each region of a blended ocean, in cells of about its voxels.
struct SeaPatches {
  std::vector<SeaPatch> patches;

  size_t bytes() const;
};

/// With more regions than `most`, the last patch takes in all the rest.
SeaPatches regionPatches(const Surface& surface, double time, size_t most,
                         const Progress& progress);

}  // namespace spindrift
