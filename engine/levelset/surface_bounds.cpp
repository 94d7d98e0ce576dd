// How large a surface is, how fine, and which of its parts have no end.
#include <Imath/ImathBoxAlgo.h>

#include <limits>

#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/region_survey.h"
#include "engine/levelset/surface.h"

namespace spindrift {
namespace {

using OceanOperation = std::shared_ptr<const Ocean>;

/// Cells across a shape's least width, and at most across its greatest, at the natural voxel size.
constexpr double kCellsAcross = 64, kMostCellsAlong = 512;

/// Where a surface's values can be at or below some level.
struct Spread {
  Box3d solids;  ///< round its bounded parts
  bool endless = false;
};

Spread spreadOf(const Surface& surface, double level);

/// Of an intersection, or of a difference, in which only the first operand bounds the rest.
Spread sharedSpread(const Surface& surface, double level, size_t bounding) {
  Spread all{.endless = true};
  for (size_t i = 0; i < surface.operands.size(); ++i) {
    const Spread part = spreadOf(*surface.operands[i], i < bounding ? level : 0);
    if (i < bounding && !part.endless) {
      all = {all.endless ? part.solids : overlapOf(all.solids, part.solids)};
    } else if (all.endless) {
      all.solids.extendBy(part.solids);
    }
  }
  return all;
}

Spread spreadOf(const Surface& surface, double level) {
  const Surface::Operation& operation = surface.operation;
  if (std::holds_alternative<OceanOperation>(operation)) return {.endless = true};
  if (const LevelSet* volume = levelSetIn(operation)) return {volume->boundsBelow(level)};
  if (const auto box = shapeBounds(operation)) return {grownBy(*box, std::max(level, 0.0))};
  if (std::holds_alternative<Intersection>(operation)) {
    return sharedSpread(surface, level, surface.operands.size());
  }
  if (std::holds_alternative<Difference>(operation)) return sharedSpread(surface, level, 1);
  if (const auto* transform = std::get_if<Transform>(&operation)) {
    const Mat4d& matrix = transform->worldFromOperand;
    const Spread own = spreadOf(*surface.operands[0], level / leastScale(matrix));
    return {Imath::affineTransform(own.solids, matrix), own.endless};
  }
  if (const auto* offset = std::get_if<Offset>(&operation)) {
    level += std::max(offset->distance, offset->steering.varies() ? 0 : offset->distance);
  }
  if (const auto* joined = std::get_if<Union>(&operation)) {
    // A fillet among n operands lies at most this far below the least of them.
    const auto n = static_cast<double>(std::max<size_t>(surface.operands.size(), 1));
    level += joined->smoothing / 2 * (1 - 1 / n);
  }
  // A volume yet to be resampled stays within its operand's box, but its values need not.
  const bool pending =
      std::holds_alternative<Smooth>(operation) || std::holds_alternative<Redistance>(operation);
  const auto* blend = std::get_if<Blend>(&operation);
  Spread all;
  for (size_t i = 0; i < surface.operands.size(); ++i) {
    const RegionSurvey* survey = blend && i > 0 ? blend->surveys[i - 1].get() : nullptr;
    const Spread part =
        survey ? Spread{survey->outer} : spreadOf(*surface.operands[i], pending ? 0 : level);
    all.solids.extendBy(grownBy(part.solids, pending ? std::max(level, 0.0) : 0));
    all.endless |= part.endless;
  }
  return all;
}

/// The finest cell that any part wants, and the finest that the largest can afford.
struct Fineness {
  double wanted = std::numeric_limits<double>::infinity(), affordable = 0;
};

Fineness finenessOf(const Surface& surface) {
  const Surface::Operation& operation = surface.operation;
  const auto ofVoxels = [](double size) { return Fineness{size, size / 2}; };
  if (const LevelSet* volume = levelSetIn(operation)) return ofVoxels(volume->voxelSize());
  if (const auto* smooth = std::get_if<Smooth>(&operation)) return ofVoxels(smooth->voxelSize);
  if (const auto* other = std::get_if<Redistance>(&operation)) return ofVoxels(other->voxelSize);
  if (const std::optional<Box3d> box = shapeBounds(operation)) {
    const Vec3d size = box->size();
    return {std::min({size.x, size.y, size.z}) / kCellsAcross,
            size[box->majorAxis()] / kMostCellsAlong};
  }
  Fineness all;
  for (const auto& operand : surface.operands) {
    const Fineness part = finenessOf(*operand);
    all = {std::min(all.wanted, part.wanted), std::max(all.affordable, part.affordable)};
  }
  if (const auto* transform = std::get_if<Transform>(&operation)) {
    const double scale = leastScale(transform->worldFromOperand);
    return {all.wanted * scale, all.affordable * scale};
  }
  if (const auto* offset = std::get_if<Offset>(&operation); offset && !holdsOcean(surface)) {
    const double longest = boundsOf(surface)->size().length();
    if (offset->distance > 0)
      all.affordable = std::max(all.affordable, longest / kMostCellsAlong / 2);
  }
  if (std::holds_alternative<Intersection>(operation) ||
      std::holds_alternative<Difference>(operation)) {
    // A vast cutter costs only where it meets the rest.
    if (const std::optional<Box3d> box = boundsOf(surface)) {
      all.affordable = std::min(all.affordable, box->size()[box->majorAxis()] / kMostCellsAlong);
    }
  }
  return all;
}

/// Nothing if an ocean is under any operation but a hard union.
std::optional<Surface> withoutOceans(const Surface& surface) {
  if (!holdsOcean(surface)) return surface;
  if (std::holds_alternative<OceanOperation>(surface.operation)) return Surface{};
  const auto* joined = std::get_if<Union>(&surface.operation);
  if (!joined || joined->smoothing > 0) return std::nullopt;
  Surface rest;
  for (const auto& operand : surface.operands) {
    std::optional<Surface> part = withoutOceans(*operand);
    if (!part) return std::nullopt;
    rest.operands.push_back(std::make_shared<const Surface>(std::move(*part)));
  }
  return rest;
}

}  // namespace

std::optional<Box3d> shapeBounds(const Surface::Operation& operation) {
  if (const auto* sphere = std::get_if<Sphere>(&operation)) {
    return Box3d(sphere->center - Vec3d(sphere->radius), sphere->center + Vec3d(sphere->radius));
  }
  if (const auto* cuboid = std::get_if<Cuboid>(&operation)) return cuboid->box();
  return std::nullopt;
}

std::optional<Box3d> boundsOf(const Surface& surface) {
  const Spread spread = spreadOf(surface, 0);
  return spread.endless ? std::nullopt : std::optional(spread.solids);
}

double naturalVoxelSize(const Surface& surface) {
  const auto [wanted, affordable] = finenessOf(surface);
  constexpr double kForOceansAlone = 0.1;
  return std::isfinite(wanted) ? std::max(wanted, affordable) : kForOceansAlone;
}

SurfaceParts splitOceans(const Surface& surface) {
  SurfaceParts parts{.solids = spreadOf(surface, 0).solids};
  forEachOperation(surface, [&](const Surface::Operation& operation) {
    if (const auto* ocean = std::get_if<OceanOperation>(&operation)) parts.oceans.push_back(*ocean);
  });
  std::optional<Surface> rest = withoutOceans(surface);
  parts.separable = rest.has_value();
  if (rest && !parts.solids.isEmpty()) {
    parts.remainder = std::make_shared<const Surface>(std::move(*rest));
  }
  return parts;
}

}  // namespace spindrift
