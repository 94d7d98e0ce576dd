#include "engine/splash/character_points.h"

#include <numeric>

#include "engine/core/error.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/splash/even_spots.h"
#include "engine/vegetation/ground_paint.h"

namespace spindrift {
namespace {

/// Between the values at each spot's corners.
template <class T>
std::vector<T> blended(const Mesh& mesh, const std::vector<T>& values,
                       std::span<const MeshSpot> spots) {
  std::vector<T> result(spots.size());
  for (size_t i = 0; i < spots.size(); ++i) {
    const auto& [a, b, c] = mesh.triangles[spots[i].triangle];
    const Vec3f w(spots[i].weights);
    result[i] = values[a] + (values[b] - values[a]) * w.y + (values[c] - values[a]) * w.z;
  }
  return result;
}

std::vector<Vec3f> normalsAt(const Mesh& mesh, std::span<const MeshSpot> spots) {
  const auto* smooth = mesh.attributes.find<Vec3f>(kNormal);
  std::vector<Vec3f> normals =
      smooth ? blended(mesh, *smooth, spots) : std::vector<Vec3f>(spots.size());
  for (size_t i = 0; i < spots.size(); ++i) {
    if (!smooth) normals[i] = areaNormal(mesh, mesh.triangles[spots[i].triangle]);
    normals[i].normalize();
  }
  return normals;
}

}  // namespace

Mesh characterPoints(const std::shared_ptr<const Mesh>& rest, const Mesh& now, double spacing,
                     const Progress& progress) {
  const std::shared_ptr<const EvenSpots> even = evenSpots(rest, spacing, progress);
  const std::vector<MeshSpot>& spots = even->spots;
  const size_t count = spots.size();
  Mesh points{std::vector<Vec3d>(count)};
  std::vector<Vec3f> rests(count);
  for (size_t i = 0; i < count; ++i) {
    points.positions[i] = spots[i].on(now);
    rests[i] = spots[i].on(*rest);
  }
  const auto* velocities = now.attributes.find<Vec3f>(kVelocity);
  std::vector<int32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  Attributes& attributes = points.attributes;
  attributes.set(kNormal, normalsAt(now, spots));
  attributes.set(kVelocity,
                 velocities ? blended(now, *velocities, spots) : std::vector(count, Vec3f(0)));
  attributes.set(kRestPosition, std::move(rests));
  attributes.set(kPointId, std::move(ids));
  attributes.set(kPointArea, std::vector<float>(count, even->area / static_cast<double>(count)));
  attributes.set(kParticleRadius, std::vector<float>(count, 0.35 * spacing));
  for (size_t control = 0; control < kSplashControls.size(); ++control) {
    const std::string name = paintAttribute(static_cast<SplashControl>(control));
    if (const auto* paint = now.attributes.find<float>(name))
      attributes.set(name, blended(now, *paint, spots));
  }
  return points;
}

Mesh paintedPoints(Mesh points, std::string_view strokes, SplashControl control, double value) {
  const auto* rests = points.attributes.find<Vec3f>(kRestPosition);
  if (!rests) throw Error("its points have no rest pose: wire it to a splash.points");
  std::vector<Site> sites(rests->size());
  for (size_t i = 0; i < sites.size(); ++i) sites[i].rest = (*rests)[i];
  std::vector<float> brushed(sites.size());
  try {
    paintSites(parseStrokes(strokes, true), sites, brushed);
  } catch (const Error& error) {
    throw error.atParam("strokes");
  }
  const auto* before = points.attributes.find<float>(paintAttribute(control));
  std::vector<float> factors = before ? *before : std::vector<float>(sites.size(), 1);
  for (size_t i = 0; i < factors.size(); ++i) {
    factors[i] *= std::lerp(1.F, static_cast<float>(value), brushed[i]);
  }
  points.attributes.set(paintAttribute(control), std::move(factors));
  points.attributes.set(kBrushed, std::move(brushed));
  return points;
}

}  // namespace spindrift
