#include "engine/meshing/particles/crumbs.h"

#include <bitset>

#include "engine/core/simd.h"

namespace spindrift::surfacing {
namespace {

/// No crumb is deeper than this many voxels.
constexpr float kDeepest = 1.5F;
/// What it came from was at least this many times the largest crumb.
constexpr size_t kLarger = 4;

/// The water that is joined to a voxel, as the mesher joins it: across the diagonals of faces too.
/// It is empty if that is more than `most` voxels, or runs out of these leaves.
std::vector<Vec3i> pieceAt(const Around& values, const Vec3i& seed, size_t most) {
  std::bitset<27 * kVoxels> seen;
  std::vector<Vec3i> piece;
  const auto visit = [&](const Vec3i& voxel) {
    const int leaf = leafHolding(voxel), offset = offsetInLeaf(voxel);
    if (values[leaf][offset] > 0 || seen[leaf * kVoxels + offset]) return;
    seen.set(leaf * kVoxels + offset);
    piece.push_back(voxel);
  };
  visit(seed);
  const Box3i within(Vec3i(1 - kLeafSide), Vec3i(2 * kLeafSide - 2));
  for (size_t next = 0; next < piece.size(); ++next) {
    const Vec3i voxel(piece[next].x, piece[next].y, piece[next].z);  // The list grows.
    if (piece.size() > most || !within.intersects(voxel)) return {};
    for (int i = 0; i < 27; ++i) {
      if (stepTo(i).length2() < 3) visit(voxel + stepTo(i));
    }
  }
  return piece;
}

/// 1 at each shallow voxel that is deeper than those beside it, and that smoothing has worn.
SPINDRIFT_VECTORISED float findSeeds(const Around& smoothed, const float* raw, Values& seeds) {
  Halo halo;
  copyHalo(smoothed, halo);
  Values beside;
  forEachVoxel([&](int i, int at) {
    const auto along = [&](int step) { return std::min(halo[at - step], halo[at + step]); };
    beside[i] = std::min(along(1), std::min(along(kWidth), along(kPlane)));
  });
  const float* own = smoothed[kOwnLeaf];
  float count = 0;
#pragma omp simd reduction(+ : count)
  for (int i = 0; i < kVoxels; ++i) {
    const float value = own[i], most = std::min(beside[i], 0.F),
                least = std::max(raw[i], -kDeepest);
    seeds[i] = value <= most ? (value >= least ? 1.F : 0.F) : 0.F;
    count += seeds[i];
  }
  return count;
}

}  // namespace

std::vector<Vec3i> crumbsIn(const Around& smoothed, const Around& raw, size_t most) {
  Values seeds;
  std::vector<Vec3i> crumbs;
  if (findSeeds(smoothed, raw[kOwnLeaf], seeds) == 0) return crumbs;
  for (int i = 0; i < kVoxels; ++i) {
    if (seeds[i] == 0) continue;
    const std::vector<Vec3i> piece = pieceAt(smoothed, voxelInLeaf(i), most);
    if (piece.empty() || !pieceAt(raw, voxelInLeaf(i), kLarger * most).empty()) continue;
    crumbs.insert(crumbs.end(), piece.begin(), piece.end());
  }
  return crumbs;
}

}  // namespace spindrift::surfacing
