// The mesh that plants stand on. They are placed on its rest pose, and go with it as it moves.
#pragma once

#include <memory>
#include <optional>

#include "engine/vegetation/ground_curve.h"
#include "engine/vegetation/sequence.h"

namespace spindrift {

/// A spot, and where it is.
struct Site {
  MeshSpot spot;
  Vec3d rest{0, 0, 0}, now{0, 0, 0};
};

/// Safe to use from many threads.
class Ground {
 public:
  /// The two meshes have the same faces. Throws an Error if the rest pose has no area.
  Ground(const std::shared_ptr<const Mesh>& rest, std::shared_ptr<const Mesh> now,
         const Progress& progress = {});

  const std::shared_ptr<const Mesh>& rest() const;
  const std::shared_ptr<const Mesh>& now() const { return now_; }

  /// At rest, in m².
  double area() const;

  Site siteAt(double place) const;
  Site siteOf(const MeshSpot& spot) const { return {spot, spot.on(*rest()), spot.on(*now_)}; }

  /// The site nearest to a point of the rest pose, which is near the spot `from`.
  Site nearest(const Vec3d& point, const MeshSpot& from) const;

  Box3d restBounds(const GroundTile& tile) const;
  Box3d bounds(const GroundTile& tile) const;

  /// A unit vector, at rest.
  Vec3d normalAt(const MeshSpot& spot) const;

  /// Turns directions at rest as the spot's face has turned since.
  Imath::M33d turnAt(const MeshSpot& spot) const;

  /// The mesh's own, or else a view from above that runs from 0 to 1 over it.
  Vec2f uvAt(const MeshSpot& spot) const;

  /// Linear. A mesh with no colours has that of clay.
  Vec3f colorAt(const MeshSpot& spot) const;

  /// Between the values at the corners; whole numbers are the nearest corner's.
  template <class T>
  T blend(const std::vector<T>& values, const MeshSpot& spot) const {
    const Triangle& corners = now_->triangles[spot.triangle];
    const Vec3f w(spot.weights);
    if constexpr (std::is_integral_v<T>) {
      return values[corners[w.x >= std::max(w.y, w.z) ? 0 : w.y >= w.z ? 1 : 2]];
    } else {
      return values[corners[0]] * w.x + values[corners[1]] * w.y + values[corners[2]] * w.z;
    }
  }

  size_t bytes() const { return boxes_.size() * sizeof(Box3d); }

 private:
  struct Survey;

  std::shared_ptr<const Survey> survey_;
  std::shared_ptr<const Mesh> now_;
  GroundCurve::Boxes boxes_;  ///< empty while it is at rest
  const std::vector<Vec3f>* colors_;
};

/// Whether plants on one can be carried to the other.
inline bool haveSameFaces(const Mesh& a, const Mesh& b) {
  return &a == &b || (a.positions.size() == b.positions.size() && a.triangles == b.triangles);
}

}  // namespace spindrift
