#include "engine/strands/skeleton.h"

#include "engine/geometry/curves.h"
#include "engine/strands/trees/skin.h"

namespace spindrift {

int32_t Skeleton::add(const Vec3d& position, int32_t parent, float radius, int32_t curve) {
  positions.push_back(position);
  parents.push_back(parent);
  radii.push_back(radius);
  curves.push_back(curve);
  return static_cast<int32_t>(size() - 1);
}

std::vector<size_t> Skeleton::plantStarts() const {
  std::vector<size_t> starts;
  for (size_t i = 0; i < size(); ++i) {
    if (parents[i] < 0) starts.push_back(i);
  }
  starts.push_back(size());
  return starts;
}

size_t Skeleton::bytes() const {
  return size() * (sizeof(Vec3d) + 3 * sizeof(float)) + leafAreas.size() * sizeof(float);
}

size_t Strands::bytes() const {
  return (offsets.empty() ? rest->bytes() + (skin ? skin->bytes() : 0) : 0) +
         (offsets.size() + velocities.size()) * sizeof(Vec3f) +
         rotations.size() * sizeof(Imath::Quatf);
}

Mesh curvesOf(const Strands& strands) {
  const Skeleton& rest = *strands.rest;
  Mesh mesh;
  std::vector<int32_t> curves, parents;
  std::vector<float> widths;
  std::vector<Vec3f> velocities;
  int32_t parentCurve = -1;
  const auto add = [&](size_t at, size_t owner) {
    mesh.positions.push_back(strands.position(at));
    velocities.push_back(strands.velocities.empty() ? Vec3f(0) : strands.velocities[at]);
    curves.push_back(rest.curves[owner]);
    parents.push_back(parentCurve);
    widths.push_back(2 * rest.radii[owner]);
  };
  for (size_t i = 0; i < rest.size(); ++i) {
    const int32_t parent = rest.parents[i];
    if (parent < 0) {
      parentCurve = -1;
    } else if (rest.curves[parent] != rest.curves[i]) {
      parentCurve = rest.curves[parent];
      add(parent, i);
    }
    add(i, i);
  }
  mesh.attributes.set(kVelocity, std::move(velocities));
  mesh.attributes.set(kCurve, std::move(curves));
  mesh.attributes.set("parent", std::move(parents));
  mesh.attributes.set(kWidth, std::move(widths));
  return mesh;
}

}  // namespace spindrift
