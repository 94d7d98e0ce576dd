// Seas and meshes that the renderer's tests and its benchmark share.
#pragma once

#include <memory>

#include "engine/geometry/camera.h"
#include "engine/geometry/mesh.h"
#include "engine/meshing/mesher.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/ocean/wind_sea.h"

namespace spindrift::test {

inline std::shared_ptr<const Ocean> windSea(double windSpeed, const SeaOptions& options = {}) {
  return std::make_shared<Ocean>(
      makeSea(windSpectrum({.windSpeed = windSpeed, .direction = 60}), options));
}

/// Two triangles for each cell of a grid of points, whose rows run along +X and follow along -Z.
inline std::vector<Triangle> gridTriangles(uint32_t columns, uint32_t rows) {
  std::vector<Triangle> triangles;
  for (uint32_t row = 0; row + 1 < rows; ++row) {
    for (uint32_t a = row * columns; a + 1 < (row + 1) * columns; ++a) {
      triangles.push_back({a, a + 1, a + columns + 1});
      triangles.push_back({a, a + columns + 1, a + columns});
    }
  }
  return triangles;
}

/// A level square with no attributes.
inline std::shared_ptr<const Mesh> sheet(const Vec3d& centre, double side, uint32_t cells = 1) {
  auto mesh = std::make_shared<Mesh>();
  for (uint32_t j = 0; j <= cells; ++j) {
    for (uint32_t i = 0; i <= cells; ++i) {
      mesh->positions.push_back(centre +
                                (Vec3d(i, 0, -1.0 * j) / cells - Vec3d(0.5, 0, -0.5)) * side);
    }
  }
  mesh->triangles = gridTriangles(cells + 1, cells + 1);
  return mesh;
}

inline std::shared_ptr<const Mesh> meshedSea(const std::shared_ptr<const Ocean>& ocean, double time,
                                             const MeshSettings& settings) {
  return std::make_shared<Mesh>(meshSurface(oceanSurface(ocean), time, settings));
}

}  // namespace spindrift::test
