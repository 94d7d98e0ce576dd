// A renderer for tests, and ways to measure its pictures.
#pragma once

#include <gmock/gmock.h>

#include <numeric>
#include <vector>

#include "engine/gpu/headless_context.h"
#include "engine/render/renderer.h"
#include "tests/render/scenes.h"

namespace spindrift::test {

/// One channel of a picture, top row first.
using Plane = std::vector<double>;

inline double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

inline double meanDifference(std::span<const double> a, std::span<const double> b) {
  Plane differences;
  for (size_t i = 0; i < a.size(); ++i) differences.push_back(std::abs(a[i] - b[i]));
  return mean(differences);
}

inline double correlation(std::span<const double> a, std::span<const double> b) {
  const double meanA = mean(a), meanB = mean(b);
  double ab = 0, aa = 0, bb = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    ab += (a[i] - meanA) * (b[i] - meanB);
    aa += square(a[i] - meanA);
    bb += square(b[i] - meanB);
  }
  return ab / std::sqrt(aa * bb);
}

/// A camera with `width` metres of the plane y = 0 across its square picture.
inline Camera overhead(const Vec3d& position, double width, int pixels) {
  return {.position = position,
          .lookAt = {position.x, position.y - 1, position.z},
          .fov = 2 * degrees(std::atan(width / 2 / position.y)),
          .resolution = {pixels, pixels}};
}

class Studio : public testing::Test {
 protected:
  /// The red of the displayed picture, from 0 to 255. The sea is dark in it; foam and clay are
  /// light.
  Plane red(const Stage& stage, const Camera& view, const DrawOptions& options = {}) {
    renderer.draw(stage, view, options);
    const std::vector<uint8_t> rgba = renderer.readRgba8();
    Plane plane;
    for (size_t i = 0; i < rgba.size(); i += 4) plane.push_back(rgba[i]);
    return plane;
  }

  std::vector<float> light(const Stage& stage, const Camera& view,
                           const DrawOptions& options = {}) {
    renderer.draw(stage, view, options);
    return renderer.readLinearRgba();
  }

  enum Pass { kWater, kSolids, kNearness = 3 };

  Plane pass(Pass which, const Stage& stage, const Camera& view) {
    renderer.draw(stage, view, {.passes = true});
    const std::vector<float> values = renderer.readPasses();
    Plane plane;
    for (size_t i = which; i < values.size(); i += 4) plane.push_back(values[i]);
    return plane;
  }

  /// The mean of the linear light.
  Vec3d colour(const Stage& stage, const Camera& view) {
    const std::vector<float> rgba = light(stage, view);
    Vec3d sum(0, 0, 0);
    for (size_t i = 0; i < rgba.size(); i += 4) sum += Vec3d(rgba[i], rgba[i + 1], rgba[i + 2]);
    return sum / (view.resolution.x * view.resolution.y);
  }

  /// Whether a red() is foam or clay, when the water under it is seen from above.
  static bool isLight(double value) { return value > 110; }

  /// A low sun behind the default camera, which puts no glitter in any of these views.
  static inline const Look kNoGlitter{.sunDirection = 90, .sunElevation = 22, .cloudCover = 0};

  HeadlessContext context;
  Renderer renderer;
  Camera camera{.resolution = {256, 144}};
};

}  // namespace spindrift::test
