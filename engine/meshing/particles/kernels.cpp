// A particle at q of its support's radius has the closeness t = 1 - q², and the weight t³.
#include "engine/meshing/particles/kernels.h"

#include <bit>

#include "engine/core/simd.h"

namespace spindrift::surfacing {
namespace {

/// The blobby kernel's support, in radii.
constexpr float kBlobSupport = 2.5F;
/// The mean also lies in the air between two drops. There is water only where the weights reach
/// this, which joins two particles that are a radius apart.
constexpr float kLeastWeight = 1.2F;
/// The particles' variance, over the support's square, is 0 for a droplet, a ninth for a thread, a
/// sixth for a sheet and 0.22 at the top of a pool. Between these, a droplet becomes a body.
constexpr float kDropletSpread = 0.08F, kBodySpread = 0.17F;
/// Between these it becomes broad enough to be smoothed, and to need less of a core.
constexpr float kThreadSpread = 0.12F, kPoolSpread = 0.19F;
/// No surface is further than this many radii from a particle, or smoothed by more than that.
constexpr float kFurthest = 2, kSlack = 0.6F;

/// Flat faces cut the corners of a ball. It has its volume if it is this over its radius larger.
constexpr float kFacets = 0.2F;

struct alignas(64) Sums {
  Values weight, x, y, z, closeness, radius, density;
  /// Of the nearest particle.
  Values ownCloseness, ownRadius;
  Nearest particle;
};

using Lanes = std::array<float, kLanes>;
constexpr Lanes kLaneY{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
constexpr Lanes kLaneZ{0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};

/// Two rows of voxels at a time.
template <bool Even, bool Blobby>
void add(const Ball& ball, Sums& sums) {
  const float radius = ball.radius, support = kSupport * radius, scale = 1 / square(support);
  const Vec3f p = ball.center;
  const uint32_t particle = ball.particle;
  const auto gap = [](float x) { return square(std::max(std::abs(x - 3.5F), 3.5F) - 3.5F); };
  const auto first = [](float x) { return static_cast<int>(std::max(x + 1, 0.F)); };
  const auto last = [](float x) { return static_cast<int>(std::min(x, kLeafSide - 1.F)); };
  const float rest = square(support) - gap(p.z);
  const float alongX = std::sqrt(std::max(rest - gap(p.y), 0.F));
  const float alongY = std::sqrt(std::max(rest - gap(p.x), 0.F));
  const int firstX = first(p.x - alongX), lastX = last(p.x + alongX);
  for (int y = first(p.y - alongY) & ~1, lastY = last(p.y + alongY); y <= lastY; y += 2) {
    Lanes across;
#pragma omp simd
    for (int n = 0; n < kLanes; ++n) {
      across[n] =
          1 - (square(kLaneY[n] + (static_cast<float>(y) - p.y)) + square(kLaneZ[n] - p.z)) * scale;
    }
    for (int x = firstX; x <= lastX; ++x) {
      const float along = square(static_cast<float>(x) - p.x) * scale;
      const size_t start = offsetInLeaf({x, y, 0});
#pragma omp simd
      for (size_t n = 0; n < kLanes; ++n) {
        const size_t i = start + n;
        const float t = std::max(across[n] - along, 0.F), w = t * t * t;
        sums.weight[i] += w;
        sums.x[i] += w * p.x;
        sums.y[i] += w * p.y;
        sums.z[i] += w * p.z;
        sums.closeness[i] += w * t;
        const float before = sums.ownCloseness[i];
        sums.ownCloseness[i] = std::max(before, t);
        // As arithmetic, since a choice would become a masked store, and those are slow.
        const uint32_t nearer = t > before ? ~0U : 0U;
        sums.particle[i] ^= (sums.particle[i] ^ particle) & nearer;
        if constexpr (!Even) {
          sums.radius[i] += w * radius;
          sums.ownRadius[i] += (radius - sums.ownRadius[i]) * static_cast<float>(nearer & 1);
        }
        if constexpr (Blobby) {
          const float narrow = std::max(1 - (1 - t) * square(kSupport / kBlobSupport), 0.F);
          sums.density[i] += narrow * narrow * narrow;
        }
      }
    }
  }
}

/// Newton's method from a guess in the exponent, which unlike std::cbrt is vectorised.
float cubeRoot(float x) {
  constexpr int32_t kBias = 0x2a514067;
  const auto third = static_cast<int32_t>(static_cast<float>(std::bit_cast<int32_t>(x)) / 3);
  auto root = std::bit_cast<float>(third + kBias);
  root = (2 * root + x / (root * root)) / 3;
  return (2 * root + x / (root * root)) / 3;
}

float ramp(float from, float to, float x) {
  const float t = std::min(std::max((x - from) * (1 / (to - from)), 0.F), 1.F);
  return t * t * (3 - 2 * t);
}

template <bool Even, bool Blobby>
void resolve(const Sums& sums, float evenRadius, Sampled& leaf) {
#pragma omp simd
  for (int i = 0; i < kVoxels; ++i) {
    const float weight = sums.weight[i], share = 1 / std::max(weight, 1e-30F);
    const float radius = Even ? evenRadius : std::max(sums.radius[i] * share, 1.F);
    const float own = Even ? evenRadius : sums.ownRadius[i];
    const float fromOwn = kSupport * own * std::sqrt(1 - sums.ownCloseness[i]);
    const float fromMean = std::sqrt(square(sums.x[i] * share - static_cast<float>(i >> 6)) +
                                     square(sums.y[i] * share - static_cast<float>(i >> 3 & 7)) +
                                     square(sums.z[i] * share - static_cast<float>(i & 7)));
    const float away = fromMean / radius;
    const float inside = std::max(1 - square(away / kSupport), 1e-3F);
    const float spread = 1 - sums.closeness[i] * share / inside;
    const float body = ramp(kDropletSpread, kBodySpread, spread);
    const float broad = ramp(kThreadSpread, kPoolSpread, spread);

    float distance = 0;
    if constexpr (Blobby) {
      // As far as a lone particle would be to give this density.
      const float q2 = 1 - cubeRoot(std::max(sums.density[i], 1e-12F));
      distance = (kBlobSupport * (q2 > 0 ? std::sqrt(std::abs(q2)) : q2) - 1) * radius;
      distance = sums.density[i] > 0 ? distance : fromOwn - own;
    } else {
      // Over a pool the mean rises with the voxel. The fitted factor makes a distance again.
      distance = (fromMean - radius) * (1 + body * 1.6F / (1 + away));
      distance = std::max(distance, 2 * (kLeastWeight - weight) * radius);
    }
    // A particle keeps all of its own sphere if it is alone, or is much larger than those round
    // it. In a crowd it keeps a core that follows their spacing, so that corners are not lost.
    const float kept = cubeRoot(std::min(kLeastWeight * share, 1.F)) * (1 - broad / 2);
    const float sphere =
        fromOwn - std::max((own + kFacets / own * (1 - body)) * kept, own - radius);
    const float result = std::min(distance, sphere);
    leaf.distances[i] = weight > 0 ? std::min(std::max(result, -kBand), kBand) : kBand;
    leaf.slack[i] = weight > 0 ? kSlack * radius * broad : 0;
  }
}

template <bool Even, bool Blobby>
void sample(std::span<const Ball> balls, Sampled& leaf) {
  Sums sums;
  for (Values* values :
       {&sums.weight, &sums.x, &sums.y, &sums.z, &sums.closeness, &sums.ownCloseness})
    values->fill(0);
  if (!Even) sums.radius.fill(0), sums.ownRadius.fill(1);
  if (Blobby) sums.density.fill(0);
  sums.particle.fill(balls.front().particle);
  for (const Ball& ball : balls) add<Even, Blobby>(ball, sums);
  resolve<Even, Blobby>(sums, balls.front().radius, leaf);
  leaf.nearest = sums.particle;
}

SPINDRIFT_VECTORISED void sampleAny(std::span<const Ball> balls, const KernelOptions& options,
                                    Sampled& leaf) {
  if (options.kernel == ParticleKernel::Blobby) {
    sample<false, true>(balls, leaf);
  } else if (options.evenRadii) {
    sample<true, false>(balls, leaf);
  } else {
    sample<false, false>(balls, leaf);
  }
}

}  // namespace

bool sampleLeaf(std::span<const Ball> balls, const KernelOptions& options, Sampled& leaf) {
  const auto isNear = [&](const Ball& ball) {
    float gap2 = 0;
    for (int axis = 0; axis < 3; ++axis) {
      gap2 += square(std::max(std::abs(ball.center[axis] - 3.5F), 3.5F) - 3.5F);
    }
    return gap2 < square(kFurthest * ball.radius + kBand);
  };
  if (std::ranges::none_of(balls, isNear)) return false;
  sampleAny(balls, options, leaf);
  return true;
}

}  // namespace spindrift::surfacing
