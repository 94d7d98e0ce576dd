#include "engine/vegetation/element.h"

#include <meshoptimizer.h>

#include <numeric>
#include <span>

#include "engine/core/error.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

constexpr size_t kFewestTriangles = 24;

/// Each point's first twin: one within a hair of the same place.
std::vector<uint32_t> twinsOf(std::span<const Element::Vertex> vertices) {
  Imath::Box3f box;
  for (const auto& vertex : vertices) box.extendBy(vertex.position);
  const float step = std::max(box.size().length(), 1e-20F) * 1e-5F;
  std::vector<Vec3i> places;
  places.reserve(vertices.size());
  for (const auto& vertex : vertices) {
    // Off the round numbers, where seams like to lie.
    places.emplace_back((vertex.position - box.min) / step + Vec3f(0.37F));
  }
  const auto place = [&](uint32_t i) { return std::tuple(places[i].x, places[i].y, places[i].z); };
  std::vector<uint32_t> order(vertices.size()), twins(vertices.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, place);
  for (size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && place(order[i]) == place(order[i - 1]);
    twins[order[i]] = repeats ? twins[order[i - 1]] : order[i];
  }
  return twins;
}

std::vector<Triangle> joined(std::vector<Triangle> triangles, const std::vector<uint32_t>& twins) {
  for (Triangle& face : triangles) face = {twins[face[0]], twins[face[1]], twins[face[2]]};
  std::erase_if(triangles,
                [](const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[0] == t[2]; });
  return triangles;
}

/// Smooth across seams.
void setNormals(std::span<Element::Vertex> vertices, const std::vector<Triangle>& triangles) {
  const std::vector<uint32_t> twins = twinsOf(vertices);
  Mesh mesh{.triangles = joined(triangles, twins)};
  for (const auto& vertex : vertices) mesh.positions.emplace_back(vertex.position);
  const std::vector<Vec3f> normals = smoothNormals(mesh);
  for (size_t i = 0; i < vertices.size(); ++i) vertices[i].normal = normals[twins[i]];
}

Element::Level levelOf(std::vector<Triangle> triangles, size_t points) {
  Element::Level level{.triangles = std::move(triangles)};
  std::vector<int64_t> numbers(points, -1);
  for (Triangle& face : level.triangles) {
    for (uint32_t& point : face) {
      if (numbers[point] < 0)
        numbers[point] = std::ssize(level.points), level.points.push_back(point);
      point = static_cast<uint32_t>(numbers[point]);
    }
  }
  return level;
}

/// Drops the faces without area, and makes the levels.
Element finished(Element element, std::vector<Triangle> triangles) {
  const std::span<const Element::Vertex> first(element.vertices.data(), element.points());
  const std::vector<uint32_t> twins = twinsOf(first);
  std::erase_if(triangles, [&](const Triangle& face) { return joined({face}, twins).empty(); });
  if (triangles.empty()) throw Error("the element has no face with any area");
  Element::Level whole{std::vector<uint32_t>(first.size()), triangles};
  std::iota(whole.points.begin(), whole.points.end(), 0);
  element.levels.push_back(std::move(whole));

  triangles = joined(std::move(triangles), twins);
  while (triangles.size() > kFewestTriangles) {
    constexpr float kMostError = 0.06F;  // of its size
    std::vector<Triangle> fewer(triangles.size());
    fewer.resize(meshopt_simplify(fewer[0].data(), triangles[0].data(), 3 * triangles.size(),
                                  &first[0].position.x, first.size(), sizeof(Element::Vertex),
                                  triangles.size(), kMostError, 0, nullptr) /
                 3);
    if (fewer.empty() || 3 * fewer.size() > 2 * triangles.size()) break;
    element.levels.push_back(levelOf(fewer, first.size()));
    triangles = std::move(fewer);
  }

  Imath::Box3f box;
  for (const auto& vertex : element.vertices) box.extendBy(vertex.position);
  // Even a flat one needs a spine to stand on.
  element.height = std::max(box.max.y, 0.05F * box.size().length());
  return element;
}

Vec3d footOf(const Mesh& mesh) {
  const Box3d box = mesh.bounds();
  Box3d low;
  for (const Vec3d& point : mesh.positions) {
    if (point.y <= box.min.y + 0.01 * box.size().y) low.extendBy(point);
  }
  return {low.center().x, box.min.y, low.center().z};
}

/// Calls `visit(joint, box)` for each face's box and each point of the spine that the face spans.
void eachJoint(const Element& element, int spinePoints, const auto& visit) {
  const auto last = static_cast<float>(spinePoints - 1);
  const auto joint = [&](float y) {
    return std::lround(std::clamp(y / element.height * last, 0.F, last));
  };
  for (size_t base = 0; base < element.vertices.size(); base += element.points()) {
    for (const Triangle& face : element.triangles()) {
      Imath::Box3f box;
      for (const uint32_t point : face) box.extendBy(element.vertices[base + point].position);
      for (auto j = joint(box.min.y); j <= joint(box.max.y); ++j) visit(j, box);
    }
  }
}

}  // namespace

std::vector<float> Element::girths(int spinePoints) const {
  std::vector<float> reach(size_t{2} * spinePoints, 0);
  eachJoint(*this, spinePoints, [&](size_t j, const Imath::Box3f& box) {
    reach[2 * j] = std::max({reach[2 * j], box.max.x, -box.min.x});
    reach[2 * j + 1] = std::max({reach[2 * j + 1], box.max.z, -box.min.z});
  });
  return reach;
}

std::vector<float> Element::spans(int spinePoints) const {
  std::vector<float> edges(spinePoints, 0);
  eachJoint(*this, spinePoints, [&](size_t j, const Imath::Box3f& box) {
    edges[j] = std::max(edges[j], box.size().y / height * static_cast<float>(spinePoints - 1));
  });
  return edges;
}

size_t Element::bytes() const {
  return vertices.size() * sizeof(Vertex) + 2 * triangles().size() * sizeof(Triangle);
}

Element elementOf(const Mesh& mesh, bool keepOrigin) {
  if (mesh.triangles.empty()) throw Error("the element has no faces");
  const Vec3d root = keepOrigin ? Vec3d(0) : footOf(mesh);
  const auto* normals = mesh.attributes.find<Vec3f>(kNormal);
  const auto* colors = mesh.attributes.find<Vec3f>(kColor);
  const auto* uvs = mesh.attributes.find<Vec2f>(kUv);
  Element element{.colored = colors != nullptr};
  element.vertices.reserve(mesh.positions.size());
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec2f uv = uvs ? (*uvs)[i] : Vec2f(0);
    element.vertices.push_back({mesh.positions[i] - root, uv.x, normals ? (*normals)[i] : Vec3f(0),
                                uv.y, colors ? (*colors)[i] : Vec3f(1)});
  }
  if (!normals) setNormals(element.vertices, mesh.triangles);
  return finished(std::move(element), mesh.triangles);
}

std::vector<Triangle> gridFaces(const Vec2i& size) {
  std::vector<Triangle> triangles;
  const auto columns = static_cast<uint32_t>(size.x);
  for (int row = 0; row + 1 < size.y; ++row) {
    for (uint32_t at = row * columns; at + 1 < (row + 1) * columns; ++at) {
      triangles.push_back({at, at + 1, at + columns + 1});
      triangles.push_back({at, at + columns + 1, at + columns});
    }
  }
  return triangles;
}

Element elementOf(std::vector<Element::Vertex> grids, const Vec2i& size, int variants) {
  std::vector<Triangle> triangles = gridFaces(size);
  Element element{.variants = variants, .vertices = std::move(grids)};
  for (size_t base = 0; base < element.vertices.size(); base += element.points()) {
    setNormals(std::span(element.vertices).subspan(base, element.points()), triangles);
  }
  return finished(std::move(element), std::move(triangles));
}

}  // namespace spindrift
