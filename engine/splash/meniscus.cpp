#include "engine/splash/meniscus.h"

#include <numeric>

#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/splash/water_feet.h"

namespace spindrift {
namespace {

using Feet = std::vector<std::optional<WaterFoot>>;

/// Under the water the flare goes on for this part of its height, and is then tucked back in.
constexpr double kHem = 0.5;
/// Neighbours share their directions this many times, or they would cross in every hollow.
constexpr int kSharings = 6;
/// A normal that leans this far from the water's, as a sine, spreads by the whole width.
constexpr double kFullLean = 0.5;

/// Forgets the feet of the pieces that do not pass through the water.
void keepTouching(const Mesh& mesh, Feet& feet) {
  std::vector<uint32_t> parents(feet.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    for (const uint32_t other : {b, c}) parents[rootOf(other)] = rootOf(a);
  }
  std::vector<uint8_t> sides(feet.size());
  for (uint32_t i = 0; i < feet.size(); ++i) {
    if (const auto& foot = feet[i]) sides[rootOf(i)] |= foot->height > 0 ? 1 : 2;
  }
  for (uint32_t i = 0; i < feet.size(); ++i) {
    if (sides[rootOf(i)] != 3) feet[i].reset();
  }
}

/// Along the water, toward each point's normal. They are no longer than 1.
std::vector<Vec3d> spreadsOf(const Mesh& mesh, std::span<const Vec3f> normals, const Feet& feet) {
  std::vector<Vec3d> ways(normals.begin(), normals.end());
  std::vector<Triangle> near;
  std::ranges::copy_if(mesh.triangles, std::back_inserter(near),
                       [&](const Triangle& t) { return feet[t[0]] || feet[t[1]] || feet[t[2]]; });
  for (int pass = 0; pass < kSharings; ++pass) {
    std::vector<Vec3d> sums = ways;
    std::vector<double> counts(ways.size(), 1);
    for (const Triangle& t : near) {
      for (const uint32_t i : t) sums[i] += ways[t[0]] + ways[t[1]] + ways[t[2]], counts[i] += 3;
    }
    for (size_t i = 0; i < ways.size(); ++i) ways[i] = sums[i] / counts[i];
  }
  for (size_t i = 0; i < ways.size(); ++i) {
    const auto& foot = feet[i];
    if (!foot) continue;
    ways[i] -= foot->normal * foot->normal.dot(ways[i]);
    ways[i] /= std::max(ways[i].length(), kFullLean);
  }
  return ways;
}

/// For a height from -1 to 1: how far it spreads, which is 1 at the water.
double spreadAt(double s) { return square(1 - s) * smoothstep(-1.0, -kHem / 2, s); }

/// And its new height, which is level at the water, and unchanged in value and slope at the ends.
double heightAt(double s) { return s * s * s * (3 - 2 * std::abs(s)); }

}  // namespace

Mesh withMeniscus(Mesh splash, const Surface& water, double time, const Meniscus& meniscus,
                  const Progress& progress) {
  if (meniscus.height <= 0 || splash.triangles.empty()) return splash;
  const WaterFeet surface(water, time, meniscus.height, progress);
  Feet feet = surface.of(splash.positions);
  keepTouching(splash, feet);
  const auto* given = splash.attributes.find<Vec3f>(kNormal);
  std::vector<Vec3f> normals = given ? *given : smoothNormals(splash);
  const std::vector<Vec3d> spreads = spreadsOf(splash, normals, feet);

  // The water has another height where each point lands.
  std::vector<uint32_t> moved;
  std::vector<Vec3d> landings;
  std::vector<WaterFoot> starts;
  for (uint32_t i = 0; i < feet.size(); ++i) {
    const auto& foot = feet[i];
    if (!foot) continue;
    moved.push_back(i);
    starts.push_back(*foot);
    landings.push_back(foot->position +
                       spreads[i] * (meniscus.width * spreadAt(foot->height / meniscus.height)));
  }
  const Feet landed = surface.of(landings);
  for (size_t n = 0; n < moved.size(); ++n) {
    const WaterFoot foot = landed[n].value_or(WaterFoot{landings[n], starts[n].normal});
    splash.positions[moved[n]] =
        foot.position +
        foot.normal * (meniscus.height * heightAt(starts[n].height / meniscus.height));
    starts[n].normal = foot.normal;
  }

  const std::vector<Vec3f> bent = smoothNormals(splash);
  for (size_t n = 0; n < moved.size(); ++n) {
    const double s = std::abs(starts[n].height) / meniscus.height;
    const uint32_t i = moved[n];
    const Vec3d own = Vec3d(bent[i]) + Vec3d(normals[i] - bent[i]) * smoothstep(0.7, 1.0, s);
    const Vec3d normal = starts[n].normal + (own - starts[n].normal) * smoothstep(0.2, 0.55, s);
    normals[i] = normal.length2() > 1e-12 ? normal.normalized() : starts[n].normal;
  }
  splash.attributes.set(kNormal, std::move(normals));
  if (const auto* white = splash.attributes.find<float>(kAeration)) {
    std::vector<float> aerations = *white;
    for (size_t n = 0; n < moved.size(); ++n) {
      aerations[moved[n]] *=
          static_cast<float>(smoothstep(0.1, 1.0, starts[n].height / meniscus.height));
    }
    splash.attributes.set(kAeration, std::move(aerations));
  }
  return splash;
}

}  // namespace spindrift
