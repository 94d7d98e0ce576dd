#include "engine/splash/character_points.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/vegetation/ground_paint.h"

namespace spindrift {
namespace {

constexpr double kMostPoints = 4e6;
constexpr size_t kGrain = 4096;

template <class T>
std::vector<T> blended(const Ground& character, const std::vector<T>& values,
                       std::span<const Site> sites) {
  std::vector<T> result(sites.size());
  for (size_t i = 0; i < sites.size(); ++i) result[i] = character.blend(values, sites[i].spot);
  return result;
}

std::vector<Vec3f> normalsAt(const Ground& character, std::span<const Site> sites) {
  const Mesh& mesh = *character.now();
  const auto* smooth = mesh.attributes.find<Vec3f>(kNormal);
  std::vector<Vec3f> normals(sites.size());
  for (size_t i = 0; i < sites.size(); ++i) {
    const Spot& spot = sites[i].spot;
    const Vec3d normal = smooth ? Vec3d(character.blend(*smooth, spot))
                                : areaNormal(mesh, mesh.triangles[spot.triangle]);
    normals[i] = normal.normalized();
  }
  return normals;
}

}  // namespace

Mesh characterPoints(const Ground& character, double spacing, const Progress& progress) {
  const double wanted = std::ceil(character.area() / square(spacing));
  if (!(wanted <= kMostPoints)) {
    throw Error(fmt::format("the character's {:.3g} m² would have {:.3g} points; spacing={:.2g} or "
                            "more would do",
                            character.area(), wanted,
                            1.1 * std::sqrt(character.area() / kMostPoints)))
        .atParam("spacing");
  }
  // Equal steps along a curve that fills the mesh.
  std::vector<Site> sites(static_cast<size_t>(wanted));
  Mesh points{std::vector<Vec3d>(sites.size())};
  std::vector<Vec3f> rests(sites.size());
  const auto place = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      sites[i] = character.siteAt((static_cast<double>(i) + 0.5) / wanted);
      points.positions[i] = sites[i].now;
      rests[i] = sites[i].rest;
    }
  };
  parallelRuns(sites.size(), kGrain, place, progress);

  const Attributes& own = character.now()->attributes;
  const auto* velocities = own.find<Vec3f>(kVelocity);
  std::vector<int32_t> ids(sites.size());
  std::iota(ids.begin(), ids.end(), 0);
  Attributes& attributes = points.attributes;
  attributes.set(kNormal, normalsAt(character, sites));
  attributes.set(kVelocity, velocities ? blended(character, *velocities, sites)
                                       : std::vector(sites.size(), Vec3f(0)));
  attributes.set(kRestPosition, std::move(rests));
  attributes.set(kPointId, std::move(ids));
  attributes.set(kPointArea, std::vector<float>(sites.size(), character.area() / wanted));
  attributes.set(kParticleRadius, std::vector<float>(sites.size(), 0.35 * spacing));
  for (size_t control = 0; control < kSplashControls.size(); ++control) {
    const std::string name = paintAttribute(static_cast<SplashControl>(control));
    if (const auto* paint = own.find<float>(name)) {
      attributes.set(name, blended(character, *paint, sites));
    }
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
