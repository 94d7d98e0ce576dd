#include <fmt/core.h>

#include <map>
#include <numeric>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/strands/trees/segment_finder.h"
#include "engine/strands/trees/skin_levels.h"

namespace spindrift {
namespace {

/// A leaf has no more faces than this, and is flat: it is open, and its faces look mostly one way.
constexpr size_t kMostLeafFaces = 128;
constexpr double kLeastFlatness = 0.5;

/// And it is no larger than this share of the plant.
constexpr double kLargestLeaf = 0.2;

const Vec3f kPlainWood(0.16F, 0.11F, 0.07F), kPlainLeaf(0.07F, 0.16F, 0.03F);

std::vector<Leaf> leavesOf(const Mesh& mesh) {
  std::vector<uint32_t> pieces(mesh.positions.size());
  std::iota(pieces.begin(), pieces.end(), 0);
  const auto pieceOf = [&](uint32_t point) {
    while (pieces[point] != point) point = pieces[point] = pieces[pieces[point]];
    return point;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    const uint32_t piece = pieceOf(a);
    pieces[pieceOf(b)] = piece;
    pieces[pieceOf(c)] = piece;
  }
  std::map<uint32_t, Leaf> all;
  for (uint32_t point = 0; point < pieces.size(); ++point)
    all[pieceOf(point)].points.push_back(point);
  for (const Triangle& face : mesh.triangles) all[pieceOf(face[0])].faces.push_back(face);
  const double largest = kLargestLeaf * mesh.bounds().size().length();
  std::vector<Leaf> leaves;
  for (auto& [first, leaf] : all) {
    if (leaf.faces.empty() || leaf.faces.size() > kMostLeafFaces) continue;
    Vec3d facing(0);
    Box3d box;
    for (const auto& [a, b, c] : leaf.faces) {
      const Vec3d normal =
          (mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]) / 2;
      facing += normal;
      leaf.area += normal.length();
    }
    for (const uint32_t point : leaf.points) box.extendBy(mesh.positions[point]);
    if (facing.length() > kLeastFlatness * leaf.area && box.size().length() < largest)
      leaves.push_back(std::move(leaf));
  }
  return leaves;
}

/// A point follows its own segment at the middle of that, and two alike at the joint between them.
void bindBark(SkinLevel::Vertex& vertex, const SegmentFinder::Found& found,
              const Skeleton& skeleton) {
  const int32_t own = found.segment, next = own + 1;
  const bool goesOn = next < std::ssize(skeleton.parents) && skeleton.parents[next] == own &&
                      skeleton.curves[next] == skeleton.curves[own];
  const int32_t other = found.share < 0.5 ? skeleton.parents[own] : goesOn ? next : own;
  vertex.bones = {static_cast<float>(own), static_cast<float>(other)};
  vertex.blend = static_cast<float>(std::abs(found.share - 0.5));
}

}  // namespace

Strands bound(const Skeleton& skeleton, std::shared_ptr<const Mesh> mesh,
              const Progress& progress) {
  if (mesh->triangles.empty()) throw Error("the mesh has no faces to bind");
  if (std::ranges::none_of(skeleton.parents, [](int32_t parent) { return parent >= 0; })) {
    throw Error("the curves have no segment to bind to");
  }
  if (skeleton.size() > kMostBones) throw Error("a skin is bound to at most 16 million points");
  const auto skin =
      std::make_shared<Skin>(Skin{.mesh = mesh, .origin = skeleton.positions.front()});
  const auto rest = std::make_shared<Skeleton>(skeleton);
  const SegmentFinder finder(skeleton);
  std::vector<SegmentFinder::Found> found(mesh->positions.size());
  parallelRuns(
      found.size(), 1024,
      [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) found[i] = finder.nearest(mesh->positions[i]);
      },
      progress);

  const double nearest =
      std::ranges::min_element(found, {}, &SegmentFinder::Found::clearance)->clearance;
  if (nearest > 0.1 * mesh->bounds().size().length()) {
    progress.warn(fmt::format(
        "the mesh is {:.3g} m from its curves: are their units and axes alike?", nearest));
  }

  const auto* givenNormals = mesh->attributes.find<Vec3f>(kNormal);
  const std::vector<Vec3f> normals = givenNormals ? *givenNormals : smoothNormals(*mesh);
  const auto* colors = mesh->attributes.find<Vec3f>(kColor);
  SkinLevel whole{.triangles = mesh->triangles, .bones = std::vector<int32_t>(skeleton.size())};
  std::iota(whole.bones.begin(), whole.bones.end(), 0);
  for (size_t i = 0; i < found.size(); ++i) {
    skin->bounds.extendBy(mesh->positions[i] - skin->origin);
    whole.vertices.push_back({.position = Vec3f(mesh->positions[i] - skin->origin),
                              .normal = normals[i],
                              .color = colors ? (*colors)[i] : kPlainWood});
    bindBark(whole.vertices.back(), found[i], skeleton);
  }

  std::vector<Leaf> leaves = leavesOf(*mesh);
  rest->leafAreas.assign(leaves.empty() ? 0 : skeleton.size(), 0);
  for (Leaf& leaf : leaves) {
    const uint32_t stalk =
        std::ranges::min(leaf.points, {}, [&](uint32_t i) { return std::abs(found[i].clearance); });
    leaf.segment = found[stalk].segment;
    rest->leafAreas[leaf.segment] += static_cast<float>(leaf.area);
    for (const uint32_t point : leaf.points) {
      SkinLevel::Vertex& vertex = whole.vertices[point];
      vertex.bones.fill(static_cast<float>(leaf.segment));
      vertex.flutter =
          static_cast<float>((mesh->positions[point] - mesh->positions[stalk]).length());
      vertex.phase = static_cast<float>(randomUnit(0, leaf.points.front()));
      vertex.isLeaf = 1;
      if (!colors) vertex.color = kPlainLeaf;
    }
  }
  skin->levels = levelsOf(std::move(whole), leaves, skeleton, skin->origin);
  return {.rest = rest, .skin = skin};
}

}  // namespace spindrift
