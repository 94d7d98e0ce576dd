// A curve that fills a mesh, covering equal areas in equal steps, whose stretches are compact.
#pragma once

#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// A point of a mesh, which stays with it as it moves.
struct MeshSpot {
  uint32_t triangle = 0;
  Vec3d weights{1, 0, 0};  ///< of its corners

  /// In the plane of a face that has area, square under a point. It may lie outside the face.
  static MeshSpot under(const Mesh& mesh, uint32_t triangle, const Vec3d& point);

  Vec3d on(const Mesh& mesh) const {
    const auto& [a, b, c] = mesh.triangles[triangle];
    const Vec3d& origin = mesh.positions[a];
    return origin + (mesh.positions[b] - origin) * weights.y +
           (mesh.positions[c] - origin) * weights.z;
  }
};

/// Faces are ordered by halving their area again and again across its longest side. Within a face
/// the curve is Sierpiński's, by halving the longest edge. It keeps a reference to the mesh.
class GroundCurve {
 public:
  /// Throws an Error if the mesh has no area. Faces without area are passed over.
  GroundCurve(const Mesh& mesh, const Progress& progress);

  double area() const { return area_; }

  /// `place` is in [0, 1).
  MeshSpot spotAt(double place) const;

  /// A tree of boxes round runs of faces, for a mesh with the same faces in any pose.
  using Boxes = std::vector<Box3d>;
  Boxes boxesOf(const Mesh& pose) const;

  /// Round a stretch of the curve.
  Box3d boundsOf(double from, double to, const Mesh& pose, const Boxes& boxes) const;

 private:
  size_t rankAt(double place) const;

  const Mesh& mesh_;
  double area_ = 0;
  std::vector<uint32_t> order_;
  std::vector<double> starts_;  ///< the place at which each of those begins, and then 1
};

}  // namespace spindrift
