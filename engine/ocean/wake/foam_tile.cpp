#include "engine/ocean/wake/foam_tile.h"

#include "engine/ocean/wake/wake_field.h"

namespace spindrift {
namespace {

/// A stain reaches this many of its radii, which are standard deviations.
constexpr double kReach = 2.6;

/// A bell along one axis of a grid, which sums to 1 before any of it falls off the edge.
struct Bell {
  int first = 0;
  std::vector<float> weights;

  void place(double centre, double reach, int size) {
    first = static_cast<int>(std::max(std::ceil(centre - reach), 0.0));
    weights.clear();
    for (int i = first; i < std::min<double>(centre + reach, size); ++i) {
      weights.push_back(
          static_cast<float>(15 / (16 * reach) * square(1 - square((i - centre) / reach))));
    }
  }
};

}  // namespace

std::vector<WakeFoam::Stain> stainsOf(const Wake& wake, double time) {
  const WakeFoam& foam = wake.field->foam;
  const RasterFrame world{.origin = wake.origin, .axis = wake.axis};
  std::vector<WakeFoam::Stain> stains;
  for (const WakeFoam::Puff& puff : foam.puffs) {
    WakeFoam::Stain stain = foam.stainOf(puff, time);
    stain.place = world.worldFromGrid(stain.place);
    float gain = wake.foam;
    for (const auto& raster : wake.gains) gain *= raster->at(stain.place);
    stain.froth *= gain;
    stain.slick *= gain;
    if (stain.slick > 0) stains.push_back(stain);
  }
  return stains;
}

std::vector<std::array<uint8_t, 2>> foamTile(std::span<const WakeFoam::Stain> stains,
                                             const RasterFrame& frame) {
  std::vector<std::array<uint8_t, 2>> bytes(frame.count(), {0, 0});
  if (stains.empty()) return bytes;
  std::vector<Vec2f> cover(frame.count(), Vec2f(0));
  const double cell = frame.cell.x;
  const int size = frame.size.x;
  Bell across, down;
  for (const WakeFoam::Stain& stain : stains) {
    const Vec2d grid = frame.gridFromWorld(stain.place);
    // One that is narrower than the samples would flicker as it passed between them.
    const double reach = kReach * std::sqrt(square(stain.radius / cell) + 0.35);
    if (std::min(grid.x, grid.y) < -reach || std::max(grid.x, grid.y) > size + reach) continue;
    across.place(grid.x, reach, size);
    down.place(grid.y, reach, size);
    const Vec2f amount = Vec2f(stain.froth, stain.slick) / static_cast<float>(square(cell));
    for (size_t j = 0; j < down.weights.size() && !across.weights.empty(); ++j) {
      Vec2f* row = &cover[frame.index(across.first, down.first + static_cast<int>(j))];
      const Vec2f share = amount * down.weights[j];
      for (const float weight : across.weights) *row++ += share * weight;
    }
  }
  // Stains that overlap hide one another.
  const auto byteOf = [](float layers) {
    return static_cast<uint8_t>(255.5F - 255 / (1 + layers * (1 + layers / 2)));
  };
  std::ranges::transform(cover, bytes.begin(), [&](const Vec2f& layers) {
    return std::array{byteOf(layers.x), byteOf(layers.y)};
  });
  return bytes;
}

}  // namespace spindrift
