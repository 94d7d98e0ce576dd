#include "engine/levelset/payload.h"

#include <utility>

#include "engine/core/parallel.h"

namespace spindrift {

PayloadGrids::PayloadGrids(const VoxelLattice& lattice, std::span<const AttributeName> attributes)
    : rowLength_(rowLength(attributes)) {
  volume_.velocity = {lattice.worldFromIndex()};
  for (const auto& [name, components] : attributes) {
    volume_.attributes.push_back(
        {name, std::vector(components, SparseGrid<float>{lattice.worldFromIndex()})});
  }
}

void PayloadGrids::addLeaf(const Vec3i& corner,
                           const std::function<void(int, std::span<float>)>& read) {
  SparseGrid<Vec3f>::Leaf velocities;
  std::vector<SparseGrid<float>::Leaf> components(rowLength_ - 3);
  std::vector<float> row(rowLength_);
  for (int i = 0; i < std::ssize(velocities); ++i) {
    std::ranges::fill(row, 0);
    read(i, row);
    velocities[i] = {row[0], row[1], row[2]};
    for (size_t c = 0; c < components.size(); ++c) components[c][i] = row[3 + c];
  }
  const std::scoped_lock lock(mutex_);
  volume_.velocity->leaves.emplace(corner, velocities);
  auto next = components.begin();
  for (VolumeAttribute& attribute : volume_.attributes) {
    for (SparseGrid<float>& grid : attribute.components) grid.leaves.emplace(corner, *next++);
  }
}

Volume PayloadGrids::around(SparseGrid<float> values) && {
  volume_.values = std::move(values);
  return std::move(volume_);
}

Volume withPayload(SparseGrid<float> values, const VoxelLattice& lattice,
                   std::span<const AttributeName> attributes,
                   const std::function<void(const Vec3d&, std::span<float>)>& read,
                   const Progress& progress) {
  std::vector<Vec3i> corners;
  corners.reserve(values.leaves.size());
  for (const auto& [corner, leaf] : values.leaves) corners.push_back(corner);
  PayloadGrids grids(lattice, attributes);
  const auto addLeaf = [&](size_t i) {
    const auto& leaf = std::as_const(values.leaves).at(corners[i]);
    grids.addLeaf(corners[i], [&](int offset, std::span<float> row) {
      if (std::abs(leaf[offset]) < values.background) {
        read(lattice.position(corners[i] + voxelInLeaf(offset)), row);
      }
    });
  };
  parallelFor(corners.size(), addLeaf, progress);
  return std::move(grids).around(std::move(values));
}

}  // namespace spindrift
