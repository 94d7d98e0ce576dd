#include "engine/levelset/surface.h"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "engine/core/error.h"
#include "engine/levelset/level_set.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

using OceanOperation = std::shared_ptr<const Ocean>;
using VolumeOperation = std::shared_ptr<const LevelSet>;

/// Cells across a shape's least width, and at most across its greatest, at the natural voxel size.
constexpr double kCellsAcross = 64, kMostCellsAlong = 512;

Surface withoutOceans(const Surface& surface, std::vector<OceanOperation>& oceans) {
  if (const auto* ocean = std::get_if<OceanOperation>(&surface.operation)) {
    oceans.push_back(*ocean);
    return {};
  }
  Surface rest{surface.operation};
  for (const auto& operand : surface.operands) {
    rest.operands.push_back(std::make_shared<const Surface>(withoutOceans(*operand, oceans)));
  }
  return rest;
}

}  // namespace

void forEachOperation(const Surface& surface,
                      const std::function<void(const Surface::Operation&)>& visit) {
  visit(surface.operation);
  for (const auto& operand : surface.operands) forEachOperation(*operand, visit);
}

int Surface::slotCount() const {
  int slots = 0;
  forEachOperation(*this, [&](const Operation&) { ++slots; });
  return slots;
}

size_t Surface::bytes() const {
  size_t total = 0;
  std::set<const void*> counted;
  forEachOperation(*this, [&](const Operation& part) {
    total += sizeof(Surface);
    std::visit(
        [&](const auto& held) {
          if constexpr (requires { held->bytes(); }) {
            if (counted.insert(held.get()).second) total += held->bytes();
          }
        },
        part);
  });
  return total;
}

Surface oceanSurface(std::shared_ptr<const Ocean> ocean) { return {std::move(ocean)}; }

Surface unionOf(std::vector<std::shared_ptr<const Surface>> surfaces) {
  int slots = 1;
  for (const auto& surface : surfaces) {
    slots += surface->slotCount();
    if (slots > kMostSlots) {
      throw Error(fmt::format("a surface may have at most {} parts, counting each use of a node",
                              kMostSlots));
    }
  }
  return {Union{}, std::move(surfaces)};
}

std::optional<Box3d> shapeBounds(const Surface::Operation& operation) {
  if (const auto* sphere = std::get_if<Sphere>(&operation)) {
    return Box3d(sphere->center - Vec3d(sphere->radius), sphere->center + Vec3d(sphere->radius));
  }
  if (const auto* cuboid = std::get_if<Cuboid>(&operation)) return cuboid->box();
  return std::nullopt;
}

std::optional<Box3d> boundsOf(const Surface& surface) {
  if (std::holds_alternative<OceanOperation>(surface.operation)) return std::nullopt;
  if (const auto* volume = std::get_if<VolumeOperation>(&surface.operation)) {
    return (*volume)->bounds();
  }
  Box3d bounds = shapeBounds(surface.operation).value_or(Box3d());
  for (const auto& operand : surface.operands) {
    const std::optional<Box3d> part = boundsOf(*operand);
    if (!part) return std::nullopt;
    bounds.extendBy(*part);
  }
  return bounds;
}

double naturalVoxelSize(const Surface& surface) {
  double wanted = std::numeric_limits<double>::infinity(), affordable = 0;
  forEachOperation(surface, [&](const Surface::Operation& operation) {
    if (const auto* volume = std::get_if<VolumeOperation>(&operation)) {
      wanted = std::min(wanted, (*volume)->voxelSize());
      affordable = std::max(affordable, (*volume)->voxelSize() / 2);
    } else if (const std::optional<Box3d> box = shapeBounds(operation)) {
      const Vec3d size = box->size();
      wanted = std::min(wanted, std::min({size.x, size.y, size.z}) / kCellsAcross);
      affordable = std::max(affordable, size[box->majorAxis()] / kMostCellsAlong);
    }
  });
  constexpr double kForOceansAlone = 0.1;
  return std::isfinite(wanted) ? std::max(wanted, affordable) : kForOceansAlone;
}

SurfaceParts splitOceans(const Surface& surface) {
  SurfaceParts parts;
  Surface rest = withoutOceans(surface, parts.oceans);
  if (!boundsOf(rest)->isEmpty()) {
    parts.remainder = std::make_shared<const Surface>(std::move(rest));
  }
  return parts;
}

}  // namespace spindrift
