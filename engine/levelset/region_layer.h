// One region of a blend, at one time.
#pragma once

#include <Imath/ImathInterval.h>

#include "engine/levelset/operations.h"
#include "engine/levelset/region_survey.h"

namespace spindrift {

/// The window with which a region must be bound. Its values are clamped to this.
ValueWindow operandWindow(const RegionSurvey& survey, const ValueWindow& own);

class RegionLayer {
 public:
  /// The ranges of the columns in some area.
  struct Ranges {
    Imath::Interval<float> weight, level;
    float depth = 0, height = 0;  ///< the greatest

    void include(const Ranges& other);
  };

  /// `window` is the blend's.
  RegionLayer(FieldPointer field, const RegionSurvey& survey, double lift, double bandThreshold,
              const ValueWindow& window);

  const Field& field() const { return *field_; }
  double lift() const { return lift_; }
  double voxelSize() const { return voxelSize_; }
  const Vec3d& drift() const { return drift_; }

  /// The wavelength below which the region has no waves.
  float cutoff() const { return cutoff_; }

  /// As in BlendRegion, and empty if the region has no effect.
  const Box3d& outer() const { return outer_; }

  /// Whether a box reaches over or under the outer one.
  bool spans(const Box3d& box) const {
    return box.max.x >= outer_.min.x && box.min.x <= outer_.max.x && box.max.z >= outer_.min.z &&
           box.min.z <= outer_.max.z;
  }

  /// Its level includes the lift.
  RegionColumn columnAt(const Vec3d& p) const;

  /// The derivatives of a column along x and z, which are continuous.
  std::array<RegionColumn, 2> slopesAt(const Vec3d& p) const;

  /// Over a box that it spans.
  Ranges rangesIn(const Box3d& box) const;

  /// The widest cell that loses nothing of the region over or under a box.
  double widestCell(const Box3d& box) const;

 private:
  void widenSpray(double reach);

  FieldPointer field_;
  Raster<RegionColumn> columns_;
  double lift_, voxelSize_;
  Vec3d drift_;
  float cutoff_;
  Box3d outer_;
  Box3d shown_;  // Round what shows of the region's own shapes, before the lift.
  Vec2i tileCounts_{0, 0};
  std::vector<Ranges> tiles_;
};

}  // namespace spindrift
