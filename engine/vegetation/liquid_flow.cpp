#include "engine/vegetation/liquid_flow.h"

namespace spindrift {
namespace {

/// A region gives way to the ocean over this many cells inside its sides.
constexpr double kFadeCells = 4;

}  // namespace

Flow liquidFlow(std::shared_ptr<const Liquid> liquid) {
  return {[liquid = std::move(liquid)](std::span<const Flow::Stem> stems,
                                       std::span<Flow::Along> flows) {
    std::vector<Vec3d> points;
    points.reserve(3 * stems.size());
    for (const auto& [root, tip] : stems)
      points.insert(points.end(), {root, (root + tip) / 2, tip});
    std::vector<Vec3f> velocities(points.size());
    liquid->velocitiesAt(points, velocities);
    const Box3d& box = liquid->box;
    const double fade = liquid->bandThreshold > 0 ? kFadeCells * liquid->voxelSize : 1e-9;
    for (size_t i = 0; i < points.size(); ++i) {
      const Vec3d low = points[i] - box.min, high = box.max - points[i];
      const double inward = std::min({low.x, low.z, high.x, high.z, low.y + fade});
      Vec3f& flow = flows[i / 3][i % 3];
      flow += (velocities[i] - flow) * static_cast<float>(smoothstep(0.0, fade, inward));
    }
  }};
}

}  // namespace spindrift
