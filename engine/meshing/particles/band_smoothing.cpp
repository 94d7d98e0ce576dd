#include <numeric>

#include "engine/core/huge_pages.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/meshing/particles/band.h"
#include "engine/meshing/particles/crumbs.h"

namespace spindrift::surfacing {
namespace {

constexpr size_t kGrain = 64;
/// A change of well under this many voxels is the noise that smoothing is meant to take away. One
/// of well over it is a shrunken edge or sheet, which is where the volume goes back.
constexpr float kNoise = 0.3F;
/// The volume is put right to this part of itself, with no more than this many of each change.
constexpr double kTolerance = 0.002, kMostReturned = 2;
constexpr int kMostRounds = 4;

/// Values at the band's edge stay there, so that it matters not which leaves are stored.
SPINDRIFT_VECTORISED void blur(const Around& around, const Values& raw, const Values& slack,
                               Values& result) {
  Halo a, b;
  copyHalo(around, a);
#pragma omp simd
  for (int i = kPlane; i < (kWidth - 1) * kPlane; ++i)
    b[i] = a[i - kPlane] + 2 * a[i] + a[i + kPlane];
#pragma omp simd
  for (int i = kPlane + kWidth; i < (kWidth - 1) * kPlane - kWidth; ++i) {
    a[i] = b[i - kWidth] + 2 * b[i] + b[i + kWidth];
  }
  forEachVoxel([&](int i, int at) { b[i] = (a[at - 1] + 2 * a[at] + a[at + 1]) * (1.F / 64); });
#pragma omp simd
  for (int i = 0; i < kVoxels; ++i) {
    const float own = raw[i], give = std::abs(own) < kBand ? slack[i] : 0;
    result[i] = std::min(std::max(b[i], own - give), own + give);
  }
}

/// The part of a change, of the given sign, that is undone at a gain of 1.
float returned(float change, float sign) {
  const float excess = std::max(change * sign, 0.F);
  return sign * excess * excess / (excess + kNoise);
}

struct Measure {
  double volume = 0;
  std::array<double, 2> rates{};  ///< at which it changes with the gain: to grow it, to shrink it
};

SPINDRIFT_VECTORISED Measure measureLeaf(const Around& around, const Values& raw) {
  Halo halo;
  copyHalo(around, halo);
  Values slopes;
  forEachVoxel([&](int i, int at) {
    // The steeper side counts, since the other may be across a thin sheet's middle.
    const auto along = [&](int step) {
      return std::max(square(halo[at + step] - halo[at]), square(halo[at] - halo[at - step]));
    };
    slopes[i] = along(1) + along(kWidth) + along(kPlane);
  });
  const float* values = around[kOwnLeaf];
  std::array<float, kLanes> volume{}, grow{}, shrink{};
  for (int first = 0; first < kVoxels; first += kLanes) {
#pragma omp simd
    for (int n = 0; n < kLanes; ++n) {
      const int i = first + n;
      const float perValue = 1 / std::sqrt(slopes[i] + 1e-4F), wet = 0.5F - values[i] * perValue;
      const float swept = std::abs(wet - 0.5F) < 0.5F ? perValue : 0;
      volume[n] += std::min(std::max(wet, 0.F), 1.F);
      grow[n] += swept * returned(values[i] - raw[i], 1);
      shrink[n] -= swept * returned(values[i] - raw[i], -1);
    }
  }
  const auto sum = [](const auto& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
  };
  return {sum(volume), {sum(grow), sum(shrink)}};
}

SPINDRIFT_VECTORISED void undo(Values& values, const Values& raw, float sign, float gain) {
#pragma omp simd
  for (int i = 0; i < kVoxels; ++i) values[i] -= gain * returned(values[i] - raw[i], sign);
}

class Smoother {
 public:
  Smoother(Band& band, const LeafIndex& leaves, const Progress& progress)
      : band_(band), progress_(progress) {
    air_.fill(kBand), water_.fill(-kBand);
    for (uint32_t leaf = 0; leaf < band.size(); ++leaf) {
      const BandLeaf& own = band[leaf];
      now_.push_back((own.values ? *own.values : own.uniform > 0 ? air_ : water_).data());
      if (own.slack) active_.push_back(leaf);
      if (!own.values && own.uniform < 0) buried_ += kVoxels;
    }
    now_.push_back(air_.data());
    neighbours_.resize(active_.size());
    forEachActive([&](size_t i) {
      for (int n = 0; n < 27; ++n) {
        neighbours_[i][n] = std::min<size_t>(
            leaves.find(leaves.corner(active_[i]) + stepTo(n) * kLeafSide), band.size());
      }
    });
    for (auto& buffer : buffers_) {
      buffer = std::make_unique_for_overwrite<Values[]>(active_.size());
      preferHugePages(buffer.get(), active_.size() * sizeof(Values));
    }
  }

  void run(int passes, size_t largestCrumb) {
    const std::vector<const float*> before = now_;
    const double wanted = measure().volume;
    Values* latest = nullptr;
    for (int pass = 0; pass < passes; ++pass) {
      latest = buffers_[pass % 2].get();
      forEachActive(
          [&](size_t i) { blur(around(i), raw(i), *band_[active_[i]].slack, latest[i]); });
      for (size_t i = 0; i < active_.size(); ++i) now_[active_[i]] = latest[i].data();
      progress_.report((pass + 1.0) / (passes + 1));
    }
    for (int round = 0; round < kMostRounds; ++round) {
      const Measure found = measure();
      const double lost = wanted - found.volume, rate = found.rates[lost > 0 ? 0 : 1];
      if (std::abs(lost) <= kTolerance * (wanted + buried_) || rate == 0) break;
      const auto gain = static_cast<float>(std::min(std::abs(lost) / rate, kMostReturned));
      forEachActive([&](size_t i) { undo(latest[i], raw(i), lost > 0 ? 1 : -1, gain); });
    }
    std::vector<std::vector<Vec3i>> crumbs(active_.size());
    forEachActive(
        [&](size_t i) { crumbs[i] = crumbsIn(around(i), around(i, before), largestCrumb); });
    forEachActive([&](size_t i) { raw(i) = latest[i]; });
    for (size_t i = 0; i < active_.size(); ++i) {
      for (const Vec3i& voxel : crumbs[i]) {
        const auto& values = band_[neighbours_[i][leafHolding(voxel)]].values;
        if (values) (*values)[offsetInLeaf(voxel)] = kNoise;
      }
    }
  }

 private:
  void forEachActive(const auto& body) const {
    parallelRuns(active_.size(), kGrain, [&](size_t begin, size_t end) {
      progress_.check();
      for (size_t i = begin; i < end; ++i) body(i);
    });
  }

  Values& raw(size_t i) const { return *band_[active_[i]].values; }

  Around around(size_t i) const { return around(i, now_); }
  Around around(size_t i, std::span<const float* const> leaves) const {
    Around found;
    for (int n = 0; n < 27; ++n) found[n] = leaves[neighbours_[i][n]];
    return found;
  }

  /// Of the leaves that can change.
  Measure measure() const {
    std::vector<Measure> parts(active_.size());
    forEachActive([&](size_t i) { parts[i] = measureLeaf(around(i), raw(i)); });
    Measure total;
    for (const auto& [volume, rates] : parts) {
      total = {total.volume + volume, {total.rates[0] + rates[0], total.rates[1] + rates[1]}};
    }
    return total;
  }

  Band& band_;
  const Progress& progress_;
  Values air_, water_;
  double buried_ = 0;
  std::vector<const float*> now_;  // Each leaf's values, and last those of any that is missing.
  std::vector<uint32_t> active_;
  std::vector<std::array<uint32_t, 27>> neighbours_;
  std::array<std::unique_ptr<Values[]>, 2> buffers_;
};

}  // namespace

void smoothBand(Band& band, const LeafIndex& leaves, int passes, double radius,
                const Progress& progress) {
  const auto ball =
      static_cast<size_t>(4 * kPi / 3 * std::pow(std::clamp<double>(radius, 1, kLeafSide), 3));
  if (passes > 0) Smoother(band, leaves, progress).run(passes, ball);
}

}  // namespace spindrift::surfacing
