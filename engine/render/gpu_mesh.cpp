#include "engine/render/gpu_mesh.h"

#include <cstddef>

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

constexpr size_t kChunkTriangles = 4096;
constexpr size_t kVertexGrain = 16384;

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
  Vec3f waves;   ///< the rest offset, and the cut-off
};

std::vector<Vertex> verticesOf(const Mesh& mesh, const Progress& progress) {
  const auto* normals = mesh.attributes.find<Vec3f>(kNormal);
  const auto* offsets = mesh.attributes.find<Vec2f>(kRestOffset);
  const auto* cutoffs = mesh.attributes.find<float>(kCutoff);
  std::vector<Vertex> vertices(mesh.positions.size());
  const auto fill = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const Vec2f offset = offsets ? (*offsets)[i] : Vec2f(0);
      vertices[i] = {split(mesh.positions[i]), normals ? (*normals)[i] : Vec3f(0),
                     Vec3f(offset.x, offset.y, cutoffs ? (*cutoffs)[i] : 0)};
    }
  };
  parallelRuns(vertices.size(), kVertexGrain, fill, progress);
  return vertices;
}

std::vector<Box3d> chunksOf(const Mesh& mesh, const Progress& progress) {
  std::vector<Box3d> chunks((mesh.triangles.size() + kChunkTriangles - 1) / kChunkTriangles);
  const auto bound = [&](size_t begin, size_t end) {
    Box3d box;
    for (size_t i = begin; i < end; ++i) {
      for (const uint32_t point : mesh.triangles[i]) box.extendBy(mesh.positions[point]);
    }
    chunks[begin / kChunkTriangles] = box;
  };
  parallelRuns(mesh.triangles.size(), kChunkTriangles, bound, progress);
  return chunks;
}

}  // namespace

GpuMesh::GpuMesh(std::shared_ptr<const Mesh> mesh, const Progress& progress)
    : mesh_(std::move(mesh)),
      chunks_(chunksOf(*mesh_, progress)),
      vertices_(Buffer::of(verticesOf(*mesh_, progress))),
      indices_(Buffer::of(mesh_->triangles)) {
  for (GLuint i = 0; i < sizeof(Vertex) / sizeof(Vec3f); ++i) {
    layout_.attribute(i, vertices_, 3, i * sizeof(Vec3f), sizeof(Vertex));
  }
  layout_.indices(indices_);
}

void GpuMesh::draw(const Program& program, const Viewpoint& view, Pacer& pacer) const {
  const auto [high, low] = split(view.eye());
  view.apply(program);
  program.set("eyeHigh", high);
  program.set("eyeLow", low);
  program.use();
  layout_.bind();
  for (size_t i = 0; i < chunks_.size(); ++i) {
    if (!view.sees(chunks_[i])) continue;
    const size_t first = i * kChunkTriangles;
    const size_t count = std::min(kChunkTriangles, mesh_->triangles.size() - first);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(Triangle));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, offset);
    pacer.spend(count);
  }
}

}  // namespace spindrift
