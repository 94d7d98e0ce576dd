#include "engine/levelset/field.h"

#include "engine/levelset/water_search.h"

namespace spindrift {
namespace {

/// Steps of the search for a top in a widest cell, and between the highest crest and still water.
constexpr double kStepsPerCell = 32, kStepsPerWave = 64;
/// No stretch of a column is cut into more steps than this.
constexpr double kMostSteps = 1 << 24;

/// The highest water in a stretch of a vertical line whose top is in the air.
std::optional<double> highestIn(const Field& field, const Block& block, const Spot& spot,
                                double low, double high, double waveStep, double leastStep) {
  const Box3d line({spot.position.x, low, spot.position.z},
                   {spot.position.x, high, spot.position.z});
  if (field.side(line) == Side::Outside) return std::nullopt;
  const Detail detail = field.detail(line);
  const double step = std::min(detail.cell / kStepsPerCell, detail.ocean ? waveStep : detail.cell);
  if (high - low <= std::max(step, leastStep)) return topBetween(field, block, spot, low, high);
  const double middle = (low + high) / 2;
  const auto upper = highestIn(field, block, spot, middle, high, waveStep, leastStep);
  return upper ? upper : highestIn(field, block, spot, low, middle, waveStep, leastStep);
}

}  // namespace

void Field::valuesUp(const Block& block, const Spot& spot, std::span<const double> ys,
                     std::span<double> values) const {
  for (size_t i = 0; i < ys.size(); ++i) {
    values[i] = value(block, spot.movedTo({spot.position.x, ys[i], spot.position.z}));
  }
}

void Field::trace(const Block&, const Spot&, double weight, ShareTrace& trace) const {
  trace.shares.push_back({slot_, weight});
}

void Field::top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const {
  const Extent where = extent();
  Box3d range = where.solids;
  if (where.ocean) range.extendBy(Box3d({0, -where.waveBound, 0}, {0, where.waveBound, 0}));
  if (range.isEmpty()) return;
  constexpr double kMargin = 1e-3;
  const double low = range.min.y - kMargin, high = range.max.y + kMargin;
  const double waveStep = (where.waveBound + kMargin) / kStepsPerWave;
  searchTops(*this, points, tops, [&](const Block& block, const Spot& spot) {
    return highestIn(*this, block, spot, low, high, waveStep, (high - low) / kMostSteps);
  });
}

}  // namespace spindrift
