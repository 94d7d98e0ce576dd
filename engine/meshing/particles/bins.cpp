#include "engine/meshing/particles/bins.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/core/error.h"
#include "engine/core/huge_pages.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"

namespace spindrift::surfacing {
namespace {

/// Voxels are counted in 32 bits.
constexpr double kFurthest = 1e9;
/// A leaf's values in each stage, with its velocities; and a link from one leaf to another.
constexpr double kBytesPerLeaf = 8000, kBytesPerLink = 16;
constexpr size_t kGrain = 1 << 14;

Vec3i leafAt(const Vec3d& p) {
  const auto below = [](double x) { return static_cast<int>(x) - (x < static_cast<int>(x)); };
  return cornerOf({below(p.x), below(p.y), below(p.z)});
}

Error tooFine(double voxelSize, double excess) {
  return Error(fmt::format("voxels of {:.3g} m would need more than the {} of memory that is free; "
                           "try voxel_size={:.2g}",
                           voxelSize, formatBytes(static_cast<double>(availableMemory())),
                           2 * voxelSize * std::cbrt(excess)))
      .atParam("voxel_size");
}

}  // namespace

uint32_t LeafIndex::add(const Vec3i& corner) {
  Slot& slot = slots_[slotOf(corner)];
  if (slot.leaf != kNone) return slot.leaf;
  slot = {corner, static_cast<uint32_t>(corners_.size())};
  corners_.push_back(corner);
  if (3 * corners_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), {});
    for (uint32_t i = 0; i < corners_.size(); ++i) slots_[slotOf(corners_[i])] = {corners_[i], i};
  }
  return static_cast<uint32_t>(corners_.size() - 1);
}

Bins::Bins(std::span<const Vec3d> positions, std::span<const float> radii,
           const VoxelLattice& lattice, const Progress& progress) {
  sort(positions, radii, lattice, progress);
  link(lattice.voxelSize, progress);
}

void Bins::sort(std::span<const Vec3d> positions, std::span<const float> radii,
                const VoxelLattice& lattice, const Progress& progress) {
  const auto indexOf = [&, scale = 1 / lattice.voxelSize](size_t i) {
    return (positions[i] - lattice.origin) * scale;
  };
  const auto radiusOf = [&](size_t i) { return radii[radii.size() == 1 ? 0 : i]; };
  std::vector<uint32_t> places(positions.size(), LeafIndex::kNone);
  for (size_t i = 0; i < positions.size(); ++i) {
    if (i % kGrain == 0) progress.check();
    const Vec3d p = indexOf(i);
    if (!(p.length2() < square(kFurthest))) {
      if (!std::isfinite(positions[i].dot(Vec3d(0)))) {
        throw Error(fmt::format("the position of particle {} is NaN or infinite", i + 1));
      }
      throw Error(fmt::format("particle {} is {:.3g} m away, which is over a billion voxels", i + 1,
                              positions[i].length()))
          .atParam("voxel_size");
    }
    if (radiusOf(i) <= 0) continue;
    places[i] = leaves_.add(leafAt(p));
    if (places[i] == firstBall_.size()) firstBall_.push_back(0);
    ++firstBall_[places[i]];
  }
  firstBall_.push_back(0);
  std::exclusive_scan(firstBall_.begin(), firstBall_.end(), firstBall_.begin(), 0U);
  std::vector<uint32_t> next = firstBall_;
  for (uint32_t& place : places) {
    if (place != LeafIndex::kNone) place = next[place]++;
  }
  reserveInHugePages(balls_, firstBall_.back());
  balls_.resize(firstBall_.back());
  parallelRuns(positions.size(), kGrain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      if (places[i] == LeafIndex::kNone) continue;
      const Vec3d p = indexOf(i);
      balls_[places[i]] = {Vec3f(p - Vec3d(leafAt(p))), radiusOf(i), static_cast<uint32_t>(i)};
    }
  });
}

void Bins::link(double voxelSize, const Progress& progress) {
  const size_t held = leaves_.size();
  std::vector<Imath::Box3f> reaches(held);
  full_.resize(held);
  parallelRuns(held, 256, [&](size_t begin, size_t end) {
    for (size_t leaf = begin; leaf < end; ++leaf) {
      float volume = 0;
      Vec3f low(HUGE_VALF), high(-HUGE_VALF);
      for (uint32_t i = firstBall_[leaf]; i < firstBall_[leaf + 1]; ++i) {
        const Ball& ball = balls_[i];
        for (int axis = 0; axis < 3; ++axis) {
          low[axis] = std::min(low[axis], ball.center[axis] - kSupport * ball.radius);
          high[axis] = std::max(high[axis], ball.center[axis] + kSupport * ball.radius);
        }
        volume += 8 * ball.radius * ball.radius * ball.radius;
      }
      reaches[leaf] = {low + Vec3f(1), high};
      full_[leaf] = volume > 0.6F * kLeafSide * kLeafSide * kLeafSide ? 1 : 0;
    }
  });

  const double room = std::min(static_cast<double>(availableMemory()), 4e9 * kBytesPerLink);
  std::vector<std::array<uint32_t, 2>> links;
  for (uint32_t source = 0; source < held; ++source) {
    progress.check();
    const Vec3d span = Vec3d(reaches[source].size()) / kLeafSide;
    const double needed =
        (static_cast<double>(leaves_.size()) + span.x * span.y * span.z) * kBytesPerLeaf +
        static_cast<double>(links.size()) * kBytesPerLink;
    if (needed > room) throw tooFine(voxelSize, needed / room);
    const Vec3i own = leaves_.corner(source);
    const Vec3i low = own + leafAt(reaches[source].min), high = own + leafAt(reaches[source].max);
    for (int x = low.x; x <= high.x; x += kLeafSide) {
      for (int y = low.y; y <= high.y; y += kLeafSide) {
        for (int z = low.z; z <= high.z; z += kLeafSide) {
          links.push_back({leaves_.add({x, y, z}), source});
        }
      }
    }
  }
  firstSource_.assign(leaves_.size() + 1, 0);
  for (const auto& [leaf, source] : links) ++firstSource_[leaf];
  std::exclusive_scan(firstSource_.begin(), firstSource_.end(), firstSource_.begin(), 0U);
  std::vector<uint32_t> next = firstSource_;
  sources_.resize(links.size());
  for (const auto& [leaf, source] : links) sources_[next[leaf]++] = source;
}

std::span<const Ball> Bins::gather(uint32_t leaf, std::vector<Ball>& room) const {
  static constexpr float kHalf = (kLeafSide - 1) / 2.F;
  const auto gap = [](float x) { return square(std::max(std::abs(x - kHalf), kHalf) - kHalf); };
  size_t count = 0;
  for (uint32_t link = firstSource_[leaf]; link < firstSource_[leaf + 1]; ++link) {
    const uint32_t source = sources_[link], first = firstBall_[source];
    const Vec3f shift(leaves_.corner(source) - leaves_.corner(leaf));
    const auto own = std::span(balls_).subspan(first, firstBall_[source + 1] - first);
    room.resize(std::max(room.size(), count + own.size()));
    for (const Ball& ball : own) {
      const Vec3f p = ball.center + shift;
      room[count] = {p, ball.radius, ball.particle};
      count += gap(p.x) + gap(p.y) + gap(p.z) < square(kSupport * ball.radius) ? 1 : 0;
    }
  }
  return {room.data(), count};
}

}  // namespace spindrift::surfacing
