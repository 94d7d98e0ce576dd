#include "engine/meshing/budget.h"

#include <fmt/core.h>

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/meshing/brick.h"
#include "engine/meshing/tiles.h"

namespace spindrift {
namespace {

/// At the peak a vertex is held by its brick and by the mesh, beside two triangles and its share of
/// the bricks.
constexpr double kBytesPerVertex = 225;
/// Vertices are numbered in 32 bits, with room left for those in the middle of cells.
constexpr double kMostVertices = 3e9;

/// A leaf is listed, and takes the room of this many vertices, even if it proves to be empty.
constexpr double kLeafCost = 0.1;

/// The leaves that an estimate samples, and the bricks followed at each level for each of them.
constexpr size_t kSampledLeaves = 192, kBranchesPerLeaf = 4;

/// A suggested value aims at this part of the memory, since estimates and free memory both vary.
constexpr double kHeadroom = 0.6;

/// A brick that stands for `weight` of its kind.
struct Branch {
  BrickId id;
  double weight = 1;
};

/// Keeps at most `count` of the branches, in proportion to their weights, and their total weight.
std::vector<Branch> thinned(std::vector<Branch> branches, size_t count) {
  if (branches.size() <= count) return branches;
  double total = 0;
  for (const Branch& branch : branches) total += branch.weight;
  // One from each equal share of the weight, at random within it so as not to beat with the tree.
  const double share = total / static_cast<double>(count);
  std::vector<Branch> kept;
  double passed = 0;
  for (const Branch& branch : branches) {
    passed += branch.weight;
    while (kept.size() < count &&
           (static_cast<double>(kept.size()) + randomUnit(branch.id.level, kept.size())) * share <
               passed) {
      kept.push_back({branch.id, share});
    }
  }
  return kept;
}

double verticesIn(const Octree& octree, const Extent& extent, const BrickId& leaf) {
  Block block = octree.blockOf(leaf);
  const Box3d box = octree.boxOf(leaf);
  if (std::isfinite(octree.field().detail(box).cell)) {
    const std::optional<Brick> brick = sampleBrick(octree, leaf, block);
    return brick ? static_cast<double>(brick->vertices.size()) : 0;
  }
  // The sea passes through few of the leaves in its stack. Each takes a share of the whole stack's
  // vertices, which varies far less: one on each column, and one wherever the top passes a level.
  const auto [low, high] = std::pair(-extent.waveBound, extent.waveBound);
  const double overlap = std::min(box.max.y, high) - std::max(box.min.y, low);
  const double share = high > low ? std::max(0.0, overlap) / (high - low) : 1;
  for (int y = 0; y < kBlockSide; ++y) block.ys[y] = low + (high - low) * y / kBlockCells;
  BlockValues values;
  if (octree.field().sample(block, values) != Side::Mixed) return 0;
  double steps = 0;
  for (int z = 0; z < kBlockCells; ++z) {
    for (int x = 0; x < kBlockCells; ++x) {
      const float here = values[sampleIndex(x, 0, z)];
      steps += std::abs(values[sampleIndex(x + 1, 0, z)] - here) +
               std::abs(values[sampleIndex(x, 0, z + 1)] - here);
    }
  }
  return share * (kBlockCells * kBlockCells + steps / block.cell());
}

/// Leaves whose weights add up to about the number of all.
std::vector<Branch> followBranches(const Octree& octree, size_t wanted, const Progress& progress) {
  std::vector<Branch> level, leaves;
  for (const BrickId& top : octree.tops()) level.push_back({top});
  while (!level.empty()) {
    std::vector<Branch> splitting;
    for (const Branch& branch : level) {
      progress.check();
      (octree.splits(branch.id) ? splitting : leaves).push_back(branch);
    }
    level.clear();
    for (const Branch& branch : thinned(std::move(splitting), kBranchesPerLeaf * wanted)) {
      progress.check();
      for (int i = 0; i < 8; ++i) {
        const BrickId child = branch.id.child(i);
        if (octree.isWanted(child)) level.push_back({child, branch.weight});
      }
    }
  }
  return leaves;
}

std::vector<LeafSample> sampled(const Octree& octree, const std::vector<Branch>& leaves,
                                const Progress& progress) {
  const Extent extent = octree.field().extent();
  std::vector<LeafSample> samples(leaves.size());
  parallelFor(leaves.size(), [&](size_t i) {
    progress.check();
    const auto& [id, weight] = leaves[i];
    samples[i] = {id, weight * (kLeafCost + verticesIn(octree, extent, id))};
  });
  return samples;
}

double totalOf(const std::vector<LeafSample>& samples) {
  double total = 0;
  for (const LeafSample& sample : samples) total += sample.vertices;
  return total;
}

/// The least value found for one setting at which the mesh fits.
std::optional<double> fittingValue(const Field& field, MeshSettings settings,
                                   double MeshSettings::*setting, double most, double vertices,
                                   double affordable, const Progress& progress) {
  // Counts fall with the square of a cell's width, unless something else holds the cells small.
  constexpr double kLeastStep = 1.15;
  const double target = kHeadroom * affordable;
  for (int attempt = 0; settings.*setting < most; ++attempt) {
    const double step = std::max(std::sqrt(vertices / target), std::pow(kLeastStep, attempt + 1));
    settings.*setting = std::min(most, roundedUp(settings.*setting * step));
    vertices = estimateVertices(Octree(field, settings), progress);
    if (vertices <= target) return settings.*setting;
  }
  return std::nullopt;
}

}  // namespace

double affordableVertices() {
  return std::min(kMostVertices, static_cast<double>(availableMemory()) / kBytesPerVertex);
}

std::vector<LeafSample> sampleLeaves(const Octree& octree, size_t count, const Progress& progress) {
  return sampled(octree, thinned(followBranches(octree, count, progress), count), progress);
}

double estimateVertices(const Octree& octree, const Progress& progress) {
  return totalOf(sampleLeaves(octree, kSampledLeaves, progress));
}

void requireRoom(const Octree& octree, const MeshSettings& settings, double affordable,
                 const Progress& progress) {
  std::vector<Branch> leaves = followBranches(octree, kSampledLeaves, progress);
  double most = 0;
  for (const Branch& leaf : leaves) most += leaf.weight * kBrickEdges;
  if (most <= affordable) return;
  const double vertices =
      totalOf(sampled(octree, thinned(std::move(leaves), kSampledLeaves), progress));
  if (vertices > affordable)
    throw tooLarge(octree.field(), settings, vertices, affordable, progress);
}

Error tooLarge(const Field& field, const MeshSettings& settings, double vertices, double affordable,
               const Progress& progress) {
  const std::string cause = fmt::format(
      "the mesh would need about {} of memory, but there is room for {}",
      formatBytes(vertices * kBytesPerVertex), formatBytes(affordable * kBytesPerVertex));
  // Tiles are uneven, and each is held twice while it is cut out.
  const double tiles = std::ceil(2 * vertices / (kHeadroom * affordable));
  std::string inTiles;
  if (tiles <= kMostTiles) {
    inTiles = settings.crop ? fmt::format(", and so would {} times as many tiles", tiles)
                            : fmt::format(", and so would an export with --tiles {}", tiles);
  }
  const auto refusal = [&](std::string_view param, double value) {
    return Error(fmt::format("{}; {}={} would fit{}", cause, param, value, inTiles)).atParam(param);
  };
  if (settings.camera) {
    if (const auto pixels = fittingValue(field, settings, &MeshSettings::cellPixels,
                                         kMostCellPixels, vertices, affordable, progress)) {
      return refusal("cell_pixels", *pixels);
    }
  }
  if (const auto size = fittingValue(field, settings, &MeshSettings::voxelSize, kMostVoxelSize,
                                     vertices, affordable, progress)) {
    return refusal("voxel_size", *size);
  }
  return Error(cause).atParam("voxel_size");
}

double roundedUp(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  // By way of its digits, so that it prints as it would be typed.
  return parseNumber(fmt::format("{:.2g}", std::ceil(value / unit) * unit)).value_or(value);
}

}  // namespace spindrift
