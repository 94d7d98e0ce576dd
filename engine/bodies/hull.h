// A mesh made ready to float: closed, weighed, and in panels of an even size.
#pragma once

#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

struct HullOptions {
  double bow = 0;      ///< degrees: where the mesh's bow points; 0 is +X and 90 is +Z
  double ballast = 0;  ///< the share of the mass that lies level with the keel, below the rest
  Vec3d massOffset{0, 0, 0};  ///< moves the centre of mass, in the mesh's own axes
};

/// The body's frame has its origin at the centre of mass, and its bow toward +X.
struct Hull {
  /// A connected part, such as an outrigger's float.
  struct Part {
    std::vector<Triangle> panels;
    double gain =
        1;  ///< its true volume over that of its panels, which may be fewer than its faces
  };

  std::vector<Vec3d> points;  ///< in the body's frame
  std::vector<Part> parts;
  double volume = 0;      ///< m³
  Imath::M33d gyration;   ///< the inertia tensor over the mass, m²
  Vec3d center{0, 0, 0};  ///< the centre of mass in the mesh
  Mat4d bodyFromMesh;
  double radius = 0;     ///< to the furthest point
  double panelSize = 0;  ///< no edge is longer

  size_t bytes() const { return points.size() * (sizeof(Vec3d) + 2 * sizeof(Triangle)); }
};

/// Throws an Error if the mesh encloses no volume, even with its holes capped.
Hull makeHull(const Mesh& mesh, const HullOptions& options, const Progress& progress = {});

}  // namespace spindrift
