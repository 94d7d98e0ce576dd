#include "engine/strands/clips/forest.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/geometry/mesh_edits.h"

namespace spindrift {
namespace {

constexpr double kMostPoints = 3e7;

/// Velocities look this many seconds ahead.
constexpr double kAhead = 0.004;

}  // namespace

Mat4d DressedPlant::matrix() const {
  return Mat4d().setScale(scale) * rotationMatrix({0, -heading, 0}) *
         Mat4d().setTranslation(position);
}

std::vector<DualQuaternion> Forest::bonesOf(const DressedPlant& plant, size_t detail) const {
  const ClipLibrary& library = *assets[plant.asset];
  const SkinLevel& skin = skinOf(plant).levels[detail];
  std::vector<DualQuaternion> bones(skin.bones.size());
  if (level == 0) return bones;
  const double own = plant.level > 0 ? plant.level : level, toward = direction - plant.heading;
  if (detail == 0)
    return spindrift::bonesOf(library.poseAt(own, toward, time + plant.timeOffset), skin);
  const std::vector<Vec3f> offsets =
      library.offsetsAt(own, toward, time + plant.timeOffset, skin.bones);
  for (size_t i = 0; i < bones.size(); ++i) bones[i].dual.v = offsets[i] / 2;
  return bones;
}

Flutter Forest::flutterOf(const DressedPlant& plant) const {
  return Flutter::inWind(level == 0 ? 0 : speedOfLevel(plant.level > 0 ? plant.level : level),
                         time + plant.timeOffset);
}

size_t nearestPlant(const Forest& forest, const Vec3d& point) {
  if (forest.plants->empty()) throw Error("the forest has no plants");
  const auto distance = [&](const DressedPlant& plant) {
    return std::hypot(plant.position.x - point.x, plant.position.z - point.z);
  };
  return std::ranges::min_element(*forest.plants, {}, distance) - forest.plants->begin();
}

Strands standing(const Forest& forest, const DressedPlant& plant, const Progress& progress) {
  const Skin& skin = forest.skinOf(plant);
  const Mat4d matrix = Mat4d().setTranslation(-skin.origin) * plant.matrix();
  Skeleton skeleton = *forest.assets[plant.asset]->plant.rest;
  for (Vec3d& position : skeleton.positions) position *= matrix;
  for (float& radius : skeleton.radii) radius *= static_cast<float>(plant.scale);
  return bound(skeleton, std::make_shared<const Mesh>(transformed(*skin.mesh, matrix)), progress);
}

Mesh meshOf(const Forest& forest) {
  const std::vector<DressedPlant>& plants = *forest.plants;
  const auto detailOf = [&](const DressedPlant& plant) {
    return std::min<size_t>(forest.exportLevel, forest.skinOf(plant).levels.size() - 1);
  };
  std::vector<std::pair<size_t, size_t>> starts{{0, 0}};
  for (const DressedPlant& plant : plants) {
    const SkinLevel& level = forest.skinOf(plant).levels[detailOf(plant)];
    starts.emplace_back(starts.back().first + level.vertices.size(),
                        starts.back().second + level.triangles.size());
  }
  const auto [points, faces] = starts.back();
  if (static_cast<double>(points) > kMostPoints) {
    throw Error(fmt::format(
        "the forest has {:.3g} points, and one mesh takes {:.3g}: raise its export_detail",
        static_cast<double>(points), kMostPoints));
  }
  Forest later = forest;
  later.time += kAhead;
  Mesh whole{std::vector(points, Vec3d(0)), std::vector<Triangle>(faces)};
  std::vector<Vec3f> normals(points, Vec3f(0)), colors = normals, velocities = normals;
  std::vector<int32_t> ids(points);
  parallelFor(plants.size(), [&](size_t n) {
    const DressedPlant& plant = plants[n];
    const auto posed = [&](const Forest& at) {
      return transformed(deformed(at.skinOf(plant).levels[detailOf(plant)],
                                  at.bonesOf(plant, detailOf(plant)), at.flutterOf(plant)),
                         plant.matrix());
    };
    const Mesh now = posed(forest), next = posed(later);
    const auto base = static_cast<uint32_t>(starts[n].first);
    std::ranges::copy(now.positions, whole.positions.begin() + base);
    std::ranges::copy(*now.attributes.find<Vec3f>(kNormal), normals.begin() + base);
    std::ranges::copy(*now.attributes.find<Vec3f>(kColor), colors.begin() + base);
    std::fill_n(ids.begin() + base, now.positions.size(), static_cast<int32_t>(plant.id));
    for (size_t i = 0; i < now.positions.size(); ++i)
      velocities[base + i] = Vec3f((next.positions[i] - now.positions[i]) / kAhead);
    for (size_t i = 0; i < now.triangles.size(); ++i) {
      const auto& [a, b, c] = now.triangles[i];
      whole.triangles[starts[n].second + i] = {base + a, base + b, base + c};
    }
  });
  whole.attributes.set(kNormal, std::move(normals));
  whole.attributes.set(kVelocity, std::move(velocities));
  whole.attributes.set(kColor, std::move(colors));
  whole.attributes.set("plant", std::move(ids));
  return whole;
}

}  // namespace spindrift
