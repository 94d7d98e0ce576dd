#include "engine/geometry/mesh_points.h"

#include "engine/core/error.h"

namespace spindrift {
namespace {

template <class T>
std::vector<T> chosen(const std::vector<T>& values, std::span<const uint32_t> points) {
  std::vector<T> found;
  found.reserve(points.size());
  for (const uint32_t point : points) found.push_back(values[point]);
  return found;
}

}  // namespace

Mesh chosenPoints(const Mesh& mesh, std::span<const uint32_t> points) {
  Mesh part{chosen(mesh.positions, points)};
  for (const Attribute& attribute : mesh.attributes) {
    std::visit(
        [&](const auto& values) { part.attributes.set(attribute.name, chosen(values, points)); },
        attribute.values);
  }
  return part;
}

void appendPoints(Mesh& mesh, const Mesh& more) {
  if (mesh.positions.empty()) {
    mesh.positions = more.positions;
    mesh.attributes = more.attributes;
    return;
  }
  if (more.positions.empty()) return;
  mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
  for (Attribute& attribute : std::get<0>(mesh.attributes.fields())) {
    std::visit(
        [&]<class T>(std::vector<T>& values) {
          const std::vector<T>* others = more.attributes.find<T>(attribute.name);
          ensure(others != nullptr, "joined meshes have the same attributes");
          values.insert(values.end(), others->begin(), others->end());
        },
        attribute.values);
  }
}

}  // namespace spindrift
