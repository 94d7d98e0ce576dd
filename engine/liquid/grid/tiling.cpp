#include "engine/liquid/grid/tiling.h"

#include <numeric>
#include <tuple>

#include "engine/core/parallel.h"

namespace spindrift::liquid {
namespace {

constexpr auto kPrecedes = [](const Vec3i& a, const Vec3i& b) {
  return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
};

std::vector<double> termsOf(size_t count, const std::function<double(uint32_t)>& term, Work work) {
  std::vector<double> terms(count);
  forEachTile(
      count, [&](uint32_t tile) { terms[tile] = term(tile); }, work);
  return terms;
}

}  // namespace

Tiling::Tiling(std::vector<Vec3i> places) : places_(std::move(places)) {
  std::sort(places_.begin(), places_.end(), kPrecedes);
  places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
  around_.resize(size());
  forEachTile(
      size(), [&](uint32_t tile) { around_[tile] = aroundPlace(places_[tile]); }, Work::Light);
}

uint32_t Tiling::find(const Vec3i& place) const {
  const auto found = std::ranges::lower_bound(places_, place, kPrecedes);
  return found != places_.end() && *found == place ? found - places_.begin() : size();
}

Neighbourhood Tiling::aroundPlace(const Vec3i& place) const {
  Neighbourhood tiles;
  for (int row = 0; row < 27; row += 3) {
    auto next = std::ranges::lower_bound(places_, place + stepToNeighbour(row), kPrecedes);
    for (int i = row; i < row + 3; ++i) {
      const bool exists = next != places_.end() && *next == place + stepToNeighbour(i);
      tiles[i] = exists ? next++ - places_.begin() : size();
    }
  }
  return tiles;
}

void addPlaces(const Box3i& cells, std::vector<Vec3i>& places) {
  if (cells.isEmpty()) return;
  const Vec3i first = placeOf(cells.min), last = placeOf(cells.max);
  for (int z = first.z; z <= last.z; ++z) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) places.emplace_back(x, y, z);
    }
  }
}

void forEachTile(size_t count, const std::function<void(uint32_t)>& body, Work work) {
  // A run must outlast the waking of a thread.
  const size_t grain = work == Work::Light ? 48 : 4;
  const auto run = [&](size_t begin, size_t end) {
    for (size_t tile = begin; tile < end; ++tile) body(tile);
  };
  if (count < 2 * grain) return run(0, count);
  parallelRuns(count, grain, run);
}

double sumOverTiles(size_t count, const std::function<double(uint32_t)>& term, Work work) {
  const std::vector<double> terms = termsOf(count, term, work);
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

double greatestOverTiles(size_t count, const std::function<double(uint32_t)>& term) {
  double greatest = 0;
  for (const double value : termsOf(count, term, Work::Light)) {
    if (std::isnan(value)) return value;
    greatest = std::max(greatest, value);
  }
  return greatest;
}

}  // namespace spindrift::liquid
