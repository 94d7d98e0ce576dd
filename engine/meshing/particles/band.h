// The leaves round the particles' surface, through the stages that make them. Lengths are in
// voxels.
#pragma once

#include <memory>

#include "engine/meshing/particles/kernels.h"

namespace spindrift::surfacing {

struct BandLeaf {
  float uniform = kBand;  ///< its one value, if it has no others
  std::unique_ptr<Values> values;
  std::unique_ptr<Values> slack;     ///< null where nothing may be smoothed
  std::unique_ptr<Nearest> nearest;  ///< null unless it is wanted, and the surface is near
};

/// One for each of the bins' leaves.
using Band = std::vector<BandLeaf>;

/// Samples leaves from the air inward, so that those deep in the water cost nothing.
Band sampleBand(const Bins& bins, const KernelOptions& options, bool withNearest,
                const Progress& progress);

/// Blurs the distances within their slack (as Bhattacharya, Gao and Bargteil 2011 bound theirs),
/// and then gives back the volume that was lost, where it was lost. What it breaks off that is
/// smaller than a particle of this `radius` is removed.
void smoothBand(Band& band, const LeafIndex& leaves, int passes, double radius,
                const Progress& progress);

}  // namespace spindrift::surfacing
