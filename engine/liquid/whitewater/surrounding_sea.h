// The open water that a region's whitewater drifts out onto.
#pragma once

#include "engine/liquid/whitewater/whitewater.h"
#include "engine/ocean/ocean_frame.h"

namespace spindrift {

class SurroundingSea {
 public:
  explicit SurroundingSea(const WhitewaterScene& scene)
      : box_(scene.liquid.box),
        cell_(scene.liquid.voxelSize),
        isOpen_(scene.liquid.bandThreshold > 0),
        frame_(scene.ocean && isOpen_ ? scene.ocean : std::make_shared<Ocean>(), scene.time) {}

  /// How far a place is inside the sides of the liquid's box, in metres.
  double insetOf(const Vec3d& p) const {
    return std::min({p.x - box_.min.x, box_.max.x - p.x, p.z - box_.min.z, box_.max.z - p.z});
  }

  /// Whether a place is the sea's, and not the liquid's. None is, round a tank.
  bool holds(const Vec3d& p) const { return isOpen_ && insetOf(p) < 2 * cell_; }

  /// The top of the sea over each place, without waves that are shorter than `cutoff`.
  std::vector<WaterPoint> over(std::span<const Vec3d> places, double cutoff) const {
    std::vector<WaterQuery> queries;
    queries.reserve(places.size());
    for (const Vec3d& p : places) queries.push_back({{p.x, p.z}, static_cast<float>(cutoff)});
    std::vector<WaterPoint> points(queries.size());
    frame_.top(queries, points);
    return points;
  }

 private:
  Box3d box_;
  double cell_;
  bool isOpen_;
  OceanFrame frame_;
};

}  // namespace spindrift
