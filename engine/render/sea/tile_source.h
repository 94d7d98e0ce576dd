// What fills a cascade's textures, on the card or on the CPU.
#pragma once

#include <memory>
#include <span>

#include "engine/gpu/objects.h"
#include "engine/ocean/cascade.h"

namespace spindrift {

/// Mipmaps of the detail. By the last, a texel is wider than most of the cascade's waves.
inline constexpr int kDetailLevels = 4;

/// Arrays with a layer for each cascade of an ocean.
struct TileTextures {
  /// Cubic B-spline coefficients of the displacement (x, y, z) in metres, as floats.
  Texture displacement;
  /// Bytes. Red and green are the slopes along x and z, and blue is the fold, each from minus to
  /// plus its range. Alpha is the lingering fold, from 0 to its range.
  Texture detail;
};

/// The ranges span four or five deviations, which a byte divides more finely than the eye does.
/// Shaders know the factors, as kSlopeDeviations and kFoldDeviations.
inline float slopeRange(const Cascade& cascade) {
  return static_cast<float>(3.6 * std::sqrt(cascade.slopeVariance) + 1e-12);
}
inline float foldRange(const Cascade& cascade) {
  return static_cast<float>(4.5 * std::sqrt(cascade.foldVariance) + 1e-12);
}

/// Sums one cascade's waves. Here fold means the convergence of their sideways motion.
class TileSource {
 public:
  virtual ~TileSource() = default;

  /// Keeps the folds at two times, in one of kFoamPairs slots.
  virtual void remember(int slot, double first, double second) = 0;

  /// Fills a layer. `fades` weights the remembered folds, two for each slot, or is empty.
  virtual void fill(double time, std::span<const float> fades, const TileTextures& textures,
                    int layer) = 0;
};

}  // namespace spindrift
