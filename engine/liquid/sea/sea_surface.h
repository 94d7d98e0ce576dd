// An ocean's long waves over the columns of a region, at one time. All is in the lattice's units.
#pragma once

#include "engine/liquid/grid/domain.h"
#include "engine/liquid/grid/voxels.h"
#include "engine/liquid/scene.h"
#include "engine/ocean/ocean_frame.h"

namespace spindrift::liquid {

/// The wavelength in metres below which a region leaves the ocean's waves out.
double bandThresholdOf(const LiquidSettings& settings, double voxelSize);

/// Without the waves that a threshold would silence, which saves their transforms.
Ocean longWavesOf(Ocean ocean, float threshold);

/// Numbers the columns of a region, with its ghosts.
class Columns {
 public:
  explicit Columns(const Domain& domain) : cells_(domain.cells(kGhostCells)) {}

  int width() const { return cells_.size().x + 1; }
  size_t count() const { return static_cast<size_t>(width()) * (cells_.size().z + 1); }
  Vec3i cellOf(size_t column) const {
    return cells_.min +
           Vec3i(static_cast<int>(column % width()), 0, static_cast<int>(column / width()));
  }
  /// Of the nearest column.
  size_t numberOf(int x, int z) const {
    return std::clamp(x, cells_.min.x, cells_.max.x) - cells_.min.x +
           static_cast<size_t>(width()) *
               (std::clamp(z, cells_.min.z, cells_.max.z) - cells_.min.z);
  }

 private:
  Box3i cells_;
};

/// The middle of each column, as (x, z) in the world.
std::vector<Vec2d> positionsOfColumns(const Domain& domain);

using Sampler = void (OceanFrame::*)(std::span<const WaterQuery>, std::span<WaterPoint>) const;

std::vector<WaterPoint> sampleAll(const OceanFrame& frame, Sampler sampler,
                                  std::span<const Vec2d> positions, float cutoff);

class SeaSurface {
 public:
  SeaSurface(const LiquidMoment& moment, const Domain& domain, double time,
             const Progress& progress);

  float heightOver(int x, int z) const { return planes_[columns_.numberOf(x, z)].x; }

  /// From each cell's middle to the surface, within `band`.
  void distancesIn(const Vec3i& corner, float band, TileValues& distances) const;

  /// The highest and lowest that the surface is.
  float top() const;
  float bottom() const;

 private:
  Columns columns_;
  std::vector<Vec2f> planes_;  // The height, and the cosine of the slope.
};

}  // namespace spindrift::liquid
