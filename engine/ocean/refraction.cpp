#include "engine/ocean/refraction.h"

#include <array>

#include "engine/ocean/dispersion.h"

namespace spindrift {
namespace {

/// Land counts as water this deep, so that waves cross it, slowly, and have a phase everywhere.
constexpr double kShallowest = 0.15;

/// Ray theory gives nothing in a shadow and infinity at a focus. Diffraction, which it leaves out,
/// keeps real waves within about these.
constexpr float kLeastFocus = 0.25f, kMostFocus = 1.4f;

/// A wave of one frequency at every depth, in a table that is even in the root of the depth.
class DepthTable {
 public:
  struct Entry {
    float k, groupSpeed;
  };

  explicit DepthTable(double omega) : deepest_(2 * kTwoPi * kGravity / square(omega)) {
    for (int i = 0; i <= kSteps; ++i) {
      const double depth = std::max(deepest_ * square(1.0 * i / kSteps), kShallowest);
      const double k = wavenumber(omega, depth), step = 1e-4 * k;
      const double speed = (angularFrequency(k + step, depth) - omega) / step;
      entries_[i] = {static_cast<float>(k), static_cast<float>(speed)};
    }
  }

  Entry at(double depth) const {
    const double place = kSteps * std::sqrt(std::clamp(depth / deepest_, 0.0, 1.0));
    const int i = std::min(static_cast<int>(place), kSteps - 1);
    const auto t = static_cast<float>(place - i);
    return {std::lerp(entries_[i].k, entries_[i + 1].k, t),
            std::lerp(entries_[i].groupSpeed, entries_[i + 1].groupSpeed, t)};
  }

 private:
  static constexpr int kSteps = 512;
  double deepest_;
  std::array<Entry, kSteps + 1> entries_;
};

/// The slope of a raster at a sample, by central differences.
Vec2f slopeAt(const Raster<float>& raster, int i, int j) {
  const RasterFrame& frame = raster.frame;
  const auto at = [&](int u, int v) { return raster.values[frame.index(u, v)]; };
  const int left = std::max(i - 1, 0), right = std::min(i + 1, frame.size.x - 1);
  const int up = std::max(j - 1, 0), down = std::min(j + 1, frame.size.y - 1);
  return Vec2f((at(right, j) - at(left, j)) / static_cast<float>(right - left),
               (at(i, down) - at(i, up)) / static_cast<float>(down - up)) /
         static_cast<float>(frame.cell.x);
}

}  // namespace

RayPassage refract(const Swell& swell, const Raster<float>& depth) {
  const RasterFrame& frame = depth.frame;
  // The swell's own depth and frequency, which its orbit gives even if it has been retimed.
  const double k = swell.k.length();
  const double tanhKh = swell.orbit > 0 ? std::min(swell.omega / swell.orbit, 1.0) : 1;
  const double openDepth = std::atanh(std::min(tanhKh, 1 - 1e-12)) / k;
  const DepthTable table(angularFrequency(k, openDepth));
  const DepthTable::Entry open = table.at(openDepth);

  // The phase is an arrival time, with the wavenumber for slowness. Each ray carries the label of
  // where it came in, so the labels' slope is how the rays have crowded.
  const Vec2d along = swell.k / k, across(-along.y, along.x);
  std::vector<float> slowness(frame.count());
  std::vector<double> seeds(frame.count(), kUnreached);
  Raster<float> label{frame, slowness}, delay = label, gain = label;
  for (int j = 0; j < frame.size.y; ++j) {
    for (int i = 0; i < frame.size.x; ++i) {
      const size_t at = frame.index(i, j);
      const auto here = std::isinf(depth.values[at]) ? open : table.at(depth.values[at]);
      slowness[at] = here.k / open.k * static_cast<float>(k);
      gain.values[at] = std::sqrt(open.groupSpeed / here.groupSpeed);
      label.values[at] = static_cast<float>(across.dot(Vec2d(i, j) * frame.cell.x));
      if (i == (along.x > 0 ? 0 : frame.size.x - 1) || j == (along.y > 0 ? 0 : frame.size.y - 1)) {
        seeds[at] = swell.k.dot(Vec2d(i, j) * frame.cell.x);
      }
    }
  }
  Front front = march(frame, slowness, std::move(seeds));
  for (const Front::Step& step : front.steps) label.values[step.sample] = step.upwind(label.values);

  Raster<float> focus = delay;
  for (int j = 0; j < frame.size.y; ++j) {
    for (int i = 0; i < frame.size.x; ++i) {
      const size_t at = frame.index(i, j);
      delay.values[at] =
          static_cast<float>(front.arrival[at] - swell.k.dot(Vec2d(i, j) * frame.cell.x));
      focus.values[at] =
          std::clamp(std::sqrt(slopeAt(label, i, j).length()), kLeastFocus, kMostFocus);
    }
  }
  blur(focus, 2);
  blur(delay, 1);  // Rounds the crease where the fronts from both sides of an island meet.

  RayPassage passage{{frame}, std::move(gain), std::move(front.steps)};
  passage.refraction.values.reserve(frame.count());
  for (int j = 0; j < frame.size.y; ++j) {
    for (int i = 0; i < frame.size.x; ++i) {
      const Vec2f bent = Vec2f(swell.k) + slopeAt(delay, i, j);
      passage.refraction.values.emplace_back(delay.values[frame.index(i, j)], bent.x, bent.y);
      passage.gain.values[frame.index(i, j)] *= focus.values[frame.index(i, j)];
    }
  }
  return passage;
}

}  // namespace spindrift
