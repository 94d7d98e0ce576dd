// What a volume carries beside its values: a velocity and attributes, as one row of floats.
#pragma once

#include <mutex>

#include "engine/levelset/band_plan.h"
#include "engine/levelset/surface_attributes.h"

namespace spindrift {

/// A row is a velocity's three components, and then the attributes'.
inline size_t rowLength(std::span<const AttributeName> attributes) {
  return 3 + componentCount(attributes);
}

/// Gathers the rows of leaves, from any thread, into grids.
class PayloadGrids {
 public:
  PayloadGrids(const VoxelLattice& lattice, std::span<const AttributeName> attributes);

  /// `read(offset, row)` fills the row of a voxel in the leaf, or leaves it at zero.
  void addLeaf(const Vec3i& corner, const std::function<void(int, std::span<float>)>& read);

  /// A volume of these values with what was gathered.
  Volume around(SparseGrid<float> values) &&;

 private:
  size_t rowLength_;
  Volume volume_;
  std::mutex mutex_;
};

/// A volume of these values, with `read(position, row)` in every voxel of their band.
Volume withPayload(SparseGrid<float> values, const VoxelLattice& lattice,
                   std::span<const AttributeName> attributes,
                   const std::function<void(const Vec3d&, std::span<float>)>& read,
                   const Progress& progress);

}  // namespace spindrift
