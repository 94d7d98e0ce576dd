#include "engine/vegetation/harvest.h"

#include "engine/geometry/mesh_points.h"
#include "engine/vegetation/plant_geometry.h"

namespace spindrift {
namespace {

constexpr size_t kPointsPerTile = size_t{1} << 16;

}  // namespace

Harvest::Harvest(const Plants& plants, const HarvestPart& part, const Progress& progress)
    : plants_(plants), part_(part) {
  divide({}, progress);
}

void Harvest::divide(const GroundTile& tile, const Progress& progress) {
  const Scatter& scatter = *plants_.scatter;
  if (tile.to() <= part_.from || tile.from() >= part_.to) return;
  progress.check();
  const double cover = std::min(scatter.coverOf(tile), part_.share);
  const size_t candidates = tile.count(scatter.candidates() * cover);
  if (candidates == 0 || !plants_.allows(scatter.boundsOf(tile))) return;
  const bool fits = candidates == 1 || candidates * plants_.anatomy.vertices() <= kPointsPerTile;
  if (fits || tile.level == GroundTile::kDeepest) return tiles_.push_back({tile, candidates});
  for (const GroundTile& half : tile.halves(scatter.seed)) divide(half, progress);
}

std::vector<Root> Harvest::rootsOf(const Tile& tile) const {
  const std::vector<Root> grown = plants_.rootsIn(tile.place, 0, tile.candidates);
  std::vector<std::pair<double, size_t>> order;
  for (size_t i = 0; i < grown.size(); ++i) {
    const double place = placeOf(plants_.scatter->seed, grown[i].id);
    if (place >= part_.from && place < part_.to) order.emplace_back(place, i);
  }
  std::ranges::sort(order);
  std::vector<Root> roots(order.size());
  std::ranges::transform(order, roots.begin(),
                         [&](const auto& entry) { return grown[entry.second]; });
  return roots;
}

bool Harvest::isWhole() const {
  return part_.from == 0 && part_.to == 1 && plants_.limits.empty() &&
         !plants_.scatter->leavesAnyOut();
}

size_t Harvest::mostPlants() const {
  size_t sum = 0;
  for (const Tile& tile : tiles_) sum += tile.candidates;
  return sum;
}

size_t Harvest::countPlants(const Progress& progress) const {
  if (isWhole()) return mostPlants();
  size_t sum = 0;
  for (size_t i = 0; i < tiles_.size(); ++i) {
    progress.report(static_cast<double>(i) / static_cast<double>(tiles_.size()));
    sum += rootsOf(tiles_[i]).size();
  }
  return sum;
}

double Harvest::estimatePlants() const {
  const size_t most = mostPlants();
  if (isWhole() || most == 0) return static_cast<double>(most);
  // At even steps through the candidates, since a mask keeps the early ones.
  constexpr size_t kSamples = 20'000;
  const size_t step = (most / kSamples) | 1;
  size_t next = step / 2, kept = 0;
  for (const Tile& tile : tiles_) {
    for (; next < tile.candidates; next += step) {
      const double place = placeOf(plants_.scatter->seed, tile.place.id(next));
      if (place >= part_.from && place < part_.to)
        kept += plants_.rootsIn(tile.place, next, next + 1).size();
    }
    next -= tile.candidates;
  }
  return static_cast<double>(kept * step);
}

Mesh Harvest::geometry(size_t tile, const Plants* later, double seconds) const {
  return geometryOf(plants_, rootsOf(tiles_[tile]), later, seconds);
}

std::vector<Root> Harvest::roots(const Progress& progress) const {
  std::vector<Root> all;
  for (const Tile& tile : tiles_) {
    progress.check();
    std::ranges::copy(rootsOf(tile), std::back_inserter(all));
  }
  return all;
}

Mesh Harvest::layout() const { return geometryOf(plants_, {}, nullptr, 1); }

Mesh wholeHarvest(const Plants& plants, const Plants* later, double seconds) {
  const Harvest harvest(plants);
  Mesh whole = harvest.layout();
  for (size_t tile = 0; tile < harvest.tiles(); ++tile) {
    const Mesh part = harvest.geometry(tile, later, seconds);
    const auto base = static_cast<uint32_t>(whole.positions.size());
    for (const auto& [a, b, c] : part.triangles)
      whole.triangles.push_back({base + a, base + b, base + c});
    appendPoints(whole, part);
  }
  return whole;
}

}  // namespace spindrift
