#include "engine/meshing/dicing.h"

namespace spindrift {
namespace {

/// Outside the view, cells are this many times wider than a normal lens would have them.
constexpr double kCoarserOutside = 4;
constexpr double kNormalFov = 60;
/// They get there over this angle in radians.
constexpr double kMarginAngle = 0.2;

/// Waves lower than this part of a cell (a quarter of a pixel at the default) count as flat, and
/// cells there grow by up to the second factor.
constexpr double kFlat = 1.0 / 32, kCoarserWhereFlat = 4;

/// The least of `direction · p` for p in a box.
double leastAlong(const Vec3d& direction, const Vec3d& low, const Vec3d& high) {
  return std::min(direction.x * low.x, direction.x * high.x) +
         std::min(direction.y * low.y, direction.y * high.y) +
         std::min(direction.z * low.z, direction.z * high.z);
}

}  // namespace

Dicing::Dicing(const MeshSettings& settings, double relief)
    : voxelSize_(settings.voxelSize), bandThreshold_(settings.bandThreshold), relief_(relief) {
  const Camera& camera = *settings.camera;
  const auto [right, up, forward] = camera.axes();
  const double focal = camera.focalPixels();
  const Vec2d slope = Vec2d(camera.resolution) / (2 * focal);
  eye_ = camera.position;
  forward_ = forward;
  outward_ = {(right - forward * slope.x).normalized(), (-right - forward * slope.x).normalized(),
              (up - forward * slope.y).normalized(), (-up - forward * slope.y).normalized(),
              -forward};
  cornerCosine_ = 1 / std::sqrt(1 + slope.length2());
  anglePerCell_ = settings.cellPixels / focal;

  Camera normal = camera;
  normal.fov = std::max(camera.fov, kNormalFov);
  angleOutside_ = kCoarserOutside * settings.cellPixels / normal.focalPixels();
}

double Dicing::cellIn(const Box3d& box) const {
  const Vec3d low = box.min - eye_, high = box.max - eye_;
  const auto gap = [&](int axis) { return std::max(std::max(low[axis], -high[axis]), 0.0); };
  const double distance = std::sqrt(square(gap(0)) + square(gap(1)) + square(gap(2)));
  const double depth = std::max(leastAlong(forward_, low, high), distance * cornerCosine_);
  double outside = 0;
  for (const Vec3d& normal : outward_) outside = std::max(outside, leastAlong(normal, low, high));
  return std::min(angleOutside_ * distance,
                  anglePerCell_ * depth + angleOutside_ / kMarginAngle * outside);
}

double Dicing::seaCellIn(const Box3d& box) const {
  const double cell = cellIn({{box.min.x, -relief_, box.min.z}, {box.max.x, relief_, box.max.z}});
  const double flat = kFlat * cell;
  if (flat <= relief_) return cell;
  return cell * (flat >= kCoarserWhereFlat * relief_ ? kCoarserWhereFlat : flat / relief_);
}

float Dicing::cutoffAt(const Vec2d& position) const {
  const double cell = seaCellIn(Box3d(Vec3d(position.x, 0, position.y)));
  return static_cast<float>(std::max(kCutoffCells * std::max(cell, voxelSize_), bandThreshold_));
}

}  // namespace spindrift
