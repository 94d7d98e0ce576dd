#include "tests/meshing/scenes.h"

#include <cstring>

#include "engine/levelset/level_set.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/wind_sea.h"

namespace spindrift::test {
namespace {

template <class T>
bool sameValues(const std::vector<T>& a, const std::vector<T>& b) {
  if (a.size() != b.size()) return false;
  return a.empty() || std::memcmp(static_cast<const void*>(a.data()),
                                  static_cast<const void*>(b.data()), a.size() * sizeof(T)) == 0;
}

}  // namespace

Surface flatWater() { return oceanSurface(std::make_shared<const Ocean>()); }

Surface windSea(double windSpeed, double choppiness, double smallestWave) {
  return oceanSurface(std::make_shared<const Ocean>(
      makeSea(windSpectrum({.windSpeed = windSpeed}),
              {.seed = 1, .choppiness = choppiness, .smallestWave = smallestWave})));
}

Surface swell(double height, double period, double choppiness) {
  return oceanSurface(std::make_shared<const Ocean>(
      Ocean{.swells = {makeSwell(height, period, 25, 1000, choppiness)}}));
}

Surface surfaceOf(Volume volume) { return {std::make_shared<const LevelSet>(std::move(volume))}; }

std::shared_ptr<const Surface> shared(Surface surface) {
  return std::make_shared<const Surface>(std::move(surface));
}

Surface composed(Surface::Operation operation, const std::vector<Surface>& surfaces) {
  std::vector<std::shared_ptr<const Surface>> operands;
  operands.reserve(surfaces.size());
  for (const Surface& surface : surfaces) operands.push_back(shared(surface));
  return compose(std::move(operation), std::move(operands));
}

Surface joined(const std::vector<Surface>& surfaces) { return composed(Union{}, surfaces); }

MeshSettings smallView(const Vec3d& position, const Vec3d& lookAt) {
  return {.camera =
              Camera{.position = position, .lookAt = lookAt, .resolution = {240, 135}, .far = 500},
          .voxelSize = 0.05};
}

testing::AssertionResult isSound(const Mesh& mesh, const std::optional<Camera>& camera) {
  const Topology topology = topologyOf(mesh);
  const auto cracks = std::ranges::count_if(topology.openEdges, [&](const auto& edge) {
    if (!camera) return true;
    const Vec3d offset = mesh.positions[edge[0]] - camera->position;
    return std::hypot(offset.x, offset.z) < camera->far;
  });
  if (!mesh.triangles.empty() && cracks == 0 && topology.nonManifoldEdges == 0 &&
      topology.nonManifoldPoints == 0 && topology.flippedEdges == 0 &&
      topology.zeroAreaFaces == 0 && topology.unusedPoints == 0) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << mesh.triangles.size() << " triangles: " << cracks << " cracks, "
         << topology.nonManifoldEdges << " non-manifold edges, " << topology.nonManifoldPoints
         << " non-manifold points, " << topology.flippedEdges << " flipped edges, "
         << topology.zeroAreaFaces << " without area, " << topology.unusedPoints
         << " unused points";
}

size_t overhangs(const Mesh& mesh) {
  return std::ranges::count_if(mesh.triangles,
                               [&](const Triangle& t) { return areaNormal(mesh, t).y < 0; });
}

size_t facesAgainstNormals(const Mesh& mesh) {
  const auto& normals = *mesh.attributes.find<Vec3f>(kNormal);
  return std::ranges::count_if(mesh.triangles, [&](const Triangle& t) {
    return areaNormal(mesh, t).dot(normals[t[0]] + normals[t[1]] + normals[t[2]]) <= 0;
  });
}

bool sameBits(const Mesh& a, const Mesh& b) {
  return sameValues(a.positions, b.positions) && a.triangles == b.triangles &&
         std::ranges::equal(a.attributes, b.attributes, [](const auto& p, const auto& q) {
           return std::visit(
               [&]<class Values>(const Values& values) {
                 return sameValues(values, std::get<Values>(q.values));
               },
               p.values);
         });
}

}  // namespace spindrift::test
