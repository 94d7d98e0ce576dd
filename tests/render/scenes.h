// Seas, meshes and measurements that the renderer's tests and its benchmark share.
#pragma once

#include <memory>

#include "engine/geometry/camera.h"
#include "engine/geometry/mesh.h"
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

/// The sea in front of a camera that looks along -Z, in cells about `cellPixels` wide.
inline std::shared_ptr<const Mesh> meshedSea(const OceanFrame& frame, const Camera& camera,
                                             double cellPixels) {
  constexpr double kNearest = 4, kHalfAngle = 0.65;
  const double step = cellPixels / camera.focalPixels();
  const auto columns = static_cast<uint32_t>(2 * kHalfAngle / step);
  const auto rows = static_cast<uint32_t>(std::log(camera.far / kNearest) / step);
  std::vector<WaterQuery> queries;
  for (uint32_t j = 0; j < rows; ++j) {
    for (uint32_t i = 0; i < columns; ++i) {
      const double range = kNearest * std::exp(j * step), angle = i * step - kHalfAngle;
      queries.push_back({{camera.position.x + range * std::sin(angle),
                          camera.position.z - range * std::cos(angle)},
                         static_cast<float>(2 * range * step)});
    }
  }
  std::vector<WaterPoint> points(queries.size());
  frame.top(queries, points);

  auto mesh = std::make_shared<Mesh>();
  std::vector<Vec3f> normals;
  std::vector<Vec2f> offsets;
  std::vector<float> cutoffs;
  for (size_t i = 0; i < points.size(); ++i) {
    mesh->positions.emplace_back(queries[i].position.x, points[i].height, queries[i].position.y);
    normals.push_back(points[i].normal);
    offsets.push_back(-points[i].shift);
    cutoffs.push_back(queries[i].cutoff);
  }
  mesh->triangles = gridTriangles(columns, rows);
  mesh->attributes.set(kNormal, std::move(normals));
  mesh->attributes.set(kRestOffset, std::move(offsets));
  mesh->attributes.set(kCutoff, std::move(cutoffs));
  return mesh;
}

}  // namespace spindrift::test
