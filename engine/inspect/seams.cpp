// Steps where a region meets the ocean.
#include <fmt/core.h>

#include "engine/inspect/checks.h"

namespace spindrift {
namespace {

/// The tilt in degrees at which a step shows in reflections. A level step runs all the way round
/// and draws the region's outline; one between waves comes and goes, and hides among them.
constexpr double kLevelTilt = 2.5, kWaveTilt = 8;

constexpr size_t kMostSites = 512, kLeastSites = 8;

/// A point halfway through a blend zone, and the ocean that it is blended with.
struct Halfway {
  uint32_t vertex;
  int ocean;
};

/// By region.
std::vector<std::vector<Halfway>> halfwayPoints(const Specimen& specimen) {
  std::vector<int> regionOf(specimen.parts.size(), -1);
  for (int slot = 0; slot < std::ssize(regionOf); ++slot) {
    for (int i = 0; i < std::ssize(specimen.regions); ++i) {
      if (specimen.isUnder(slot, specimen.regions[i].slot)) regionOf[slot] = i;
    }
  }
  std::vector<std::vector<Halfway>> points(specimen.regions.size());
  for (uint32_t i = 0; i < specimen.blendWeights.size(); ++i) {
    if (std::abs(specimen.blendWeights[i] - 0.5F) > 0.3F || specimen.runnersUp[i] < 0) continue;
    int ocean = specimen.sources[i], region = specimen.runnersUp[i];
    if (regionOf[ocean] >= 0) std::swap(ocean, region);
    if (regionOf[ocean] < 0 && regionOf[region] >= 0 && specimen.parts[ocean].isOcean()) {
      points[regionOf[region]].push_back({i, ocean});
    }
  }
  return points;
}

void checkSeam(const Specimen& specimen, const BlendRegion& region,
               const std::vector<Halfway>& points, Flaws& flaws) {
  std::vector<MeshSite> sites;
  std::vector<double> steps, heights;
  for (size_t i = 0; i < points.size(); i += points.size() / kMostSites + 1) {
    const MeshSite& site = sites.emplace_back(specimen.site(points[i].vertex));
    steps.push_back(specimen.value(points[i].ocean, site.position, site.cutoff) /
                    specimen.blendWeights[site.index]);
    heights.push_back(site.position.y + steps.back() * (1 - specimen.blendWeights[site.index]));
  }
  // Quantiles, because spray in the zone is no step.
  const double low = quantile(steps, 0.1), high = quantile(steps, 0.9);
  const double middle = quantile(steps, 0.5), spread = (high - low) / 2;
  // A long wave that the region lacks also leaves a step all round, but the region is at rest.
  const bool sameWaves = spread < std::abs(middle) / 8;
  const bool level = low * high > 0 && (sameWaves || quantile(heights, 0.5) / middle > 0.5);
  const double step = level            ? std::abs(middle)
                      : low * high > 0 ? std::abs(middle) + spread
                                       : spread;

  // The weight rises as a cosine, which is steepest halfway.
  const double tilt = degrees(std::atan(kPi / 2 * step / region.width));
  const double weight = tilt / (level ? kLevelTilt : kWaveTilt);
  if (weight < kNoteWeight || step < region.voxelSize / 4) return;

  Flaw flaw{level ? Symptom::LevelStep : Symptom::WaveStep, severityOf(weight), region.slot,
            weight};
  if (level) {
    flaw.measured = middle;
    flaw.text =
        fmt::format("the region's water lies {} {} the sea, so its edge is a ramp of {:.0f}°",
                    lengthText(step), middle > 0 ? "above" : "below", tilt);
  } else {
    flaw.measured = region.width;
    flaw.wanted = kPi / 2 * step / std::tan(radians(0.7 * kWaveTilt));
    flaw.text = fmt::format(
        "the region's waves are {} off the sea's, and a zone {} wide joins them with a crease of "
        "{:.0f}°",
        lengthText(step), lengthText(region.width), tilt);
  }
  const double shown = level ? middle : high;
  const auto nearest = std::ranges::min_element(sites, {}, [&](const MeshSite& site) {
    const bool typical = std::abs(steps[&site - sites.data()] - shown) <= spread / 2;
    return std::pair(!typical, -specimen.pixelsPerMetre(site.position).value_or(0));
  });
  flaw.position = nearest->position;
  const Vec3d margin(0, 2 * (std::abs(middle) + spread) + region.width, 0);
  flaw.bounds = {region.outer.min - margin, region.outer.max + margin};
  flaws.push_back(std::move(flaw));
}

}  // namespace

void checkSeams(const Specimen& specimen, Flaws& flaws) {
  if (specimen.regions.empty()) return;
  const auto points = halfwayPoints(specimen);
  for (size_t i = 0; i < points.size(); ++i) {
    if (points[i].size() >= kLeastSites) checkSeam(specimen, specimen.regions[i], points[i], flaws);
  }
}

}  // namespace spindrift
