// Builds a mesh of closed, coloured parts by skinning rings of points.
#pragma once

#include <functional>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

class Modeller {
 public:
  struct Point {
    Vec3d position;
    Vec3f color;
  };

  /// A cross-section of a tube. `flatness` scales it along the tube's `across` direction.
  struct Section {
    Vec3d center;
    double radius;
    Vec3f color;
    double flatness = 1;
  };

  /// Joins each ring to the next and caps both ends. The faces point outward whichever way the
  /// rings run.
  void loft(int rings, int around, const std::function<Point(int ring, int index)>& pointAt);

  /// A round tube along a smooth curve through the sections, which never runs along `across`.
  void tube(const std::vector<Section>& sections, const Vec3d& across);

  /// The mesh, with its colours and smooth normals.
  Mesh finish() &&;

 private:
  Mesh mesh_;
  std::vector<Vec3f> colors_;
};

}  // namespace spindrift
