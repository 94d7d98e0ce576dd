// The part of a hull that is under the water. It asks nothing of the mesh's faces: they may be
// open, flipped or in pieces, and may change from one moment to the next.
#pragma once

#include <tuple>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

struct Immersion {
  /// The water that the hull displaces at one place lies between these depths, in metres.
  struct Column {
    float top = 0, bottom = 0;
  };

  /// A piece of the outer waterline.
  struct Edge {
    Vec2d from, to;
    Vec2f outward;
  };

  Vec2d corner{0, 0};  ///< the (x, z) of column (0, 0)
  double spacing = 1;
  Vec2i size{0, 0};
  std::vector<Column> columns;  ///< row by row
  std::vector<Edge> waterline;

  /// m³
  double volume() const;

  size_t bytes() const { return columns.size() * sizeof(Column) + waterline.size() * sizeof(Edge); }
  auto fields() { return std::tie(corner, spacing, size, columns, waterline); }
};

/// `points` stand for the mesh's own, with y measured from the water's surface. Columns lie whole
/// `spacing`s from `anchor`, so that they slide along with a hull, and no more than `reach` from
/// it.
///
/// A column runs from the lowest face up to the highest, or up to the surface if it lies within the
/// waterline or there is only the one face. So an open boat displaces as if it were decked.
Immersion immerse(const std::vector<Vec3d>& points, const std::vector<Triangle>& triangles,
                  const Vec2d& anchor, double spacing, double reach);

}  // namespace spindrift
