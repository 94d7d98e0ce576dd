#include "engine/liquid/sea/sea_flow.h"

#include "engine/core/simd.h"
#include "engine/ocean/ladder.h"

namespace spindrift::liquid {
namespace {

/// Swells whose wavenumbers are within this ratio share a band.
constexpr double kSwellBand = 1.15;
constexpr int kMostOctaves = 6;
/// A velocity stops growing at this many times its size on the mean level, past any real crest.
constexpr float kMostGrowth = 1.8F;

/// The waves of a frame that one cut-off keeps, and a greater one (unless it is 0) does not.
struct Waves {
  OceanFrame frame;
  double k, bed;  ///< k is in radians a metre
  float cutoff, greaterCutoff = 0;
};

void addSwells(std::vector<Swell> swells, float threshold, double time, std::vector<Waves>& all) {
  std::ranges::stable_sort(swells, {}, [](const Swell& swell) { return swell.k.length(); });
  for (auto first = swells.begin(), last = first; first != swells.end(); first = last) {
    while (last != swells.end() && last->k.length() <= kSwellBand * first->k.length()) ++last;
    const Swell& main = *std::ranges::max_element(
        first, last, {}, [](const Swell& s) { return std::abs(s.amplitude); });
    // The ratio of a wave's level motion to its upright motion is coth(k depth).
    const double bed =
        main.orbit > main.omega ? (main.orbit - main.omega) / (main.orbit + main.omega) : 0;
    all.push_back({{std::make_shared<const Ocean>(Ocean{.swells = {first, last}}), time},
                   main.k.length(),
                   bed,
                   threshold});
  }
}

void addOctaves(const OceanFrame& frame, float cutoff, std::vector<Waves>& all) {
  const std::vector<WeightedCascade>& cascades = frame.ocean().cascades;
  int rung = kRungs;
  for (const WeightedCascade& cascade : cascades) rung = std::min(rung, cascade->rung);
  for (int octave = 1;; ++octave, cutoff *= 2) {
    const bool last = octave == kMostOctaves || cutoff > 2 * shortestWave(rung);
    const double k = kTwoPi / (std::numbers::sqrt2 * cutoff);
    all.push_back(
        {frame, k, std::exp(-2 * k * cascades.front()->depth), cutoff, last ? 0 : 2 * cutoff});
    if (last) return;
  }
}

/// The level and the upright velocity of a band, over what they are on its mean level, where its
/// deep-water growth is `growth`.
Vec2f profileOf(float growth, float bed, float rootOfBed) {
  const float rising = std::min(std::max(growth, rootOfBed + 1e-20F), kMostGrowth),
              mirrored = bed / rising;
  return {(rising + mirrored) / (1 + bed), (rising - mirrored) / (1 - bed)};
}

/// A column of a tile, with the cell below it, padded for vectors.
using Profile = std::array<float, kLanes>;

/// `falls` is the factor by which the band fades from the top of the profile to each of its cells.
SPINDRIFT_VECTORISED void addBand(const SeaFlow::Band& band, const Profile& falls, size_t column,
                                  float top, std::array<Profile, 3>& sums) {
  const Vec3f surface = band.velocities[column];
  const float atTop = std::exp(std::clamp(band.k * (top - band.levels[column]), -40.F, 40.F));
  const float bed = band.bed, root = std::sqrt(bed);
#pragma omp simd
  for (int i = 0; i < kLanes; ++i) {
    const float growth = atTop * falls[i], level = profileOf(growth, bed, root).x;
    sums[0][i] += surface.x * level;
    sums[1][i] += surface.y * profileOf(growth, bed, root).y;
    sums[2][i] += surface.z * level;
  }
}

}  // namespace

SeaFlow::SeaFlow(const LiquidMoment& moment, const Domain& domain, double time,
                 const Progress& progress)
    : columns_(domain),
      current_(Vec3d(moment.ocean->current.x, 0, moment.ocean->current.y) / domain.voxelSize),
      seaLevel_(static_cast<float>(-domain.origin.y / domain.voxelSize)),
      gravity_(static_cast<float>(kGravity / domain.voxelSize)) {
  const auto threshold = static_cast<float>(bandThresholdOf(moment.settings, domain.voxelSize));
  const Ocean ocean = longWavesOf(*moment.ocean, threshold);
  std::vector<Waves> all;
  addSwells(ocean.swells, threshold, time, all);
  if (!ocean.cascades.empty()) {
    addOctaves({std::make_shared<const Ocean>(Ocean{ocean.cascades}), time, progress}, threshold,
               all);
  }
  std::ranges::stable_sort(all, {}, &Waves::k);

  const auto scale = static_cast<float>(1 / domain.voxelSize);
  std::vector<Vec2d> rests = positionsOfColumns(domain);
  std::vector<float> levels(rests.size(), seaLevel_);
  for (const auto& [frame, k, bed, cutoff, greaterCutoff] : all) {
    const std::vector<WaterPoint> kept = sampleAll(frame, &OceanFrame::carried, rests, cutoff);
    const std::vector<WaterPoint> longer =
        greaterCutoff > 0 ? sampleAll(frame, &OceanFrame::carried, rests, greaterCutoff)
                          : std::vector<WaterPoint>(rests.size());
    Band& band = bands_.emplace_back(Band{.k = static_cast<float>(k * domain.voxelSize),
                                          .bed = static_cast<float>(std::min(bed, 0.9999)),
                                          .levels = levels});
    for (size_t i = 0; i < rests.size(); ++i) {
      band.velocities.push_back((kept[i].velocity - longer[i].velocity) * scale);
      levels[i] += band.heights.emplace_back((kept[i].height - longer[i].height) * scale);
      rests[i] -= Vec2d(kept[i].shift - longer[i].shift);
    }
  }
}

SeaFlow::AtSurface SeaFlow::atSurface(size_t column, float height) const {
  AtSurface sum{current_, -gravity_ * (height - seaLevel_)};
  for (const Band& band : bands_) {
    const float own = band.heights[column];
    const Vec2f profile = profileOf(std::exp(band.k * own), band.bed, std::sqrt(band.bed));
    const Vec3f velocity = band.velocities[column] * Vec3f(profile.x, profile.y, profile.x);
    sum.velocity += velocity;
    sum.pressure += gravity_ * own * profile.x - velocity.length2() / 2;
  }
  return sum;
}

void SeaFlow::velocitiesIn(const Vec3i& corner, const std::array<TileValues*, 3>& faces) const {
  constexpr int kBlock = kSide + 1;  // The middles on both sides of each lower face.
  std::array<std::array<Profile, 3>, kBlock * kBlock> middles{};
  for (const Band& band : bands_) {
    Profile falls{};
    for (int y = 0; y < kBlock; ++y) falls[y] = std::exp(band.k * static_cast<float>(y - kSide));
    for (int i = 0; i < kBlock * kBlock; ++i) {
      addBand(band, falls, columns_.numberOf(corner.x + i % kBlock - 1, corner.z + i / kBlock - 1),
              corner.y + kSide - 0.5F, middles[i]);
    }
  }
  for (int index = 0; index < kTileCells; ++index) {
    const Vec3i at = cellOf(index) + Vec3i(1);
    const auto* own = &middles[at.x + kBlock * at.z];
    (*faces[0])[index] = current_.x + (own[0][0][at.y] + own[-1][0][at.y]) / 2;
    (*faces[1])[index] = (own[0][1][at.y] + own[0][1][at.y - 1]) / 2;
    (*faces[2])[index] = current_.z + (own[0][2][at.y] + own[-kBlock][2][at.y]) / 2;
  }
}

}  // namespace spindrift::liquid
