// An ocean's long waves over the columns of a region, at one time. All is in the lattice's units.
#pragma once

#include "engine/liquid/grid/domain.h"
#include "engine/liquid/grid/voxels.h"
#include "engine/liquid/scene.h"

namespace spindrift::liquid {

/// The wavelength in metres below which a region leaves the ocean's waves out.
double bandThresholdOf(const LiquidSettings& settings, double voxelSize);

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

class SeaSurface {
 public:
  SeaSurface(const LiquidMoment& moment, const Domain& domain, double time,
             const Progress& progress);

  /// From each cell's middle to the surface, within `band`.
  void distancesIn(const Vec3i& corner, float band, TileValues& distances) const;

  /// The highest and lowest that the surface is, on the lattice.
  float top() const;
  float bottom() const;

 private:
  Columns columns_;
  std::vector<Vec2f> planes_;  // The height, and the cosine of the slope.
};

/// Airy's velocities. Waves are sorted into bands, each of which fades with depth at its own rate.
class SeaFlow {
 public:
  SeaFlow(const LiquidMoment& moment, const Domain& domain, double time, const Progress& progress);

  void velocitiesIn(const Vec3i& corner, const std::array<TileValues*, 3>& faces) const;

  struct Band {
    float k = 0;    ///< radians a cell
    float bed = 0;  ///< exp(-2 k depth): 0 in deep water
    std::vector<Vec3f> velocities;
    std::vector<float> heights;  ///< its own, until they become those of all longer bands
  };

 private:
  Columns columns_;
  std::vector<Band> bands_;
  Vec3f current_;
};

}  // namespace spindrift::liquid
