// Chop that overturns the surface.
#include <fmt/core.h>

#include <unordered_map>

#include "engine/geometry/sparse_grid.h"
#include "engine/inspect/checks.h"
#include "engine/ocean/ocean_frame.h"

namespace spindrift {
namespace {

/// A real gale overturns a few ripples, which are its whitecaps. It is a flaw where this share of
/// the water does, or one crest does over this many vertices.
constexpr double kFoldedShare = 0.005, kFoldedPatch = 150;

/// A fix aims to bring all but this share of the water under a safe fold.
constexpr double kWhitecapShare = 0.0005, kSafeFold = 0.92;

/// A crop of this radius holds enough crests to judge a fix by.
constexpr double kCellsRoundAFold = 60;

constexpr size_t kMostClustered = 8'000, kRestsKept = 48, kRestsPerSite = 6;

/// The sizes of the groups of these vertices that lie within a few cells of one another.
std::vector<size_t> patchSizes(const Specimen& specimen, std::span<const uint32_t> vertices) {
  std::unordered_map<Vec3i, size_t, VoxelHash> bins;
  for (const uint32_t i : vertices) {
    const Vec3d at = (specimen.mesh.positions[i] - specimen.mesh.positions[vertices.front()]) /
                     (2.0 * specimen.cells[i]);
    ++bins[{static_cast<int>(std::floor(at.x)), std::ilogb(specimen.cells[i]),
            static_cast<int>(std::floor(at.z))}];
  }
  std::vector<size_t> sizes;
  while (!bins.empty()) {
    size_t& size = sizes.emplace_back(0);
    for (std::vector<Vec3i> open{bins.begin()->first}; !open.empty();) {
      const auto bin = bins.extract(open.back());
      open.pop_back();
      if (bin.empty()) continue;
      size += bin.mapped();
      for (int i = 0; i < 9; ++i) open.push_back(bin.key() + Vec3i(i % 3 - 1, 0, i / 3 - 1));
    }
  }
  return sizes;
}

/// Water of an ocean, and how far it is folded.
struct Fold {
  MeshSite site;
  Vec3d rest;  ///< as in Flaw::rests
  float fold;
};

Vec3d restAt(const Specimen& specimen, int slot, const Vec2d& place, double cutoff) {
  const Vec3d own = Vec3d(place.x, 0, place.y) * specimen.probe.worldFromSlot(slot).gjInverse();
  return {own.x, own.z, cutoff / specimen.parts[slot].scale};
}

/// Most of a fold lies under the top of the water, where the mesh has no vertex, and the waves that
/// shading adds fold too. So the water is sampled by where it rests, with every wave. Worst first.
std::vector<Fold> sampleWater(const Specimen& specimen, int slot) {
  const Part& part = specimen.parts[slot];
  std::vector<Fold> folds;
  std::vector<WaterQuery> queries;
  for (const MeshSite& site : part.sites) {
    for (size_t i = 0; i < kRestsPerSite; ++i) {
      const Vec2d within(randomUnit(site.index, i, 0) - 0.5, randomUnit(site.index, i, 1) - 0.5);
      const Vec3d rest =
          restAt(specimen, slot, Vec2d(site.position.x, site.position.z) + within * site.cell, 0);
      folds.push_back({site, rest, 0});
      queries.push_back({{rest.x, rest.y}});
    }
  }
  std::vector<WaterPoint> points(queries.size());
  OceanFrame(*part.as<std::shared_ptr<const Ocean>>(), specimen.origin.time)
      .carried(queries, points);
  for (size_t i = 0; i < folds.size(); ++i) folds[i].fold = points[i].fold;
  std::ranges::stable_sort(folds, std::greater(), &Fold::fold);
  return folds;
}

/// The vertices of an ocean that are overturned, worst first.
std::vector<uint32_t> overturnedVertices(const Specimen& specimen, int slot) {
  std::vector<uint32_t> vertices;
  for (uint32_t i = 0; i < specimen.folds.size(); ++i) {
    if (specimen.folds[i] > 1 && specimen.sources[i] == slot) vertices.push_back(i);
  }
  const auto kept = static_cast<ptrdiff_t>(std::min(vertices.size(), kMostClustered));
  std::ranges::partial_sort(vertices, vertices.begin() + kept, {},
                            [&](uint32_t i) { return std::pair(-specimen.folds[i], i); });
  vertices.resize(kept);
  return vertices;
}

void checkOcean(const Specimen& specimen, int slot, Flaws& flaws) {
  std::vector<Fold> water = sampleWater(specimen, slot);
  const double share =
      shareOf(std::ranges::count_if(water, [](const Fold& f) { return f.fold > 1; }), water.size());
  const std::vector<uint32_t> vertices = overturnedVertices(specimen, slot);
  const std::vector<size_t> patches = patchSizes(specimen, vertices);
  const size_t widest = patches.empty() ? 0 : std::ranges::max(patches);
  const double weight = std::max(share / kFoldedShare, static_cast<double>(widest) / kFoldedPatch);
  if (weight < kNoteWeight) return;

  std::vector<Fold> meshed;
  const auto& restOffsets = *specimen.mesh.attributes.find<Vec2f>(kRestOffset);
  for (const uint32_t i : vertices) {
    const MeshSite site = specimen.site(i);
    const Vec2d place = Vec2d(site.position.x, site.position.z) + Vec2d(restOffsets[i]);
    meshed.push_back({site, restAt(specimen, slot, place, site.cutoff), specimen.folds[i]});
  }
  const bool widespread = share >= kFoldedShare || widest == 0;
  const auto whitecaps = static_cast<size_t>(kWhitecapShare * static_cast<double>(water.size()));
  const std::span<const Fold> worst = widespread ? std::span(water).subspan(whitecaps) : meshed;

  Flaw flaw{Symptom::Overturned, severityOf(weight), slot, weight, worst.front().fold, kSafeFold};
  flaw.places = std::max<size_t>(patches.size(), 1);
  flaw.text = widespread ? fmt::format("{:.2g}% of the water has overturned", 100 * share)
                         : fmt::format("a crest has overturned across {} vertices", widest);
  for (const Fold& fold : worst.first(std::min(worst.size(), kRestsKept)))
    flaw.rests.push_back(fold.rest);

  const std::span<const Fold> shown = meshed.empty() ? worst : meshed;
  const auto seen = std::ranges::find_if(shown, [&](const Fold& fold) {
    return fold.fold > 1 && specimen.pixelsPerMetre(fold.site.position).has_value();
  });
  const MeshSite& site = (seen == shown.end() ? shown.front() : *seen).site;
  flaws.push_back(placedAt(std::move(flaw), site, kCellsRoundAFold * site.cell));
}

}  // namespace

void checkFolds(const Specimen& specimen, Flaws& flaws) {
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    if (specimen.parts[slot].isOcean() && !specimen.parts[slot].sites.empty())
      checkOcean(specimen, slot, flaws);
  }
}

}  // namespace spindrift
