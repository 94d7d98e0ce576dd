#include "engine/meshing/budget.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/meshing/brick.h"

namespace spindrift {
namespace {

/// At the peak a vertex is held by its brick and by the mesh, beside two triangles and its share of
/// the bricks.
constexpr double kBytesPerVertex = 210;
/// Vertices are numbered in 32 bits, with room left for those in the middle of cells.
constexpr double kMostVertices = 3e9;

/// A leaf is listed, and takes the room of this many vertices, even if it proves to be empty.
constexpr double kLeafCost = 0.1;

/// Bricks followed at each level, and leaves that are really sampled.
constexpr size_t kBranches = 768, kSampledLeaves = 192;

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

double estimateVertices(const Octree& octree, const Progress& progress) {
  std::vector<Branch> level, leaves;
  for (const BrickId& top : octree.tops()) level.push_back({top});
  while (!level.empty()) {
    std::vector<Branch> splitting;
    for (const Branch& branch : level) {
      progress.check();
      (octree.splits(branch.id) ? splitting : leaves).push_back(branch);
    }
    level.clear();
    for (const Branch& branch : thinned(std::move(splitting), kBranches)) {
      progress.check();
      for (int i = 0; i < 8; ++i) {
        const BrickId child = branch.id.child(i);
        if (octree.mayHoldSurface(child)) level.push_back({child, branch.weight});
      }
    }
  }
  leaves = thinned(std::move(leaves), kSampledLeaves);
  const Extent extent = octree.field().extent();
  std::vector<double> counts(leaves.size());
  parallelFor(leaves.size(), [&](size_t i) {
    progress.check();
    counts[i] = leaves[i].weight * (kLeafCost + verticesIn(octree, extent, leaves[i].id));
  });
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

Error tooLarge(const Field& field, const MeshSettings& settings, double vertices, double affordable,
               const Progress& progress) {
  const std::string cause = fmt::format(
      "the mesh would need about {} of memory, but there is room for {}",
      formatBytes(vertices * kBytesPerVertex), formatBytes(affordable * kBytesPerVertex));
  const auto refusal = [&](std::string_view param, double value) {
    return Error(fmt::format("{}; {}={} would fit", cause, param, value)).atParam(param);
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
