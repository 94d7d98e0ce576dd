// Values on a grid that lies flat over the water.
#pragma once

#include <functional>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

/// Where a raster's samples lie in (x, z).
struct RasterFrame {
  Vec2d origin{0, 0};  ///< of sample (0, 0)
  Vec2d axis{1, 0};    ///< the unit direction of rows; columns run along (-axis.y, axis.x)
  Vec2d cell{1, 1};    ///< metres between samples, along a row and along a column
  Vec2i size{2, 2};    ///< samples; at least 2 each way

  bool operator==(const RasterFrame&) const = default;

  Vec2d across() const { return {-axis.y, axis.x}; }
  size_t count() const { return static_cast<size_t>(size.x) * size.y; }
  size_t index(int i, int j) const { return static_cast<size_t>(j) * size.x + i; }

  Vec2d worldFromGrid(const Vec2d& grid) const {
    return origin + axis * (grid.x * cell.x) + across() * (grid.y * cell.y);
  }
  Vec2d gridFromWorld(const Vec2d& world) const {
    return {(world - origin).dot(axis) / cell.x, (world - origin).dot(across()) / cell.y};
  }

  /// The box along the world's axes that holds every sample.
  Box2d bounds() const;

  /// A frame along the world's axes over `box`, with square cells of `cell` metres, or as much
  /// larger as keeps each side within `mostSamples`.
  static RasterFrame covering(const Box2d& box, double cell, int mostSamples);
};

/// Bilinear between samples; beyond the edges, the nearest edge's values hold. Where the samples
/// round a point are equal, it has exactly their value and no slope.
template <class T>
struct Raster {
  RasterFrame frame;
  std::vector<T> values;  ///< row by row

  struct Sample {
    T value, alongX, alongZ;
  };

  Sample sample(const Vec2d& world) const {
    const Vec2d grid = frame.gridFromWorld(world);
    const Vec2d inside(std::clamp(grid.x, 0.0, frame.size.x - 1.0),
                       std::clamp(grid.y, 0.0, frame.size.y - 1.0));
    const int i = std::min(static_cast<int>(inside.x), frame.size.x - 2);
    const int j = std::min(static_cast<int>(inside.y), frame.size.y - 2);
    const auto s = static_cast<float>(inside.x - i), t = static_cast<float>(inside.y - j);
    const auto mix = [](const T& a, const T& b, float f) { return f < 1 ? a + (b - a) * f : b; };

    const T *low = &values[frame.index(i, j)], *high = low + frame.size.x;
    const T near = mix(low[0], low[1], s), far = mix(high[0], high[1], s);
    const T alongU = mix(low[1] - low[0], high[1] - high[0], t) *
                     static_cast<float>(grid.x == inside.x ? 1 / frame.cell.x : 0);
    const T alongV = (far - near) * static_cast<float>(grid.y == inside.y ? 1 / frame.cell.y : 0);
    const Vec2f axis(frame.axis);
    return {mix(near, far, t), alongU * axis.x - alongV * axis.y,
            alongU * axis.y + alongV * axis.x};
  }

  T at(const Vec2d& world) const { return sample(world).value; }
  size_t bytes() const { return values.size() * sizeof(T); }
};

/// A raster of `function`'s value at each sample's place in the world.
Raster<float> rasterOf(const RasterFrame& frame,
                       const std::function<float(const Vec2d&)>& function);

/// Three box filters, each reaching `radius` samples, which is near a Gaussian of that deviation.
/// A sample whose neighbourhood is all 0, or all 1, stays exactly so.
void blur(Raster<float>& raster, int radius);

/// A region of the water: 0 outside, 1 inside, and between at its soft edge.
using Mask = Raster<float>;

}  // namespace spindrift
