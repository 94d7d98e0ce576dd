// A cascade's waves at one time, summed onto a grid.
#pragma once

#include <functional>
#include <memory>

#include "engine/ocean/cascade.h"

namespace spindrift {

/// Displacement in metres and velocity in m/s, along the world's axes. dy is the height.
struct Texel {
  float dx, dy, dz, vx, vy, vz;
};

/// A periodic grid of uniform cubic B-spline coefficients, not of samples: the spline through them
/// is the waves. Texel (u, v) lies at tile coordinates (u, v) / size.
class Tile {
 public:
  explicit Tile(int size);

  int size() const { return size_; }

  /// Texels from one row to the next. Each row ends with its first four texels again, so the
  /// taps of a spline, and vector loads of them, never wrap.
  int stride() const { return size_ + 4; }

  const Texel* row(int v) const { return texels_.get() + static_cast<size_t>(v) * stride(); }
  Texel* row(int v) { return texels_.get() + static_cast<size_t>(v) * stride(); }

 private:
  int size_;
  std::unique_ptr<Texel[], std::function<void(Texel*)>> texels_;
};

/// What a wave with `index` cycles across a grid of `size` texels is multiplied by, once for each
/// axis, to make spline coefficients: 1 / sinc⁴(index / size).
float splineGain(int index, int size);

/// The part of a wave's amplitude that lies in its cascade's longer octave: 1, falling smoothly to
/// 0 at reach / 2 cycles across the tile.
float longOctaveShare(const Cascade& cascade, float cycles);

/// Sums the waves at `time`, in parallel. A tile of the cascade's size takes all of them, and one
/// of half that size takes the longer octave.
void synthesize(const Cascade& cascade, double time, Tile& tile);

}  // namespace spindrift
