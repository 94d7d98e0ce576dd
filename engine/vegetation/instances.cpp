#include "engine/vegetation/instances.h"

#include <Imath/ImathMatrixAlgo.h>

#include "engine/vegetation/nursery.h"
#include "engine/vegetation/plant_geometry.h"

namespace spindrift {
namespace {

/// The markers go through the shader that places every vertex, so no part of it is repeated here.
/// The variant's lies that many units along X. The last two only tell whether the plant is bent.
enum Marker : size_t { kRoot, kX, kZ, kVariant, kTop, kWaist, kShoulder, kMarkers };

std::array<Vec3f, kMarkers> markersOf(const Element& element, int variant) {
  const float h = element.height;
  return {{{0, 0, 0},
           {h, 0, 0},
           {0, 0, h},
           {h * static_cast<float>(variant), 0, 0},
           {0, h, 0},
           {0, h / 2, h / 2},
           {h / 2, h, 0}}};
}

}  // namespace

Plants withMarkers(Plants plants) {
  const Element& real = *plants.anatomy.element;
  Element element{real.variants, {}, {Element::Level()}, real.height, real.colored};
  for (int variant = 0; variant < real.variants; ++variant) {
    for (const Vec3f& place : markersOf(real, variant)) {
      element.vertices.push_back({place, 0, {0, 1, 0}, 0, Vec3f(1)});
    }
  }
  plants.anatomy.element = std::make_shared<const Element>(std::move(element));
  return plants;
}

void addInstances(Instances& instances, const Mesh& markers, const Element& element) {
  const std::array<Vec3f, kMarkers> rest = markersOf(element, 0);
  const double height = element.height;
  for (size_t first = 0; first < markers.positions.size(); first += kMarkers) {
    const Vec3d* at = &markers.positions[first];
    const Vec3f* velocity = &(*markers.attributes.find<Vec3f>(kVelocity))[first];
    const Vec3d x = at[kX] - at[kRoot], y = at[kTop] - at[kRoot], z = at[kZ] - at[kRoot];
    const Vec3d scale = Vec3d(x.length(), y.length(), z.length()) / height;
    const bool hasSize = scale.x * scale.y > 0;
    const Vec3d up = hasSize ? y.normalized() : Vec3d(0, 1, 0);
    const Vec3d face = hasSize ? x.cross(up).normalized() : Vec3d(0, 0, 1), side = up.cross(face);
    const Mat4d turn(side.x, side.y, side.z, 0, up.x, up.y, up.z, 0, face.x, face.y, face.z, 0, 0,
                     0, 0, 1);
    Vec3d spin(0);
    for (const Marker marker : {kX, kTop, kZ}) {
      const Vec3d arm = at[marker] - at[kRoot];
      if (hasSize)
        spin += arm.cross(Vec3d(velocity[marker] - velocity[kRoot])) / (2 * arm.length2());
    }
    for (const Marker marker : {kX, kZ, kWaist, kShoulder}) {
      const Vec3d rigid = at[kRoot] + Vec3d(rest[marker]) * scale * turn;
      const double size = height * std::max(scale.x, scale.y);
      if (hasSize) instances.bend = std::max(instances.bend, (at[marker] - rigid).length() / size);
    }
    const double variant = hasSize ? (at[kVariant] - at[kRoot]).length() / x.length() : 0;
    instances.ids.push_back((*markers.attributes.find<int32_t>(kPlant))[first]);
    instances.variants.push_back(
        std::min(static_cast<int>(std::lround(variant)), element.variants - 1));
    instances.positions.push_back(at[kRoot]);
    instances.orientations.emplace_back(extractQuat(turn).normalized());
    instances.scales.emplace_back(scale);
    instances.colors.push_back((*markers.attributes.find<Vec3f>(kColor))[first + kWaist]);
    instances.velocities.push_back(velocity[kRoot]);
    instances.spins.emplace_back(spin * degrees(1));
  }
}

bool hasRoundStrands(const Plants& plants) {
  if (plants.anatomy.element || plants.scatter->candidates() < 1) return false;
  const Nursery nursery;
  Bed bed(plants, plants.scatter->placed(std::array<uint32_t, 1>{0}));
  Bed::grow(std::array{&bed}, plants, nursery.scripts);
  return std::ranges::all_of(bed.readCoat(), [](const CoatPoint& p) { return p.width <= 0; });
}

}  // namespace spindrift
