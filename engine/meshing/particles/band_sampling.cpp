#include <utility>

#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/meshing/particles/band.h"
#include "engine/meshing/particles/halo.h"

namespace spindrift::surfacing {
namespace {

/// The corners of a cell that the surface crosses are nearer to it than this, even once smoothed.
constexpr float kNearSurface = 2.9F;
constexpr size_t kGrain = 32;

struct Summary {
  float least = kBand, most = -kBand, slack = 0;
  /// For each axis, whether there is air within the band of the lower side, and of the upper.
  std::array<std::array<bool, 2>, 3> airNear{{{true, true}, {true, true}, {true, true}}};

  bool airReaches(const Vec3i& step) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (step[axis] != 0 && !airNear[axis][step[axis] > 0 ? 1 : 0]) return false;
    }
    return most > 0;
  }
};

SPINDRIFT_VECTORISED Summary summaryOf(const Sampled& leaf) {
  float least = kBand, most = -kBand, slack = 0;
  int sides = 0;
#pragma omp simd reduction(min : least) reduction(max : most, slack) reduction(| : sides)
  for (int i = 0; i < kVoxels; ++i) {
    const float value = leaf.distances[i], give = std::abs(value) < kBand ? leaf.slack[i] : 0;
    least = value < least ? value : least;
    most = value > most ? value : most;
    slack = give > slack ? give : slack;
    const auto ends = [](int at) { return int{at < kBand} | int{at >= kLeafSide - kBand} << 1; };
    sides |= value > 0 ? ends(i >> 6) | ends(i >> 3 & 7) << 2 | ends(i & 7) << 4 : 0;
  }
  Summary summary{least, most, slack};
  for (int side = 0; side < 6; ++side)
    summary.airNear[side / 2][side % 2] = (sides >> side & 1) != 0;
  return summary;
}

/// A full leaf is taken to be deep in the water until air is found near it.
std::vector<uint32_t> firstWave(const Bins& bins) {
  const LeafIndex& leaves = bins.leaves();
  std::vector<uint32_t> wave;
  for (uint32_t leaf = 0; leaf < leaves.size(); ++leaf) {
    bool open = !bins.isFull(leaf);
    for (int i = 0; i < 27 && !open; ++i) {
      open = leaves.find(leaves.corner(leaf) + stepTo(i) * kLeafSide) == LeafIndex::kNone;
    }
    if (open) wave.push_back(leaf);
  }
  return wave;
}

}  // namespace

Band sampleBand(const Bins& bins, const KernelOptions& options, bool withNearest,
                const Progress& progress) {
  const LeafIndex& leaves = bins.leaves();
  Band band(leaves.size());
  std::vector<Summary> summaries(leaves.size(), {.most = kBand});
  const auto fill = [&](uint32_t leaf, std::vector<Ball>& room) {
    Sampled sampled;
    if (!sampleLeaf(bins.gather(leaf, room), options, sampled)) return;
    const Summary& summary = summaries[leaf] = summaryOf(sampled);
    BandLeaf& own = band[leaf];
    if (summary.most <= -kBand) own.uniform = -kBand;
    if (summary.most <= -kBand || summary.least >= kBand) return;
    own.values = std::make_unique<Values>(sampled.distances);
    if (summary.slack > 0) own.slack = std::make_unique<Values>(sampled.slack);
    if (withNearest && summary.least < kNearSurface) {
      own.nearest = std::make_unique<Nearest>(sampled.nearest);
    }
  };

  std::vector<uint32_t> wave = firstWave(bins), buried;
  std::vector<uint8_t> sampled(leaves.size());
  for (const uint32_t leaf : wave) sampled[leaf] = 1;
  for (uint32_t leaf = 0; leaf < leaves.size(); ++leaf) {
    if (sampled[leaf] == 0) buried.push_back(leaf);
  }
  for (double done = 0; !wave.empty(); done = (1 + done) / 2) {
    parallelRuns(
        wave.size(), kGrain,
        [&](size_t begin, size_t end) {
          std::vector<Ball> room;
          for (size_t i = begin; i < end; ++i) fill(wave[i], room);
        },
        progress.part(done, (1 + done) / 2));
    std::vector<uint32_t> next;
    for (const uint32_t leaf : wave) {
      for (int i = 0; i < 27 && !buried.empty(); ++i) {
        if (!summaries[leaf].airReaches(stepTo(i))) continue;
        const uint32_t other = leaves.find(leaves.corner(leaf) + stepTo(i) * kLeafSide);
        if (other != LeafIndex::kNone && std::exchange(sampled[other], 1) == 0)
          next.push_back(other);
      }
    }
    wave = std::move(next);
  }
  for (const uint32_t leaf : buried) {
    if (sampled[leaf] == 0) band[leaf].uniform = -kBand;
  }
  return band;
}

}  // namespace spindrift::surfacing
