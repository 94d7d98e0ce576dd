// Chop that overturns the surface.
#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "engine/geometry/sparse_grid.h"
#include "engine/inspect/checks.h"

namespace spindrift {
namespace {

/// A real gale overturns a few ripples, which are its whitecaps. It is a flaw where this share of
/// the cells of one size do, or one crest does over this many vertices.
constexpr double kFoldedShare = 0.006, kFoldedPatch = 150;
constexpr size_t kLeastVerticesOfASize = 1500;

constexpr size_t kMostClustered = 8'000, kRestsKept = 48;
constexpr double kSafeFold = 0.9;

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

/// The greatest share of an ocean's vertices, among those in cells of one size, that are folded.
double foldedShare(const Specimen& specimen, int slot, std::span<const uint32_t> folded) {
  std::map<float, size_t> some, all;
  for (const uint32_t i : folded) ++some[specimen.cells[i]];
  const std::vector<Site>& sites = specimen.parts[slot].sites;
  for (const Site& site : sites) ++all[specimen.cells[site.index]];
  double greatest = shareOf(folded.size(), specimen.parts[slot].vertices);
  for (const auto& [cell, count] : some) {
    const size_t vertices = all[cell] * specimen.parts[slot].vertices / (sites.size() + 1);
    if (all[cell] < 16 || vertices < kLeastVerticesOfASize) continue;
    greatest = std::max(greatest, shareOf(count, vertices));
  }
  return greatest;
}

Flaw foldOf(const Specimen& specimen, int slot, std::vector<uint32_t> folded) {
  const double share = foldedShare(specimen, slot, folded);
  const size_t count = folded.size();
  const auto worst = std::span(folded).first(std::min(count, kMostClustered));
  std::ranges::partial_sort(folded, folded.begin() + std::ssize(worst), {},
                            [&](uint32_t i) { return std::pair(-specimen.folds[i], i); });
  const std::vector<size_t> patches = patchSizes(specimen, worst);
  const double weight =
      std::max(share / kFoldedShare, static_cast<double>(std::ranges::max(patches)) / kFoldedPatch);

  Flaw flaw{Symptom::Overturned,           severityOf(weight), slot, weight,
            specimen.folds[worst.front()], kSafeFold};
  flaw.places = patches.size();
  flaw.text = fmt::format("the waves overturn at {} vertices, up to {:.2g}% of the sea", count,
                          100 * share);
  const auto& restOffsets = *specimen.mesh.attributes.find<Vec2f>(kRestOffset);
  for (const uint32_t i : worst.first(std::min(count, kRestsKept))) {
    const Vec3d& p = specimen.mesh.positions[i];
    const Vec3d rest = Vec3d(p.x + restOffsets[i].x, 0, p.z + restOffsets[i].y) *
                       specimen.probe.worldFromSlot(slot).gjInverse();
    flaw.rests.emplace_back(rest.x, rest.z, specimen.cutoffs[i] / specimen.parts[slot].scale);
  }
  const auto seen = std::ranges::find_if(
      worst, [&](uint32_t i) { return specimen.pixelsPerMetre(specimen.mesh.positions[i]).has_value(); });
  const Site site = specimen.site(seen == worst.end() ? worst.front() : *seen);
  // Wide enough for a share as small as the threshold to be measured in it.
  return placedAt(std::move(flaw), site, 80 * site.cell);
}

}  // namespace

void checkFolds(const Specimen& specimen, Flaws& flaws) {
  std::map<int, std::vector<uint32_t>> folded;
  for (uint32_t i = 0; i < specimen.folds.size(); ++i) {
    if (specimen.folds[i] > 1) folded[specimen.sources[i]].push_back(i);
  }
  for (auto& [slot, vertices] : folded) {
    if (!specimen.parts[slot].isOcean()) continue;
    Flaw flaw = foldOf(specimen, slot, std::move(vertices));
    if (flaw.weight >= kNoteWeight) flaws.push_back(std::move(flaw));
  }
}

}  // namespace spindrift
