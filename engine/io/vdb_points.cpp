// OpenVDB's point grids, whose leaves hold each point's place in its voxel and its attributes.
#include <openvdb/points/PointDataGrid.h>

#include "engine/core/error.h"
#include "engine/geometry/mesh_points.h"
#include "engine/io/particle_formats.h"
#include "engine/io/vdb_grids.h"

namespace spindrift {
namespace {

using openvdb::points::AttributeHandle;
using Grid = openvdb::points::PointDataGrid;

/// Adds the attribute if its values are of this type.
template <class T>
void addIfOfType(const Grid& grid, const std::string& name, Mesh& points) {
  if (!grid.tree().cbeginLeaf()->constAttributeArray(name).hasValueType<T>()) return;
  std::vector<double> values;
  for (auto leaf = grid.tree().cbeginLeaf(); leaf; ++leaf) {
    const AttributeHandle<T> handle(leaf->constAttributeArray(name));
    for (auto point = leaf->beginIndexAll(); point; ++point) {
      const T value = handle.get(*point);
      if constexpr (std::is_arithmetic_v<T>) {
        values.push_back(static_cast<double>(value));
      } else {
        for (int axis = 0; axis < 3; ++axis) values.push_back(value[axis]);
      }
    }
  }
  addColumns(points, name, std::is_arithmetic_v<T> ? 1 : 3, values, std::is_integral_v<T>);
}

Mesh pointsOf(const Grid& grid) {
  Mesh points;
  for (auto leaf = grid.tree().cbeginLeaf(); leaf; ++leaf) {
    leaf->validateOffsets();
    const AttributeHandle<openvdb::Vec3f> places(leaf->constAttributeArray("P"));
    for (auto point = leaf->beginIndexAll(); point; ++point) {
      const openvdb::Vec3d p = grid.transform().indexToWorld(point.getCoord().asVec3d() +
                                                             openvdb::Vec3d(places.get(*point)));
      points.positions.emplace_back(p.x(), p.y(), p.z());
    }
  }
  if (points.positions.empty()) return points;
  for (const auto& [name, index] : grid.tree().cbeginLeaf()->attributeSet().descriptor().map()) {
    if (name == "P") continue;
    addIfOfType<float>(grid, name, points);
    addIfOfType<double>(grid, name, points);
    addIfOfType<int32_t>(grid, name, points);
    addIfOfType<int64_t>(grid, name, points);
    addIfOfType<openvdb::Vec3f>(grid, name, points);
    addIfOfType<openvdb::Vec3d>(grid, name, points);
  }
  return points;
}

void keepShared(Mesh& points, const Mesh& others) {
  std::erase_if(std::get<0>(points.attributes.fields()), [&](const Attribute& own) {
    return std::ranges::none_of(others.attributes, [&](const Attribute& other) {
      return other.name == own.name && other.values.index() == own.values.index();
    });
  });
}

}  // namespace

Mesh readVdbPoints(const std::filesystem::path& path, const Progress& progress) {
  Mesh all;
  useVdbGrids(path, progress, [&](const openvdb::GridPtrVec& grids) {
    bool found = false;
    for (const auto& grid : grids) {
      if (!grid->isType<Grid>()) continue;
      found = true;
      const Mesh own = pointsOf(static_cast<const Grid&>(*grid));
      if (!own.positions.empty()) keepShared(all, own);
      appendPoints(all, own);
    }
    if (!found) throw Error("it has no grid of points; a file.volume reads its other grids");
  });
  return all;
}

}  // namespace spindrift
