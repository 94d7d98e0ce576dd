#include "engine/liquid/sea/sea_columns.h"

#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/ocean/wave_sampler.h"

namespace spindrift::liquid {
namespace {

/// Waves of 17 cells and more are then whole. The solver carries shorter ones too slowly.
constexpr double kThresholdCells = 12;
/// Swells whose wavenumbers are within this ratio share a band.
constexpr double kSwellBand = 1.15;
constexpr int kMostOctaves = 7;
/// A velocity stops growing this many radians of its wave above the water, past any real crest.
constexpr float kHighest = 0.6F;

/// Without the cascades that the threshold would silence, which saves their transforms.
Ocean longWavesOf(Ocean ocean, float threshold) {
  std::erase_if(ocean.cascades, [&](const WeightedCascade& cascade) {
    return octaveWeight(2 * static_cast<float>(shortestWave(cascade->rung)), threshold) == 0;
  });
  std::erase_if(ocean.swells,
                [&](const Swell& swell) { return octaveWeight(octaveOf(swell), threshold) == 0; });
  return ocean;
}

using Sampler = void (OceanFrame::*)(std::span<const WaterQuery>, std::span<WaterPoint>) const;

std::vector<WaterPoint> sampleColumns(const OceanFrame& frame, Sampler sampler,
                                      const Domain& domain, float cutoff) {
  const Columns columns(domain);
  std::vector<WaterPoint> points(columns.count());
  parallelRuns(points.size(), 1024, [&](size_t begin, size_t end) {
    std::vector<WaterQuery> queries;
    for (size_t i = begin; i < end; ++i) {
      const Vec3d p = domain.worldOf(Vec3d(columns.cellOf(i)) + Vec3d(0.5));
      queries.push_back({{p.x, p.z}, cutoff});
    }
    (frame.*sampler)(queries, std::span(points).subspan(begin, end - begin));
  });
  return points;
}

/// `k` is in radians a metre.
SeaFlow::Band bandOf(std::span<const WaterPoint> points, double k, double bed, double voxelSize) {
  SeaFlow::Band band{static_cast<float>(k * voxelSize), static_cast<float>(std::min(bed, 0.9999))};
  const auto scale = static_cast<float>(1 / voxelSize);
  for (const WaterPoint& point : points) {
    band.velocities.push_back(point.velocity * scale);
    band.heights.push_back(point.height * scale);
  }
  return band;
}

void addSwells(std::vector<Swell> swells, float threshold, const Domain& domain, double time,
               std::vector<SeaFlow::Band>& bands) {
  std::ranges::stable_sort(swells, {}, [](const Swell& swell) { return swell.k.length(); });
  for (auto first = swells.begin(), last = first; first != swells.end(); first = last) {
    while (last != swells.end() && last->k.length() <= kSwellBand * first->k.length()) ++last;
    const Swell& main = *std::ranges::max_element(
        first, last, {}, [](const Swell& s) { return std::abs(s.amplitude); });
    // The ratio of a wave's level motion to its upright motion is coth(k depth).
    const double bed =
        main.orbit > main.omega ? (main.orbit - main.omega) / (main.orbit + main.omega) : 0;
    const OceanFrame frame(std::make_shared<const Ocean>(Ocean{.swells = {first, last}}), time);
    bands.push_back(bandOf(sampleColumns(frame, &OceanFrame::carried, domain, threshold),
                           main.k.length(), bed, domain.voxelSize));
  }
}

/// An octave is the difference between two cut-offs.
void addOctaves(const OceanFrame& frame, float cutoff, const Domain& domain,
                std::vector<SeaFlow::Band>& bands) {
  const double depth = frame.ocean().cascades.front()->depth;
  std::vector<WaterPoint> finer = sampleColumns(frame, &OceanFrame::carried, domain, cutoff),
                          coarser;
  const auto isFlat = [](const WaterPoint& point) { return point.height == 0; };
  for (int octave = 1; !std::ranges::all_of(finer, isFlat);
       ++octave, finer = coarser, cutoff *= 2) {
    coarser = octave < kMostOctaves ? sampleColumns(frame, &OceanFrame::carried, domain, 2 * cutoff)
                                    : std::vector<WaterPoint>(finer.size());
    for (size_t i = 0; i < finer.size(); ++i) {
      finer[i].height -= coarser[i].height, finer[i].velocity -= coarser[i].velocity;
    }
    const double k = kTwoPi / (std::numbers::sqrt2 * cutoff);
    bands.push_back(bandOf(finer, k, std::exp(-2 * k * depth), domain.voxelSize));
  }
}

/// A column of a tile, with the cell below it, padded for vectors.
using Profile = std::array<float, kLanes>;

/// `falls` is the factor by which the band fades from the top of the profile to each of its cells.
SPINDRIFT_VECTORISED void addBand(const SeaFlow::Band& band, const Profile& falls, size_t column,
                                  float top, std::array<Profile, 3>& sums) {
  const Vec3f surface = band.velocities[column];
  const float atTop = std::exp(std::min(band.k * (top - band.heights[column]), 60.F));
  const float least = std::sqrt(band.bed) + 1e-20F, most = std::exp(kHighest);
  const float level = 1 / (1 + band.bed), upright = 1 / (1 - band.bed), bed = band.bed;
#pragma omp simd
  for (int i = 0; i < kLanes; ++i) {
    const float rising = std::min(std::max(atTop * falls[i], least), most), mirrored = bed / rising;
    sums[0][i] += surface.x * (rising + mirrored) * level;
    sums[1][i] += surface.y * (rising - mirrored) * upright;
    sums[2][i] += surface.z * (rising + mirrored) * level;
  }
}

}  // namespace

double bandThresholdOf(const LiquidSettings& settings, double voxelSize) {
  return settings.bandThreshold > 0 ? std::max(settings.bandThreshold, 4 * voxelSize)
                                    : kThresholdCells * voxelSize;
}

SeaSurface::SeaSurface(const LiquidMoment& moment, const Domain& domain, double time,
                       const Progress& progress)
    : columns_(domain) {
  const auto threshold = static_cast<float>(bandThresholdOf(moment.settings, domain.voxelSize));
  const OceanFrame frame(std::make_shared<const Ocean>(longWavesOf(*moment.ocean, threshold)), time,
                         progress);
  for (const WaterPoint& point : sampleColumns(frame, &OceanFrame::top, domain, threshold)) {
    planes_.emplace_back((point.height - domain.origin.y) / domain.voxelSize,
                         std::clamp(point.normal.y, 0.5F, 1.F));
  }
}

void SeaSurface::distancesIn(const Vec3i& corner, float band, TileValues& distances) const {
  for (int i = 0; i < kSide * kSide; ++i) {
    const int x = i % kSide, z = i / kSide;
    const Vec2f plane = planes_[columns_.numberOf(corner.x + x, corner.z + z)];
    for (int y = 0; y < kSide; ++y) {
      distances[indexOf(x, y, z)] =
          std::clamp((corner.y + y + 0.5F - plane.x) * plane.y, -band, band);
    }
  }
}

float SeaSurface::top() const { return std::ranges::max_element(planes_, {}, &Vec2f::x)->x; }
float SeaSurface::bottom() const { return std::ranges::min_element(planes_, {}, &Vec2f::x)->x; }

SeaFlow::SeaFlow(const LiquidMoment& moment, const Domain& domain, double time,
                 const Progress& progress)
    : columns_(domain),
      current_(Vec3d(moment.ocean->current.x, 0, moment.ocean->current.y) / domain.voxelSize) {
  const auto threshold = static_cast<float>(bandThresholdOf(moment.settings, domain.voxelSize));
  const Ocean ocean = longWavesOf(*moment.ocean, threshold);
  addSwells(ocean.swells, threshold, domain, time, bands_);
  if (!ocean.cascades.empty()) {
    addOctaves({std::make_shared<const Ocean>(Ocean{ocean.cascades}), time, progress}, threshold,
               domain, bands_);
  }
  // Short waves ride on long ones, so each band's depth is taken from the top of those.
  std::ranges::stable_sort(bands_, {}, &Band::k);
  std::vector<float> level(columns_.count(),
                           static_cast<float>(-domain.origin.y / domain.voxelSize));
  for (Band& band : bands_) {
    for (size_t i = 0; i < level.size(); ++i) level[i] += std::exchange(band.heights[i], level[i]);
  }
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
