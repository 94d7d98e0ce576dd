// The distance to the particles' surface in one leaf. Lengths are in voxels.
#pragma once

#include "engine/meshing/particles/bins.h"
#include "engine/meshing/particles/surfacing.h"

namespace spindrift::surfacing {

inline constexpr int kVoxels = kLeafSide * kLeafSide * kLeafSide;
inline constexpr auto kBand = static_cast<float>(kBandVoxels);

using Values = SparseGrid<float>::Leaf;
using Nearest = std::array<uint32_t, kVoxels>;

struct Sampled {
  Values distances;  ///< within the band
  Values slack;      ///< how far smoothing may change each: not at all round a droplet
  Nearest nearest;   ///< particle, by their radii
};

struct KernelOptions {
  ParticleKernel kernel = ParticleKernel::Smooth;
  bool evenRadii = true;
};

/// Returns false, and writes nothing, if the whole leaf is beyond the band.
bool sampleLeaf(std::span<const Ball> balls, const KernelOptions& options, Sampled& leaf);

}  // namespace spindrift::surfacing
