// A vector register's worth of queries, and rasters sampled at all of them at once. It is inline so
// that each instruction set's kernel takes it in.
#pragma once

#include <array>
#include <span>

#include "engine/core/simd.h"
#include "engine/geometry/raster.h"
#include "engine/ocean/ocean_frame.h"

namespace spindrift {

template <class T>
using PerLane = std::array<T, kLanes>;

/// A field at each query, and its slopes.
struct LaneSamples {
  PerLane<float> value, alongX, alongZ;
};

class QueryBatch {
 public:
  /// Takes up to kLanes queries. Spare lanes repeat the last, so that every loop has one length.
  explicit QueryBatch(std::span<const WaterQuery> queries)
      : count(static_cast<int>(std::min<size_t>(kLanes, queries.size()))) {
    for (int lane = 0; lane < kLanes; ++lane) {
      const WaterQuery& query = queries[std::min(lane, count - 1)];
      x[lane] = query.position.x;
      z[lane] = query.position.y;
      cutoff[lane] = query.cutoff;
    }
  }

  int count;
  PerLane<double> x, z;
  PerLane<float> cutoff;

  /// As Raster::sample().
  void sample(const Raster<float>& raster, LaneSamples& samples) {
    const Cells& cells = cellsIn(raster.frame);
    const Corners c(cells, [&](int at) { return raster.values[at]; });
    const Vec2f axis(raster.frame.axis);
#pragma omp simd
    for (int i = 0; i < kLanes; ++i) {
      const float nearRise = c.near[1][i] - c.near[0][i], farRise = c.far[1][i] - c.far[0][i];
      const float near = c.near[0][i] + nearRise * cells.s[i],
                  far = c.far[0][i] + farRise * cells.s[i];
      const float alongU = (nearRise + (farRise - nearRise) * cells.t[i]) * cells.perU[i];
      const float alongV = (far - near) * cells.perV[i];
      samples.value[i] = near + (far - near) * cells.t[i];
      samples.alongX[i] = alongU * axis.x - alongV * axis.y;
      samples.alongZ[i] = alongU * axis.y + alongV * axis.x;
    }
  }

  /// As Raster::at(), for one component.
  void sample(const Raster<Vec3f>& raster, int axis, PerLane<float>& values) {
    const Cells& cells = cellsIn(raster.frame);
    const Corners c(cells, [&](int at) { return raster.values[at][axis]; });
#pragma omp simd
    for (int i = 0; i < kLanes; ++i) {
      const float near = c.near[0][i] + (c.near[1][i] - c.near[0][i]) * cells.s[i];
      const float far = c.far[0][i] + (c.far[1][i] - c.far[0][i]) * cells.s[i];
      values[i] = near + (far - near) * cells.t[i];
    }
  }

  /// Whether a raster is 0 all round every query. It is quick, and may say no when it is.
  bool liesInZeros(const Raster<float>& raster) {
    const Cells& cells = cellsIn(raster.frame);
    if (cells.runs > 2) return false;
    for (int run = 0; run < cells.runs; ++run) {
      for (const int at : cells.corners[run]) {
        if (raster.values[at] != 0) return false;
      }
    }
    return true;
  }

 private:
  /// Where the queries lie in a raster's frame. Neighbours mostly share a cell, so lanes are
  /// gathered into runs that do.
  struct Cells {
    const RasterFrame* frame = nullptr;
    PerLane<float> s, t;        ///< from 0 to under 1, across the cell
    PerLane<float> perU, perV;  ///< cells to the metre, or 0 beyond the edges
    int runs;
    PerLane<int> run;
    PerLane<std::array<int, 4>> corners;  ///< of each run
  };

  struct Corners {
    Corners(const Cells& cells, const auto& valueAt) {
      const auto fill = [&](PerLane<float>& lanes, int corner) {
        const float first = valueAt(cells.corners[0][corner]);
#pragma omp simd
        for (int i = 0; i < kLanes; ++i) lanes[i] = first;
        for (int run = 1; run < cells.runs; ++run) {
          const float value = valueAt(cells.corners[run][corner]);
#pragma omp simd
          for (int i = 0; i < kLanes; ++i) lanes[i] = cells.run[i] == run ? value : lanes[i];
        }
      };
      fill(near[0], 0), fill(near[1], 1), fill(far[0], 2), fill(far[1], 3);
    }

    std::array<PerLane<float>, 2> near, far;
  };

  /// A seabed gives dozens of rasters in one frame, and a mask or two come between them.
  const Cells& cellsIn(const RasterFrame& frame) {
    for (const Cells& known : cells_) {
      if (known.frame && *known.frame == frame) return known;
    }
    Cells& cells = cells_[placed_++ % cells_.size()];
    cells.frame = &frame;
    cells.runs = 0;
    const Vec2d last(frame.size - Vec2i(1)), perMetre = Vec2d(1) / frame.cell;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Vec2d offset = Vec2d(x[lane], z[lane]) - frame.origin;
      const Vec2d grid = Vec2d(offset.dot(frame.axis), offset.dot(frame.across())) * perMetre;
      const Vec2d inside(std::clamp(grid.x, 0.0, last.x), std::clamp(grid.y, 0.0, last.y));
      const Vec2i cell(inside);
      cells.s[lane] = static_cast<float>(inside.x - cell.x);
      cells.t[lane] = static_cast<float>(inside.y - cell.y);
      cells.perU[lane] = static_cast<float>(grid.x == inside.x ? perMetre.x : 0);
      cells.perV[lane] = static_cast<float>(grid.y == inside.y ? perMetre.y : 0);
      const int at = cell.y * frame.size.x + cell.x;
      int run = cells.runs;
      while (run > 0 && cells.corners[run - 1][0] != at) --run;
      cells.run[lane] = run > 0 ? run - 1 : cells.runs;
      if (run > 0) continue;
      const int right = cell.x < last.x ? 1 : 0, down = cell.y < last.y ? frame.size.x : 0;
      cells.corners[cells.runs++] = {at, at + right, at + down, at + down + right};
    }
    return cells;
  }

  std::array<Cells, 4> cells_;
  size_t placed_ = 0;
};

}  // namespace spindrift
