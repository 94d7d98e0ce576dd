// Bounded parts that the finest cells miss, or carry too coarsely. A camera never causes this,
// since the mesher refines for a small part as far as voxel_size lets it.
#include <fmt/core.h>

#include <unordered_set>

#include "engine/core/random.h"
#include "engine/inspect/checks.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

/// A part is coarse if its normals turn by 35° along this share of its edges.
constexpr double kSharpTurn = 0.82, kSharpShare = 0.3;

/// A volume has lost detail if this share of its surface has no vertex near it.
constexpr double kLostShare = 0.1;
constexpr size_t kMostWitnesses = 256;

/// Cells across a part that look round.
constexpr double kCellsAcross = 8;

/// With fewer vertices, a part has too few edges of its own to be judged by them.
constexpr size_t kLeastVertices = 16;

Vec3d sortedSides(const Box3d& box) {
  Vec3d sides = box.size();
  std::sort(&sides.x, &sides.x + 3);
  return sides;
}

/// A shape that is in the open, and yet has next to no vertices.
void checkLostShape(const Specimen& specimen, int slot, const Box3d& own, Flaws& flaws) {
  const Mat4d worldFromSlot = specimen.probe.worldFromSlot(slot);
  const Vec3d center = own.center() * worldFromSlot;
  const double cell = specimen.origin.settings.voxelSize;
  if (!specimen.covers(center, cell)) return;
  const std::vector<SlotReading> readings = specimen.probe.explain(center);
  const bool hollow = specimen.parts[slot].cuts;
  const double thickness = (hollow ? 2 : -2) * readings.front().value;
  if (readings[slot].contribution < 0.5 || thickness <= 0 || thickness > 2 * cell) return;

  Vec3d across(0, 0, 0);
  const Vec3d sides = sortedSides(own);
  const bool sheet =
      sides.z * specimen.parts[slot].scale > kCellsAcross * cell && sides.z > 3 * sides.x;
  const bool missing = specimen.parts[slot].vertices == 0;
  if (sheet) {
    const Vec3d size = own.size();
    across[size.x == sides.x ? 0 : size.y == sides.x ? 1 : 2] = 1;
    worldFromSlot.multDirMatrix(Vec3d(across), across);
    across.normalize();
  }
  const Symptom small = missing ? Symptom::LostPart : Symptom::CoarsePart;
  Flaw flaw{sheet ? (hollow ? Symptom::Gap : Symptom::Sheet) : small,
            Severity::Warning,
            slot,
            std::min(10.0, 2 * cell / thickness),
            thickness,
            (sheet ? kCellsThick : kCellsAcross) * cell};
  flaw.text =
      fmt::format("a part {} thick falls between cells of {}, and is {}missing from the mesh",
                  lengthText(thickness), lengthText(cell), missing ? "" : "all but ");
  flaw.suspects = suspectsFor(specimen, flaw, slot, across, hollow);
  flaws.push_back(placedAt(std::move(flaw), {.position = center, .cell = cell}));
}

/// Points of a volume's own surface that are in the open.
std::vector<Vec3d> witnessesOf(const Specimen& specimen, int slot) {
  const SparseGrid<float>& grid = specimen.parts[slot].volume()->volume().values;
  const Mat4d worldFromIndex = grid.worldFromIndex * specimen.probe.worldFromSlot(slot);
  const double voxel = specimen.parts[slot].volume()->voxelSize();
  std::vector<Vec3d> witnesses;
  for (const auto& [corner, leaf] : grid.leaves) {
    if (VoxelHash()(corner) % (grid.leaves.size() / kMostWitnesses + 1) != 0) continue;
    const auto shallow =
        std::ranges::find_if(leaf, [&](float value) { return value < 0 && value > -voxel; });
    if (shallow == leaf.end()) continue;
    const Vec3d p =
        Vec3d(corner + voxelInLeaf(static_cast<int>(shallow - leaf.begin()))) * worldFromIndex +
        Vec3d(0, specimen.parts[slot].lift, 0);
    const bool open = std::abs(specimen.value(0, p) - specimen.value(slot, p)) < voxel / 4;
    if (open && specimen.covers(p, 2 * specimen.origin.settings.voxelSize)) witnesses.push_back(p);
  }
  std::sort(witnesses.begin(), witnesses.end(), [](const Vec3d& a, const Vec3d& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  });
  return witnesses;
}

void checkLostDetail(const Specimen& specimen, int slot, Flaws& flaws) {
  const std::vector<Vec3d> witnesses = witnessesOf(specimen, slot);
  if (witnesses.empty()) return;
  const double cell = specimen.origin.settings.voxelSize;
  // Wherever the cells are wider than the finest, they were found to lose nothing.
  const double reach = std::max(cell, 4 * specimen.voxelOf(slot));
  const auto binOf = [&](const Vec3d& p) {
    const Vec3d at = (p - witnesses.front()) / reach;
    return Vec3i(Vec3d(std::floor(at.x), std::floor(at.y), std::floor(at.z)));
  };
  std::unordered_set<Vec3i, VoxelHash> meshed;
  for (size_t i = 0; i < specimen.sources.size(); ++i) {
    if (specimen.sources[i] == slot) meshed.insert(binOf(specimen.mesh.positions[i]));
  }
  std::vector<Vec3d> lost = witnesses;
  const bool crushed =
      specimen.parts[slot].vertices < kLeastVertices && witnesses.size() > 4 * kLeastVertices;
  std::erase_if(lost, [&](const Vec3d& p) {
    if (crushed) return false;
    for (int i = 0; i < 27; ++i) {
      if (meshed.contains(binOf(p) + Vec3i(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1))) return true;
    }
    return false;
  });
  const double share = shareOf(lost.size(), witnesses.size()), weight = share / kLostShare;
  if (weight < kNoteWeight) return;
  Flaw flaw{Symptom::LostPart, severityOf(weight), slot, weight, specimen.voxelOf(slot), cell};
  flaw.text = fmt::format("cells of {} miss {:.0f}% of a volume whose voxels are {}",
                          lengthText(cell), 100 * share, lengthText(specimen.voxelOf(slot)));
  flaws.push_back(placedAt(std::move(flaw), {.position = lost.front(), .cell = cell}));
}

/// Whether cells could be too wide for a part. A box's edges are sharp at any size.
bool mayBeCoarse(const Specimen& specimen, int slot) {
  const Part& part = specimen.parts[slot];
  const double cell = specimen.origin.settings.voxelSize;
  if (const auto* cuboid = part.as<Cuboid>())
    return sortedSides(cuboid->box()).y * part.scale < 4 * cell;
  return part.as<Sphere>() || (part.volume() && cell > 1.5 * specimen.voxelOf(slot));
}

void checkCoarseParts(const Specimen& specimen, Flaws& flaws) {
  struct Turns {
    bool counted = false;
    size_t sharp = 0, all = 0;
    uint32_t at = 0;
  };
  std::vector<Turns> turns;
  turns.reserve(specimen.parts.size());
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    turns.push_back({specimen.parts[slot].vertices > 0 && mayBeCoarse(specimen, slot)});
  }
  if (std::ranges::none_of(turns, &Turns::counted)) return;
  for (const Triangle& t : specimen.mesh.triangles) {
    Turns& part = turns[specimen.sources[t[0]]];
    if (!part.counted || specimen.sources[t[1]] != specimen.sources[t[0]]) continue;
    ++part.all;
    if (specimen.normals[t[0]].dot(specimen.normals[t[1]]) < kSharpTurn)
      ++part.sharp, part.at = t[0];
  }
  const double cell = specimen.origin.settings.voxelSize;
  for (int slot = 0; slot < std::ssize(turns); ++slot) {
    const double share = shareOf(turns[slot].sharp, turns[slot].all), weight = share / kSharpShare;
    if (weight < 1) continue;
    const Part& part = specimen.parts[slot];
    const std::optional<Box3d> shape = shapeBounds(part.surface->operation);
    Flaw flaw{Symptom::CoarsePart,
              Severity::Warning,
              slot,
              weight,
              shape ? sortedSides(*shape).y * part.scale : specimen.voxelOf(slot),
              (shape ? kCellsAcross : 1) * cell};
    flaw.text =
        fmt::format("cells of {} are too wide to follow it: {:.0f}% of its edges are creases",
                    lengthText(cell), 100 * share);
    if (shape) flaw.suspects = suspectsFor(specimen, flaw, slot, Vec3d(0), part.cuts);
    flaws.push_back(placedAt(std::move(flaw), specimen.site(turns[slot].at)));
  }
}

/// Whether a slot is read only through a volume that was resampled from it.
bool isResampled(const Specimen& specimen, int slot) {
  while ((slot = specimen.parts[slot].parent) >= 0) {
    if (specimen.voxelOf(slot) > 0) return true;
  }
  return false;
}

}  // namespace

void checkSmallParts(const Specimen& specimen, Flaws& flaws) {
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    const Part& part = specimen.parts[slot];
    if (isResampled(specimen, slot)) continue;
    if (const std::optional<Box3d> own = shapeBounds(part.surface->operation)) {
      if (part.vertices < kLeastVertices) checkLostShape(specimen, slot, *own, flaws);
    } else if (part.volume() && !part.inBlend && mayBeCoarse(specimen, slot)) {
      checkLostDetail(specimen, slot, flaws);
    }
  }
  checkCoarseParts(specimen, flaws);
}

}  // namespace spindrift
