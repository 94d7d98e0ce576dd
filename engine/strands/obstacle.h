// Meshes that strands collide with, as they move over one frame.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Each point moves in a straight line over the frame, and `when` runs from 0 to 1 along it. Safe
/// to use from many threads.
class Obstacle {
 public:
  struct Part {
    std::shared_ptr<const Mesh> from, to;  ///< with other faces at `to`, it stays as it is there
    /// The back of an open sheet counts as inside, as under a ground. A closed mesh has an inside
    /// whichever way it is wound.
    bool isGround = false;
  };

  explicit Obstacle(std::span<const Part> parts);

  struct Nearest {
    Vec3d point;
    Vec3d normal;     ///< outward
    Vec3d travel;     ///< of that point of the surface, over the whole frame
    double distance;  ///< negative inside
  };

  /// Nothing if no surface is `within` so many metres. A point in a solid is found at any depth.
  std::optional<Nearest> nearest(const Vec3d& point, double when, double within) const;

  /// How far any surface that sweeps through the box moves; nothing if none does.
  std::optional<double> travelThrough(const Box3d& box) const;

  /// Round the whole sweep.
  Box3d bounds() const;

 private:
  struct Face {
    Triangle corners;
    float inside;  ///< 1 behind it, -1 before it, and 0 if it is a sheet with two outsides
  };
  /// A leaf has faces, and any other has two children: the next node, and `first`.
  struct Node {
    Box3d from, to;
    uint32_t first = 0, faces = 0;
    double travel = 0;
  };

  uint32_t build(uint32_t first, uint32_t last);

  std::vector<Vec3d> from_, travel_;
  std::vector<Vec3f> normalsFrom_, normalsTo_;
  std::vector<Face> faces_;
  std::vector<Node> nodes_;
  std::vector<std::array<Box3d, 2>> solids_;
};

}  // namespace spindrift
