#include "engine/levelset/footprint.h"

#include <array>
#include <limits>

namespace spindrift {
namespace {

/// Spreads from the cells in `open`, a ring at a time, into each neighbour for which
/// `enter(from, to)` holds. The first four steps are along the axes.
template <class Enter>
void spread(const Vec2i& size, std::vector<size_t> open, int steps, const Enter& enter) {
  const std::array<Vec2i, 8> kSteps{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  for (size_t next = 0; next < open.size(); ++next) {
    const size_t from = open[next];
    const Vec2i at(static_cast<int>(from % size.x), static_cast<int>(from / size.x));
    for (int i = 0; i < steps; ++i) {
      const Vec2i to = at + kSteps[i];
      if (to.x < 0 || to.y < 0 || to.x >= size.x || to.y >= size.y) continue;
      const size_t index = static_cast<size_t>(to.y) * size.x + to.x;
      if (enter(from, index)) open.push_back(index);
    }
  }
}

/// Filters along rows, and turns them into columns.
std::vector<float> filteredAndTurned(const std::vector<float>& values, int length,
                                     const std::vector<double>& kernel) {
  const size_t rows = values.size() / length;
  const auto reach = static_cast<int>(kernel.size() / 2);
  std::vector<float> result(values.size());
  for (size_t row = 0; row < rows; ++row) {
    for (int i = 0; i < length; ++i) {
      double sum = 0;
      for (int j = std::max(i - reach, 0); j <= std::min(i + reach, length - 1); ++j) {
        sum += kernel[j - i + reach] * values[row * length + j];
      }
      result[i * rows + row] = static_cast<float>(sum);  // A sum of all the taps rounds to 1.
    }
  }
  return result;
}

}  // namespace

Footprint::Footprint(const Vec2i& size, const std::vector<bool>& covered)
    : size_(size), depths_(covered.size(), -1) {
  std::vector<size_t> outside{0};
  depths_[0] = 0;
  spread(size, {0}, 4, [&](size_t, size_t to) {
    if (covered[to] || depths_[to] == 0) return false;
    depths_[to] = 0;
    outside.push_back(to);
    return true;
  });
  spread(size, std::move(outside), 8, [&](size_t from, size_t to) {
    if (depths_[to] >= 0) return false;
    depths_[to] = depths_[from] + 1;
    return true;
  });
}

int Footprint::widestZone() const { return std::max(0, std::ranges::max(depths_) - 1); }

int Footprint::zoneNear(double cells) const {
  const int most = (widestZone() - 1) / 2;
  return 1 +
         2 * static_cast<int>(std::min<double>(std::max(std::round((cells - 1) / 2), 1.0), most));
}

std::vector<float> Footprint::weights(int zone) const {
  // The footprint is worn back to the middle of the zone, and then blurred across it.
  const int reach = zone / 2;
  std::vector<float> worn(depths_.size());
  for (size_t i = 0; i < worn.size(); ++i) worn[i] = depths_[i] >= 2 + reach ? 1 : 0;
  std::vector<double> kernel;
  kernel.reserve(zone);
  for (int i = 0; i < zone; ++i) {
    kernel.push_back((std::cos(kPi * i / zone) - std::cos(kPi * (i + 1) / zone)) / 2);
  }
  return filteredAndTurned(filteredAndTurned(worn, size_.x, kernel), size_.y, kernel);
}

std::vector<size_t> nearestKnown(const Vec2i& size, const std::vector<bool>& known) {
  constexpr size_t kUnreached = std::numeric_limits<size_t>::max();
  std::vector<size_t> nearest(known.size(), kUnreached), open;
  for (size_t i = 0; i < known.size(); ++i) {
    if (known[i]) open.push_back(nearest[i] = i);
  }
  spread(size, std::move(open), 4, [&](size_t from, size_t to) {
    if (nearest[to] != kUnreached) return false;
    nearest[to] = nearest[from];
    return true;
  });
  return nearest;
}

}  // namespace spindrift
