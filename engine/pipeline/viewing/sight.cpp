#include "engine/pipeline/viewing/sight.h"

#include <numeric>

#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

constexpr size_t kMostFaces = 100'000;

}  // namespace

Spread::Spread(std::span<const StageMesh> meshes, const PerPoint<float>& values,
               const Camera& camera) {
  const Camera::Axes axes = camera.axes();
  const Vec2d edge = Vec2d(camera.resolution) / (2 * camera.focalPixels());
  std::vector<Sample> unseen;
  for (size_t m = 0; m < meshes.size(); ++m) {
    const Mesh& mesh = *meshes[m].mesh;
    // Odd, so that it does not keep to one half of every quad.
    const size_t stride = mesh.triangles.size() / kMostFaces | 1;
    for (size_t i = 0; i < mesh.triangles.size() && !values[m].empty(); i += stride) {
      const uint32_t point = mesh.triangles[i][i % 3];
      const float value = values[m][point];
      const Vec3d offset = mesh.positions[point] - camera.position;
      const double depth = offset.dot(axes.forward);
      const double area =
          std::abs(areaNormal(mesh, mesh.triangles[i]).dot(offset)) / (depth * depth * depth);
      const bool seen = std::abs(offset.dot(axes.right)) < edge.x * depth &&
                        std::abs(offset.dot(axes.up)) < edge.y * depth && area > 0;
      if (!std::isfinite(value)) continue;
      seen ? samples_.push_back({value, static_cast<float>(std::min(area, 1.0) * stride)})
           : unseen.push_back({value, 1});
    }
  }
  if (samples_.empty()) samples_ = std::move(unseen);
  std::ranges::sort(samples_);
}

double Spread::quantile(double share) const {
  const auto add = [](double sum, const Sample& sample) { return sum + sample.weight; };
  double left = share * std::accumulate(samples_.begin(), samples_.end(), 0.0, add);
  for (const Sample& sample : samples_) {
    left -= sample.weight;
    if (left <= 0) return sample.value;
  }
  return samples_.empty() ? 0 : samples_.back().value;
}

Spread Spread::sizes(double negligible) const {
  Spread kept;
  for (const auto& [value, weight] : samples_) {
    if (std::abs(value) > negligible) kept.samples_.push_back({std::abs(value), weight});
  }
  std::ranges::sort(kept.samples_);
  return kept;
}

}  // namespace spindrift
