#include "engine/render/gpu_mesh.h"

#include <cstddef>

#include "engine/core/parallel.h"
#include "engine/geometry/particle_attributes.h"

namespace spindrift {
namespace {

constexpr size_t kChunkTriangles = 256, kChunksPerDraw = 16;
constexpr size_t kVertexGrain = 16384;

constexpr Vec3f kClay(0.50F, 0.42F, 0.33F);

/// A double as the sum of two floats. Subtracting the eye from each part in turn keeps the
/// precision near the camera, wherever that is, with no origin to choose and no seam between
/// chunks.
struct SplitPosition {
  Vec3f high, low;
};

SplitPosition split(const Vec3d& position) {
  constexpr double kStep = 64;  // Whole steps are exact as floats, and so are their differences.
  const Vec3d high = Vec3d(std::round(position.x / kStep), std::round(position.y / kStep),
                           std::round(position.z / kStep)) *
                     kStep;
  return {high, position - high};
}

struct Vertex {
  SplitPosition position;
  Vec3f normal;  ///< zero if the mesh has none, and then its faces are flat
  Vec3f waves;   ///< the rest offset, and the cut-off; or a solid's colour; or a coat's value
};

/// Shaders cannot be trusted with a NaN, so they are given a number that they know for one.
Vec3f markedIfNotFinite(const Vec3f& value) {
  return std::isfinite(value.x + value.y + value.z) ? value : Vec3f(1e30F);
}

std::vector<Vertex> verticesOf(const Mesh& mesh, Material material, std::span<const Vec3f> values,
                               const Progress& progress) {
  const auto* normals = mesh.attributes.find<Vec3f>(kNormal);
  const auto* offsets = mesh.attributes.find<Vec2f>(kRestOffset);
  const auto* cutoffs = mesh.attributes.find<float>(kCutoff);
  const auto* colors = mesh.attributes.find<Vec3f>(kColor);
  const auto* aerations = mesh.attributes.find<float>(kAeration);
  std::vector<Vertex> vertices(mesh.positions.size());
  const auto fill = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const Vec2f offset = offsets ? (*offsets)[i] : Vec2f(0);
      vertices[i] = {split(mesh.positions[i]), normals ? (*normals)[i] : Vec3f(0),
                     Vec3f(offset.x, offset.y, cutoffs ? (*cutoffs)[i] : 0)};
      // A splash has no cut-off, and records its air there, below zero.
      if (aerations && vertices[i].waves.z == 0)
        vertices[i].waves.z = -std::clamp((*aerations)[i], 1e-3F, 1.F);
      if (material == Material::Clay) vertices[i].waves = colors ? (*colors)[i] : kClay;
      if (!values.empty()) vertices[i].waves = markedIfNotFinite(values[i]);
    }
  };
  parallelRuns(vertices.size(), kVertexGrain, fill, progress);
  return vertices;
}

std::vector<Box3d> chunksOf(const Mesh& mesh, const std::vector<Triangle>& triangles,
                            const Progress& progress) {
  std::vector<Box3d> chunks((triangles.size() + kChunkTriangles - 1) / kChunkTriangles);
  const auto bound = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      Box3d& box = chunks[i / kChunkTriangles];
      for (const uint32_t point : triangles[i]) box.extendBy(mesh.positions[point]);
    }
  };
  parallelRuns(triangles.size(), kChunkTriangles * kChunksPerDraw, bound, progress);
  return chunks;
}

/// Whether a mesh is a broad sheet that faces up, and so has one height at each place.
bool liesLikeGround(const Mesh& mesh, const Box3d& bounds) {
  constexpr double kLeastWidth = 8, kMostOverhang = 0.02;
  if (std::min(bounds.size().x, bounds.size().z) < kLeastWidth) return false;
  double up = 0, down = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3d& corner = mesh.positions[a];
    const double area = (mesh.positions[b] - corner).cross(mesh.positions[c] - corner).y;
    (area > 0 ? up : down) += std::abs(area);
  }
  return down < kMostOverhang * up;
}

/// In Morton's order over (x, z), so that each run of them lies close together.
std::vector<Triangle> inPatches(const Mesh& mesh, const Box3d& bounds) {
  constexpr int kBits = 7;
  std::vector<std::pair<uint32_t, Triangle>> placed;
  placed.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3d offset = (mesh.positions[triangle[0]] - bounds.min) * ((1 << kBits) - 1.0);
    const auto x = static_cast<uint32_t>(offset.x / bounds.size().x);
    const auto z = static_cast<uint32_t>(offset.z / bounds.size().z);
    uint32_t code = 0;
    for (int bit = 0; bit < kBits; ++bit)
      code |= (x & 1U << bit) << bit | (z & 1U << bit) << (bit + 1);
    placed.emplace_back(code, triangle);
  }
  std::ranges::stable_sort(placed, {}, [](const auto& pair) { return pair.first; });
  std::vector<Triangle> triangles(placed.size());
  std::ranges::transform(placed, triangles.begin(), [](const auto& pair) { return pair.second; });
  return triangles;
}

}  // namespace

GpuMesh::GpuMesh(std::shared_ptr<const Mesh> mesh, Material material, const Progress& progress,
                 std::span<const Vec3f> values)
    : mesh_(std::move(mesh)),
      material_(material),
      vertices_(Buffer::of(verticesOf(*mesh_, material, values, progress))) {
  std::vector<Triangle> sorted;
  bounds_ = mesh_->bounds();
  if (material == Material::Clay) {
    isGround_ = liesLikeGround(*mesh_, bounds_);
    if (isGround_) sorted = inPatches(*mesh_, bounds_);
    for (const Vec3d& position : mesh_->positions) {
      if (!isGround_ || position.y > 0) exposed_.extendBy(position);
    }
  }
  const std::vector<Triangle>& triangles = isGround_ ? sorted : mesh_->triangles;
  chunks_ = chunksOf(*mesh_, triangles, progress);
  indices_ = Buffer::of(triangles);
  for (GLuint i = 0; i < sizeof(Vertex) / sizeof(Vec3f); ++i) {
    layout_.attribute(i, vertices_, 3, i * sizeof(Vec3f), sizeof(Vertex));
  }
  layout_.indices(indices_);
}

void GpuMesh::draw(const Program& program, const Vec3d& eye,
                   const std::function<bool(const Box3d&)>& wanted, Pacer& pacer) const {
  const auto [high, low] = split(eye);
  program.set("eyeHigh", high);
  program.set("eyeLow", low);
  const bool coloured = mesh_->attributes.find<Vec3f>(kColor) != nullptr;
  program.set("solidKind", isGround_ ? (coloured ? 1 : 0.5F) : 0);
  program.use();
  layout_.bind();
  for (size_t begin = 0, end = 0; begin < chunks_.size(); begin = std::max(end, begin + 1)) {
    const size_t limit = std::min(begin + kChunksPerDraw, chunks_.size());
    end = begin;
    while (end < limit && wanted(chunks_[end])) ++end;
    if (end == begin) continue;
    const size_t first = begin * kChunkTriangles;
    const size_t count = std::min(end * kChunkTriangles, mesh_->triangles.size()) - first;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(Triangle));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, offset);
    pacer.spend(count);
  }
}

}  // namespace spindrift
