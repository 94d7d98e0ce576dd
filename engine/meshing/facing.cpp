#include "engine/meshing/facing.h"

#include "engine/core/parallel.h"
#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

/// The sum of a face's three normals must reach this far along its own, which rounding cannot undo.
constexpr float kLeastLean = 0.1F;
constexpr float kTurn = 0.1F;  // Radians, roughly, in one round.
constexpr int kMostRounds = 100;

template <class Predicate>
std::vector<Triangle> trianglesWhere(const Mesh& mesh, const Progress& progress,
                                     const Predicate& holds) {
  constexpr size_t kRun = 1 << 15;
  std::vector<std::vector<Triangle>> runs(mesh.triangles.size() / kRun + 1);
  parallelRuns(mesh.triangles.size(), kRun, [&](size_t begin, size_t end) {
    progress.check();
    std::ranges::copy_if(std::span(mesh.triangles).subspan(begin, end - begin),
                         std::back_inserter(runs[begin / kRun]), holds);
  });
  std::vector<Triangle> found;
  for (const auto& run : runs) found.insert(found.end(), run.begin(), run.end());
  return found;
}

}  // namespace

std::vector<Triangle> turnNormalsToFaces(const Mesh& mesh, std::span<Vec3f> normals,
                                         const Progress& progress) {
  const auto opposed = [&](const Triangle& t) {
    const Vec3d face = areaNormal(mesh, t);
    const double lean = face.dot(normals[t[0]] + normals[t[1]] + normals[t[2]]);
    return lean <= 0 || square(lean) < square(kLeastLean) * face.length2();
  };
  const std::vector<Triangle> faulty = trianglesWhere(mesh, progress, opposed);
  if (faulty.empty()) return {};

  std::vector<bool> mayTurn(normals.size());
  for (const Triangle& t : faulty) mayTurn[t[0]] = mayTurn[t[1]] = mayTurn[t[2]] = true;
  std::vector<Triangle> around = trianglesWhere(mesh, progress, [&](const Triangle& t) {
    return mayTurn[t[0]] || mayTurn[t[1]] || mayTurn[t[2]];
  });
  // Rosenblatt's rule: small turns toward each face in error reach a direction that suits them all,
  // if there is one.
  bool turned = true;
  for (int round = 0; turned && round < kMostRounds; ++round) {
    progress.check();
    turned = false;
    for (const Triangle& t : around) {
      if (!opposed(t)) continue;
      const Vec3f toward = Vec3f(areaNormal(mesh, t).normalized()) * kTurn;
      for (const uint32_t point : t) {
        if (mayTurn[point]) normals[point] = (normals[point] + toward).normalized();
      }
      turned = true;
    }
  }
  return around;
}

}  // namespace spindrift
