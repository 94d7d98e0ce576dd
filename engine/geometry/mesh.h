// A triangle mesh.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/math.h"
#include "engine/geometry/attributes.h"

namespace spindrift {

/// Indices of points, counter-clockwise seen from outside.
using Triangle = std::array<uint32_t, 3>;

struct Mesh {
  /// World positions in metres. They are doubles because a float resolves only 4 mm at 32 km.
  std::vector<Vec3d> positions;
  std::vector<Triangle> triangles;
  Attributes attributes;  ///< one value for each position

  Box3d bounds() const;
  size_t bytes() const;
  auto fields() { return std::tie(positions, triangles, attributes); }
};

}  // namespace spindrift
