// Keeps tiles where the water is, and particles in their tiles.
#include <bit>

#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

int neighbourHolding(const Vec3f& position) {
  const auto side = [](float x) { return (x >= 0) + (x >= kSide); };
  return side(position.x) + 3 * side(position.y) + 9 * side(position.z);
}

Box3i waterIn(const State& state, const Solids& solids, uint32_t tile) {
  Box3i water;
  for (int row = 0; row < kTileCells; row += kSide) {
    unsigned wet = 0;
    for (int x = 0; x < kSide; ++x) {
      wet |= unsigned((state.phi[tile][row + x] < 0) & (solids.links[tile][row + x] != 0)) << x;
    }
    if (wet == 0) continue;
    water.extendBy(cellOf(row + std::countr_zero(wet)));
    water.extendBy(cellOf(row + static_cast<int>(std::bit_width(wet)) - 1));
  }
  return water;
}

template <class Point>
std::vector<std::vector<Point>> rebinned(std::vector<std::vector<Point>> particles,
                                         const Tiling& from, const Tiling& to) {
  // Each tile's leavers, grouped by the neighbour that they go to.
  struct Leavers {
    std::vector<Point> particles;
    std::array<uint32_t, 28> starts{};
  };
  std::vector<Leavers> leavers(from.size() + 1);
  forEachTile(from.size(), [&](uint32_t tile) {
    std::vector<Point>& own = particles[tile];
    auto& [gone, starts] = leavers[tile];
    std::array<uint32_t, 27> next{};
    for (const Point& particle : own) ++next[neighbourHolding(particle.position)];
    next[kOwnTile] = 0;
    for (int i = 0; i < 27; ++i) starts[i + 1] = starts[i] + std::exchange(next[i], starts[i]);
    gone.resize(starts.back());
    for (size_t i = 0; i < own.size() && !gone.empty();) {
      const int neighbour = neighbourHolding(own[i].position);
      if (neighbour == kOwnTile) {
        ++i;
        continue;
      }
      Point& moved = gone[next[neighbour]++] = std::exchange(own[i], own.back());
      own.pop_back();
      moved.position = clampedTo({Vec3f(0), Vec3f(kSide - 1e-5F)},
                                 moved.position - Vec3f(stepToNeighbour(neighbour) * kSide));
    }
  });

  std::vector<std::vector<Point>> binned(to.size());
  forEachTile(to.size(), [&](uint32_t tile) {
    const Neighbourhood sources = from.aroundPlace(to.places()[tile]);
    std::vector<Point>& own = binned[tile];
    if (sources[kOwnTile] < from.size()) own = std::move(particles[sources[kOwnTile]]);
    const auto arrivals = [&](int i) {
      const auto& [gone, starts] = leavers[sources[i]];
      return std::span(gone).subspan(starts[26 - i], starts[27 - i] - starts[26 - i]);
    };
    size_t count = own.size();
    for (int i = 0; i < 27; ++i) count += arrivals(i).size();
    // Particles are most of the memory, so their lists neither double nor stay large.
    if (own.capacity() > 2 * count) own.shrink_to_fit();
    if (own.capacity() < count) own.reserve(count + count / 8);
    for (int i = 0; i < 27; ++i) own.insert(own.end(), arrivals(i).begin(), arrivals(i).end());
  });
  return binned;
}

}  // namespace

Tiling tilesRound(const State& state, const Solids& solids, const Domain& domain, int reach,
                  std::span<const Box3i> wanted) {
  const auto addWithin = [&](const Box3i& cells, int margin, std::vector<Vec3i>& places) {
    if (cells.isEmpty()) return;
    addPlaces(
        domain.cellsWithin({Vec3d(cells.min - Vec3i(margin)), Vec3d(cells.max + Vec3i(margin))}),
        places);
  };
  std::vector<std::vector<Vec3i>> found(state.tiling.size());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3i corner = state.tiling.corner(tile);
    const Box3i water = waterIn(state, solids, tile);
    if (!water.isEmpty()) addWithin({corner + water.min, corner + water.max}, reach, found[tile]);
    Imath::Box3f spray;
    for (const Particle& particle : state.particles[tile]) {
      if (particle.spray || water.isEmpty()) spray.extendBy(particle.position);
    }
    // Spray may gather into a drop, which then needs air round it.
    if (spray.isEmpty()) return;
    addWithin({corner + floorOf(spray.min), corner + floorOf(spray.max)}, 2, found[tile]);
  });
  std::vector<Vec3i> places;
  for (const std::vector<Vec3i>& some : found)
    places.insert(places.end(), some.begin(), some.end());
  for (const Box3i& cells : wanted) addWithin(cells, reach, places);
  return Tiling(std::move(places));
}

Particles rebin(Particles particles, const Tiling& from, const Tiling& to) {
  return rebinned(std::move(particles), from, to);
}

Markers rebin(Markers markers, const Tiling& from, const Tiling& to) {
  return rebinned(std::move(markers), from, to);
}

}  // namespace spindrift::liquid
