#include "engine/io/usd/stencils.h"

#include <numeric>

#include "engine/core/error.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/io/usd/curve_stencils.h"

namespace spindrift {
namespace {

using enum usd::Interpolation;

ShapeLayout meshLayout(const usd::Shape& shape) {
  Mesh mesh;
  for (size_t i = 0; i < shape.points.size(); i += 3) {
    mesh.positions.emplace_back(shape.points[i], shape.points[i + 1], shape.points[i + 2]);
  }
  const size_t count = mesh.positions.size();
  std::vector<int32_t> holes = shape.holes;
  std::ranges::sort(holes);
  std::vector<uint32_t> faceOf(count), cornerOf(count), corners;
  size_t next = 0;
  for (size_t face = 0; face < shape.counts.size() && count > 0; ++face) {
    corners.clear();
    for (int32_t i = 0; i < shape.counts[face]; ++i, ++next) {
      if (next == shape.corners.size()) throw Error("it has too few faceVertexIndices");
      const auto point = static_cast<uint32_t>(shape.corners[next]);
      if (point >= count) throw Error("a face uses a point that is not there");
      faceOf[point] = static_cast<uint32_t>(face), cornerOf[point] = static_cast<uint32_t>(next);
      corners.push_back(point);
    }
    if (shape.leftHanded) std::ranges::reverse(corners);
    if (!std::ranges::binary_search(holes, static_cast<int32_t>(face))) addPolygon(mesh, corners);
  }

  std::vector<uint32_t> kept(count);
  std::iota(kept.begin(), kept.end(), 0);
  if (shape.identities.size() == count) kept = weld(mesh, shape.identities);
  ShapeLayout layout{.triangles = std::move(mesh.triangles), .welded = kept.size() < count};
  const auto uses = [&](usd::Interpolation way) {
    return std::ranges::count(shape.primvars, way, &usd::Primvar::interpolation) > 0;
  };
  const bool byFace = uses(Uniform), byCorner = uses(FaceVarying);
  for (const uint32_t point : kept) {
    layout.of(Vertex).copy(point);
    if (byFace) layout.of(Uniform).copy(faceOf[point]);
    if (byCorner) layout.of(FaceVarying).copy(cornerOf[point]);
  }
  return layout;
}

}  // namespace

void Stencil::add(size_t index, double weight) {
  if (weight == 0) return;
  terms_.push_back({static_cast<uint32_t>(index), static_cast<float>(weight)});
  needs_ = std::max(needs_, index + 1);
}

std::vector<int32_t> Stencil::choose(std::span<const int32_t> values) const {
  std::vector<int32_t> made(size());
  for (size_t i = 0, term = 0; i < made.size(); ++i) {
    for (float most = 0; term < ends_[i]; ++term) {
      if (terms_[term].weight > most)
        most = terms_[term].weight, made[i] = values[terms_[term].index];
    }
  }
  return made;
}

ShapeLayout layoutOf(const usd::Shape& shape, usd::Kind kind) {
  if (!std::ranges::all_of(shape.points, [](float x) { return std::isfinite(x); })) {
    throw Error("a position is not a finite number");
  }
  ShapeLayout layout;
  if (kind == usd::Kind::Mesh) layout = meshLayout(shape);
  if (kind == usd::Kind::Curves) layout = curveLayout(shape);
  for (size_t i = 0; kind == usd::Kind::Points && i < shape.points.size() / 3; ++i) {
    layout.of(Vertex).copy(i);
  }
  if (3 * layout.of(Vertex).needs() > shape.points.size()) throw Error("it has too few points");
  for (const usd::Primvar& primvar : shape.primvars) {
    Stencil& stencil = layout.of(primvar.interpolation);
    if (stencil.size() > 0) continue;
    if (primvar.interpolation == Constant || primvar.interpolation == Uniform) {
      while (stencil.size() < layout.of(Vertex).size()) stencil.copy(0);
    } else {
      stencil = layout.of(kind == usd::Kind::Curves ? Varying : Vertex);
    }
  }
  return layout;
}

}  // namespace spindrift
