#include "engine/meshing/detail.h"

#include <Imath/ImathQuat.h>
#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/meshing/dicing.h"
#include "engine/meshing/subdivision.h"

namespace spindrift {
namespace {

/// An attribute to be changed. A mesh that lacks it has `absent` at every point, and stays without.
template <class T>
class Editable {
 public:
  Editable(Mesh& mesh, std::string_view name, const T& absent) : absent_(absent) {
    for (Attribute& attribute : std::get<0>(mesh.attributes.fields())) {
      if (attribute.name == name) values_ = std::get_if<std::vector<T>>(&attribute.values);
    }
  }

  const T& operator[](size_t i) const { return values_ ? (*values_)[i] : absent_; }
  void set(size_t i, const T& value) const {
    if (values_) (*values_)[i] = value;
  }

 private:
  std::vector<T>* values_ = nullptr;
  T absent_;
};

void requireRoom(const Mesh& mesh, int subdivisions) {
  // The last round holds the mesh before it and its edges too.
  const auto needed = [&](int rounds) { return std::ldexp(1.5 * mesh.bytes(), 2 * rounds); };
  constexpr double kMostBytes = 3e11;  // Points are numbered in 32 bits.
  const double room = std::min(kMostBytes, static_cast<double>(availableMemory()));
  if (needed(subdivisions) <= room) return;
  int fitting = subdivisions;
  while (fitting > 0 && needed(fitting) > room) --fitting;
  throw Error(fmt::format("the mesh could need {} of memory, but there is room for {}; try "
                          "subdivisions={}, or mesh a crop or one tile at a time",
                          formatBytes(needed(subdivisions)), formatBytes(room), fitting))
      .atParam("subdivisions");
}

void displace(Mesh& mesh, const OceanFrame& ocean, const DetailSettings& settings,
              const Progress& progress) {
  const Editable<Vec3f> normals(mesh, kNormal, {0, 1, 0}), velocities(mesh, kVelocity, {0, 0, 0});
  const Editable<Vec2f> offsets(mesh, kRestOffset, {0, 0});
  const Editable<float> folds(mesh, kFold, 0), cutoffs(mesh, kCutoff, 0), cells(mesh, kCellSize, 0);
  const auto finer = static_cast<float>(std::ldexp(1, -settings.subdivisions));
  const auto shortest = static_cast<float>(settings.shortestEdge);
  constexpr auto kCells = static_cast<float>(kCutoffCells);

  const auto displaceRun = [&](size_t begin, size_t end) {
    std::vector<WaterQuery> had(end - begin), wanted(had.size());
    for (size_t i = begin; i < end; ++i) {
      const Vec3d& p = mesh.positions[i];
      const float cutoff = cutoffs[i] > 0 ? cutoffs[i] : static_cast<float>(settings.volumeBand);
      // A cut-off that the cells set is continuous, and is within twice kCells of them.
      const float carried = cells[i] > 0 ? std::min(cutoff, 2 * kCells * cells[i]) : cutoff;
      had[i - begin] = {Vec2d(p.x, p.z) + Vec2d(offsets[i]), cutoff};
      wanted[i - begin] = {had[i - begin].position,
                           std::min(cutoff, std::max(carried * finer, kCells * shortest))};
    }
    std::vector<WaterPoint> before(had.size()), after(had.size());
    ocean.carried(had, before);
    ocean.carried(wanted, after);
    for (size_t i = begin; i < end; ++i) {
      const WaterPoint &a = before[i - begin], &b = after[i - begin];
      const float share = cutoffs[i] > 0 ? 1 : std::clamp(2 * normals[i].y, 0.F, 1.F);
      if (had[i - begin].cutoff == 0) continue;
      const Vec2f shift = (b.shift - a.shift) * share;
      mesh.positions[i] += Vec3d(shift.x, (b.height - a.height) * share, shift.y);
      const Vec3f leaning = a.normal + (b.normal - a.normal) * share;
      normals.set(i, Imath::Quatf().setRotation(a.normal, leaning).rotateVector(normals[i]));
      velocities.set(i, velocities[i] + (b.velocity - a.velocity) * share);
      folds.set(i, folds[i] + (b.fold - a.fold) * share);
      offsets.set(i, offsets[i] - shift);
      if (cutoffs[i] > 0) cutoffs.set(i, wanted[i - begin].cutoff);
      cells.set(i, std::min(cells[i], std::max(cells[i] * finer, shortest / 2)));
    }
  };
  parallelRuns(mesh.positions.size(), 1024, displaceRun, progress);
}

}  // namespace

Mesh withDetail(const Mesh& mesh, const OceanFrame& ocean, const DetailSettings& settings,
                const Progress& progress) {
  requireRoom(mesh, settings.subdivisions);
  Mesh dense = settings.subdivisions == 0 ? mesh : Mesh();
  for (int round = 0; round < settings.subdivisions; ++round) {
    const Mesh& coarse = round == 0 ? mesh : dense;
    const std::vector<float>* cutoffs = coarse.attributes.find<float>(kCutoff);
    const auto splits = [&](uint32_t a, uint32_t b) {
      return (settings.volumeBand > 0 || (cutoffs && (*cutoffs)[a] + (*cutoffs)[b] > 0)) &&
             (coarse.positions[a] - coarse.positions[b]).length2() > square(settings.shortestEdge);
    };
    const double share = std::ldexp(0.5, 2 * (round + 1 - settings.subdivisions));
    dense = subdivided(coarse, splits, progress.part(share / 4, share));
  }
  displace(dense, ocean, settings, progress.part(0.5, 1));
  return dense;
}

}  // namespace spindrift
