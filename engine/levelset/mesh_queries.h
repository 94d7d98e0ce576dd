// The nearest point of a mesh, and whether a point is inside it.
#pragma once

#include "engine/geometry/mesh.h"
#include "engine/levelset/box_tree.h"

namespace spindrift {

/// The weights of a triangle's corners at its nearest point to `p`.
Vec3d nearestWeights(const std::array<Vec3d, 3>& corners, const Vec3d& p);

/// From `p` to that point.
inline Vec3d wayToTriangle(const std::array<Vec3d, 3>& corners, const Vec3d& p) {
  const Vec3d w = nearestWeights(corners, p);
  return (corners[0] - p) * w.x + (corners[1] - p) * w.y + (corners[2] - p) * w.z;
}

/// Keeps a reference to the mesh. Safe to use from many threads.
class MeshQueries {
 public:
  struct Foot {
    uint32_t triangle;
    Vec3d weights;  ///< of its corners
    double distance;
  };

  explicit MeshQueries(const Mesh& mesh);

  std::optional<Foot> nearest(const Vec3d& p,
                              double limit = std::numeric_limits<double>::infinity()) const;

  /// The generalised winding number: 1 inside a closed mesh, 0 outside, and a half across a hole.
  /// Distant groups of faces count as dipoles, as in Barill and others' fast winding numbers.
  double winding(const Vec3d& p) const;

 private:
  struct Dipole {
    Vec3d center{0, 0, 0}, area{0, 0, 0};
    double farFrom = 0;  // The squared distance beyond which it stands for its faces.
  };

  const Mesh& mesh_;
  BoxTree tree_;
  std::vector<Dipole> dipoles_;  // By node.
};

}  // namespace spindrift
