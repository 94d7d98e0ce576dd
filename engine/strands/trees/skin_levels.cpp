#include "engine/strands/trees/skin_levels.h"

#include <map>
#include <numeric>

#include "engine/core/random.h"
#include "engine/strands/trees/tubes.h"

namespace spindrift {
namespace {

/// The last level has about so many leaves, or with none, this much detail over the plant's size.
constexpr size_t kFewestLeaves = 12;
constexpr double kFinestBareDetail = 0.01, kCoarsestDetail = 0.25;

/// Over a level's detail: the thinnest limb that it shows, and the length of its tubes' segments.
constexpr double kThinnestLimb = 0.09, kStride = 5;

/// Of a level's detail, how far a leaf's bone may be from its own segment. Sharing bones is what
/// makes a distant tree cheap to pose.
constexpr double kBoneReach = 1.5;

struct Coarsener {
  const SkinLevel& whole;
  const Skeleton& skeleton;
  const Vec3d& origin;
  SkinLevel level;

  void addBark(const Vec3f& color) {
    const double thickest = *std::ranges::max_element(skeleton.radii);
    const Tubes tubes =
        tubesOf(skeleton, {.thinnest = std::min(kThinnestLimb * level.detail, 0.7 * thickest),
                           .stride = kStride * level.detail,
                           .facet = level.detail,
                           .mostSides = 6});
    level.triangles = tubes.mesh.triangles;
    const std::vector<Vec3f>& normals = *tubes.mesh.attributes.find<Vec3f>(kNormal);
    for (size_t i = 0; i < normals.size(); ++i) {
      const auto bone = static_cast<float>(tubes.points[i]);
      level.vertices.push_back(
          {Vec3f(tubes.mesh.positions[i] - origin), 0, normals[i], 0, color, 0, {bone, bone}, 0});
    }
  }

  void addLeaves(std::span<const Leaf* const> leaves, float growth) {
    std::map<std::array<int64_t, 3>, float> bones;
    for (const Leaf* leaf : leaves) {
      const Vec3d cell = (skeleton.positions[leaf->segment] - origin) / (kBoneReach * level.detail);
      const float bone =
          bones
              .try_emplace({std::llround(cell.x), std::llround(cell.y), std::llround(cell.z)},
                           leaf->segment)
              .first->second;
      Vec3f middle(0);
      for (const uint32_t point : leaf->points)
        middle += whole.vertices[point].position / static_cast<float>(leaf->points.size());
      const auto base = static_cast<uint32_t>(level.vertices.size());
      for (const uint32_t point : leaf->points) {
        SkinLevel::Vertex& vertex = level.vertices.emplace_back(whole.vertices[point]);
        vertex.position = middle + (vertex.position - middle) * growth;
        vertex.bones.fill(bone);
      }
      for (Triangle face : leaf->faces) {
        for (uint32_t& corner : face)
          corner = base + (std::ranges::lower_bound(leaf->points, corner) - leaf->points.begin());
        level.triangles.push_back(face);
      }
    }
  }

  SkinLevel finish() && {
    for (const SkinLevel::Vertex& vertex : level.vertices)
      level.bones.push_back(static_cast<int32_t>(vertex.bones[0]));
    std::ranges::sort(level.bones);
    level.bones.erase(std::ranges::unique(level.bones).begin(), level.bones.end());
    for (SkinLevel::Vertex& vertex : level.vertices) {
      const auto place =
          std::ranges::lower_bound(level.bones, static_cast<int32_t>(vertex.bones[0]));
      vertex.bones.fill(static_cast<float>(place - level.bones.begin()));
    }
    return std::move(level);
  }
};

}  // namespace

std::vector<SkinLevel> levelsOf(SkinLevel whole, std::span<const Leaf> leaves,
                                const Skeleton& skeleton, const Vec3d& origin) {
  Vec3f bark(0);
  float barkPoints = 1e-6F;
  Box3d box;
  for (const SkinLevel::Vertex& vertex : whole.vertices) {
    box.extendBy(Vec3d(vertex.position));
    if (vertex.isLeaf == 0) bark += vertex.color, ++barkPoints;
  }
  std::vector<const Leaf*> shuffled;
  double area = 0;
  for (const Leaf& leaf : leaves) shuffled.push_back(&leaf), area += leaf.area;
  std::ranges::sort(shuffled, {},
                    [](const Leaf* leaf) { return randomBits(1, leaf->points.front()); });
  const double size = box.size().length() + 1e-9;
  whole.detail = leaves.empty()
                     ? kFinestBareDetail * size
                     : std::max(std::sqrt(area / static_cast<double>(leaves.size())), 1e-4 * size);

  std::vector<SkinLevel> levels;
  for (size_t growth = 2; whole.detail * static_cast<double>(growth) < kCoarsestDetail * size;
       growth *= 2) {
    const size_t kept = leaves.size() / (growth * growth);
    if (!leaves.empty() && kept < kFewestLeaves) break;
    Coarsener coarse{
        whole, skeleton, origin, {.detail = whole.detail * static_cast<double>(growth)}};
    if (barkPoints >= 1) coarse.addBark(bark / barkPoints);
    coarse.addLeaves(std::span(shuffled).first(kept), static_cast<float>(growth));
    if (coarse.level.triangles.size() < whole.triangles.size())
      levels.push_back(std::move(coarse).finish());
  }
  levels.insert(levels.begin(), std::move(whole));
  return levels;
}

}  // namespace spindrift
