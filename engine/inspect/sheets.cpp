// Sheets of water, and gaps in it, so thin that the cells tear them.
#include <fmt/core.h>

#include "engine/inspect/checks.h"

namespace spindrift {
namespace {

/// Cells fall on both sides of a sheet this many of them thick, if it leans across the lattice.
constexpr double kThinCells = 1.5;

/// Every sharp lip is thin along its edge, so a part is flawed only where this share of it is. In a
/// volume, a splash that large in square voxels is flawed too.
constexpr double kThinShare = 0.2, kThinVoxels = 400;

/// How far the other side lies from a site along `way`, which is less than `limit`.
double thicknessAt(const Specimen& specimen, const MeshSite& site, const Vec3d& way, double limit,
                   bool hollow) {
  double near = 0, far = limit;
  for (int step = 0; step < 7; ++step) {
    const double middle = (near + far) / 2;
    const bool wet = specimen.value(0, site.position + way * middle, site.cutoff) < 0;
    (wet == hollow ? far : near) = middle;
  }
  return far;
}

/// The last slot, and so a leaf, with the greatest share in the result at a point.
int leafAt(const Specimen& specimen, const Vec3d& p, float cutoff) {
  SlotReading best;
  for (const SlotReading& reading : specimen.probe.explain(p, cutoff)) {
    if (reading.contribution > 0.5 && specimen.parts[reading.slot].vertices > 0) best = reading;
  }
  return best.slot;
}

void checkSide(const Specimen& specimen, int slot, bool hollow, Flaws& flaws) {
  const Part& part = specimen.parts[slot];
  const double grain = specimen.grainOf(slot);
  // The mesher refines for what is thin in itself, but not for what is thin between two parts.
  const auto limitAt = [&](const MeshSite& site) {
    return std::max(kThinCells * grain, site.cell);
  };
  const auto wayFrom = [&](const MeshSite& site) { return hollow ? site.normal : -site.normal; };
  std::vector<MeshSite> thin;
  double area = 0;
  for (const MeshSite& site : part.sites) {
    const bool wet =
        specimen.value(0, site.position + wayFrom(site) * limitAt(site), site.cutoff) < 0;
    if (wet != hollow) continue;
    thin.push_back(site);
    area += square(site.cell / grain) * shareOf(part.vertices, part.sites.size());
  }
  const double share = shareOf(thin.size(), part.sites.size());
  const double splash = part.volume() && !hollow ? std::min(area / kThinVoxels, share / 0.05) : 0;
  const double weight = std::max(share / kThinShare, splash);
  if (weight < kNoteWeight || thin.size() < 4) return;

  std::vector<std::pair<double, const MeshSite*>> measured;
  for (size_t i = 0; i < thin.size(); i += thin.size() / 16 + 1) {
    measured.emplace_back(
        thicknessAt(specimen, thin[i], wayFrom(thin[i]), limitAt(thin[i]), hollow), &thin[i]);
  }
  std::ranges::sort(measured);
  const auto [thickness, site] = measured[measured.size() / 2];
  Flaw flaw{hollow ? Symptom::Gap : Symptom::Sheet,   severityOf(weight), slot, weight, thickness,
            kCellsThick / kThinCells * limitAt(*site)};
  flaw.voxelsLimit = specimen.voxelOf(slot) > site->cell;
  flaw.text =
      fmt::format("{} {} thick is carried by {} of {}, which tear it", hollow ? "a gap" : "a sheet",
                  lengthText(thickness), flaw.voxelsLimit ? "voxels" : "cells",
                  lengthText(std::max(grain, site->cell)));
  // Of a sheet's two faces, one that a cutter made is the likelier mistake.
  const int other = leafAt(specimen, site->position + wayFrom(*site) * thickness, site->cutoff);
  if (other != slot && specimen.parts[other].cuts && !part.cuts) flaw.slot = other;
  flaw.suspects = suspectsFor(specimen, flaw, flaw.slot, site->normal, hollow);
  // Where the other face is not its own, it has all the way to go alone.
  for (Suspect& suspect : flaw.suspects) {
    if (!specimen.isUnder(slot, suspect.slot) || !specimen.isUnder(other, suspect.slot)) {
      suspect.growth *= 2;
    }
  }
  flaws.push_back(placedAt(std::move(flaw), *site, 12 * grain));
}

}  // namespace

void checkSheets(const Specimen& specimen, Flaws& flaws) {
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    if (specimen.parts[slot].isOcean()) continue;
    checkSide(specimen, slot, false, flaws);
    checkSide(specimen, slot, true, flaws);
  }
}

}  // namespace spindrift
