#include "engine/inspect/vertex_measures.h"

#include <map>

#include "engine/core/parallel.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/inspect/closest_points.h"
#include "engine/levelset/probe.h"

namespace spindrift {
namespace {

constexpr size_t kFaceGrain = 4096;

/// For each point, the mean of a value over the faces round it, by area. `fill` is given runs of
/// faces, in parallel.
template <class Fill>
std::vector<float> meanOverFaces(const Mesh& mesh, const Fill& fill, const Progress& progress) {
  const std::span faces(mesh.triangles);
  std::vector<float> values(faces.size()), areas(faces.size());
  const auto measure = [&](size_t begin, size_t end) {
    fill(faces.subspan(begin, end - begin), std::span(values).subspan(begin, end - begin));
    for (size_t i = begin; i < end; ++i) areas[i] = areaNormal(mesh, faces[i]).length();
  };
  parallelRuns(faces.size(), kFaceGrain, measure, progress);

  std::vector<float> means(mesh.positions.size()), weights(mesh.positions.size());
  for (size_t i = 0; i < faces.size(); ++i) {
    if (areas[i] == 0) continue;
    for (const uint32_t point : faces[i]) {
      means[point] += values[i] * areas[i];
      weights[point] += areas[i];
    }
  }
  for (size_t i = 0; i < means.size(); ++i) means[i] /= weights[i] > 0 ? weights[i] : 1;
  return means;
}

template <class T>
T middleOf(const std::vector<T>& values, const Triangle& face) {
  return (values[face[0]] + values[face[1]] + values[face[2]]) / 3;
}

/// The probe takes one cut-off for each batch, so those within 1% share one.
float quantised(float cutoff) {
  constexpr float kStepsPerOctave = 32;
  return cutoff > 0 ? std::exp2(std::round(std::log2(cutoff) * kStepsPerOctave) / kStepsPerOctave)
                    : 0;
}

}  // namespace

std::vector<Vec3f> vertexNormals(const Mesh& mesh) {
  const auto* normals = mesh.attributes.find<Vec3f>(kNormal);
  return normals ? *normals : smoothNormals(mesh);
}

std::vector<float> vertexCellSizes(const Mesh& mesh, const Progress& progress) {
  if (const auto* sizes = mesh.attributes.find<float>(kCellSize)) return *sizes;
  const auto fill = [&](std::span<const Triangle> faces, std::span<float> sides) {
    for (size_t i = 0; i < faces.size(); ++i) {
      sides[i] = std::sqrt(areaNormal(mesh, faces[i]).length());
    }
  };
  return meanOverFaces(mesh, fill, progress);
}

// Mean curvature is half the divergence of the normal, which is linear over each face.
std::vector<float> vertexCurvatures(const Mesh& mesh, const Progress& progress) {
  const std::vector<Vec3f> normals = vertexNormals(mesh);
  const auto fill = [&](std::span<const Triangle> faces, std::span<float> curvatures) {
    for (size_t i = 0; i < faces.size(); ++i) {
      const Vec3d area = areaNormal(mesh, faces[i]);
      double outflow = 0;
      for (int corner = 0; corner < 3; ++corner) {
        const Vec3d opposite =
            mesh.positions[faces[i][(corner + 2) % 3]] - mesh.positions[faces[i][(corner + 1) % 3]];
        outflow += Vec3d(normals[faces[i][corner]]).dot(area.cross(opposite));
      }
      curvatures[i] = 0.5 * outflow / area.length2();
    }
  };
  return meanOverFaces(mesh, fill, progress);
}

std::vector<float> vertexDistanceErrors(const Mesh& mesh, const SurfaceProbe& probe,
                                        const Progress& progress) {
  const auto* cutoffs = mesh.attributes.find<float>(kCutoff);
  const auto fill = [&](std::span<const Triangle> faces, std::span<float> errors) {
    std::map<float, std::vector<size_t>> byCutoff;
    for (size_t i = 0; i < faces.size(); ++i) {
      byCutoff[cutoffs ? quantised(middleOf(*cutoffs, faces[i])) : 0].push_back(i);
    }
    for (const auto& [cutoff, members] : byCutoff) {
      std::vector<Vec3d> middles;
      middles.reserve(members.size());
      for (const size_t i : members) middles.push_back(middleOf(mesh.positions, faces[i]));
      std::vector<double> values(members.size());
      probe.values(0, middles, values, cutoff);
      for (size_t i = 0; i < members.size(); ++i) errors[members[i]] = values[i];
    }
  };
  return meanOverFaces(mesh, fill, progress);
}

std::vector<float> vertexFlickers(const Mesh& mesh, std::span<const Mesh* const> later,
                                  double seconds, const Progress& progress) {
  std::vector<Vec3d> moved = mesh.positions;
  if (const auto* velocities = mesh.attributes.find<Vec3f>(kVelocity)) {
    for (size_t i = 0; i < moved.size(); ++i) moved[i] += Vec3d((*velocities)[i]) * seconds;
  }
  std::vector<float> misses = signedDistances(moved, later, progress);
  for (float& miss : misses) miss = std::abs(miss);
  return misses;
}

}  // namespace spindrift
