#include "engine/liquid/sea/sea_surface.h"

#include "engine/core/parallel.h"
#include "engine/ocean/wave_sampler.h"

namespace spindrift::liquid {

double bandThresholdOf(const LiquidSettings& settings, double voxelSize) {
  // Waves of 17 cells and more are then whole. The solver carries shorter ones too slowly.
  constexpr double kUsualCells = 12, kLeastCells = 4;
  return settings.bandThreshold > 0 ? std::max(settings.bandThreshold, kLeastCells * voxelSize)
                                    : kUsualCells * voxelSize;
}

Ocean longWavesOf(Ocean ocean, float threshold) {
  std::erase_if(ocean.cascades, [&](const WeightedCascade& cascade) {
    return octaveWeight(2 * static_cast<float>(shortestWave(cascade->rung)), threshold) == 0;
  });
  std::erase_if(ocean.swells,
                [&](const Swell& swell) { return octaveWeight(octaveOf(swell), threshold) == 0; });
  return ocean;
}

std::vector<Vec2d> positionsOfColumns(const Domain& domain) {
  const Columns columns(domain);
  std::vector<Vec2d> positions;
  positions.reserve(columns.count());
  for (size_t i = 0; i < columns.count(); ++i) {
    const Vec3d p = domain.worldOf(Vec3d(columns.cellOf(i)) + Vec3d(0.5));
    positions.emplace_back(p.x, p.z);
  }
  return positions;
}

std::vector<WaterPoint> sampleAll(const OceanFrame& frame, Sampler sampler,
                                  std::span<const Vec2d> positions, float cutoff) {
  std::vector<WaterPoint> points(positions.size());
  parallelRuns(points.size(), 2048, [&](size_t begin, size_t end) {
    std::vector<WaterQuery> queries;
    queries.reserve(end - begin);
    for (size_t i = begin; i < end; ++i) queries.push_back({positions[i], cutoff});
    (frame.*sampler)(queries, std::span(points).subspan(begin, end - begin));
  });
  return points;
}

SeaSurface::SeaSurface(const LiquidMoment& moment, const Domain& domain, double time,
                       const Progress& progress)
    : columns_(domain) {
  const auto threshold = static_cast<float>(bandThresholdOf(moment.settings, domain.voxelSize));
  const OceanFrame frame(std::make_shared<const Ocean>(longWavesOf(*moment.ocean, threshold)), time,
                         progress);
  for (const WaterPoint& point :
       sampleAll(frame, &OceanFrame::top, positionsOfColumns(domain), threshold)) {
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

}  // namespace spindrift::liquid
