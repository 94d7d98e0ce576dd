// Which of a skeleton's segments a point belongs to, counting their widths. As in The Good
// Dinosaur, each segment is a cylinder that is filled with particles, and a point's nearest
// particles name the candidates. By centre lines alone, the bark of a trunk would go to a twig that
// passes near it.
#pragma once

#include <functional>
#include <span>

#include "engine/strands/skeleton.h"

namespace spindrift {

/// Keeps a reference to the skeleton. Safe to use from many threads.
class SegmentFinder {
 public:
  explicit SegmentFinder(const Skeleton& skeleton);

  struct Found {
    int32_t segment = -1;         ///< -1 if there is none
    double share = 0;             ///< of the way along it
    double clearance = HUGE_VAL;  ///< from its surface; negative inside
  };

  /// Of the segments that are `allowed`, the one whose surface is nearest.
  Found nearest(const Vec3d& point, const std::function<bool(int32_t)>& allowed = {}) const;

 private:
  struct Particle {
    Vec3d centre;
    double radius;
    int32_t segment;
    int axis = 0;
    double widest = 0;  ///< in its part of the tree
  };
  struct Search;

  double build(std::span<Particle> particles);

  const Skeleton& skeleton_;
  std::vector<Particle> particles_;  ///< a k-d tree, with each part's root in its middle
};

}  // namespace spindrift
