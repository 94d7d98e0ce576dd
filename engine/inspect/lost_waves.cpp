// Waves that the cells are too wide to carry. The mesher filters them out, so they never alias, and
// shading restores them; but a silhouette or a waterline goes without.
#include <fmt/core.h>

#include <map>

#include "engine/core/random.h"
#include "engine/inspect/checks.h"
#include "engine/meshing/dicing.h"

namespace spindrift {
namespace {

/// It is a flaw if a tenth of the sea in view is this many pixels from where its waves would put
/// it.
constexpr double kLostPixels = 5;

/// Or if the nearest sea has lost this much of its height, and that comes to a pixel.
constexpr double kLostShare = 0.5;

constexpr size_t kLeastSites = 4;

struct Loss {
  Site site;
  double height, lost, pixels;
};

/// A vertex of the slot for each patch of the picture. Vertices alone would not do: where cells
/// have a floor, the nearest sea fills the picture with a handful of them.
std::vector<Site> sitesInView(const Specimen& specimen, int slot) {
  constexpr double kPatchesAcross = 32;
  constexpr size_t kMostTried = 50'000;
  const std::optional<Camera>& camera = specimen.origin.settings.camera;
  if (!camera) return {};
  const Box2d picture({0, 0}, Vec2d(camera->resolution));
  const size_t oneIn = specimen.parts[slot].vertices / kMostTried + 1;
  std::map<std::pair<int, int>, uint32_t> chosen;
  for (uint32_t i = 0; i < specimen.sources.size(); ++i) {
    if (specimen.sources[i] != slot || scramble(i) % oneIn != 0 || specimen.inBlendZone(i))
      continue;
    const Vec3d seen = camera->project(specimen.mesh.positions[i]);
    const Vec2d pixel(seen.x, seen.y);
    if (!(seen.z > 0) || !picture.intersects(pixel)) continue;
    const Vec2i patch(pixel * kPatchesAcross / picture.max.x);
    uint32_t& holder = chosen.try_emplace({patch.x, patch.y}, i).first->second;
    if (scramble(i) < scramble(holder)) holder = i;
  }
  std::vector<Site> sites;
  for (const auto& [patch, vertex] : chosen) sites.push_back(specimen.site(vertex));
  return sites;
}

std::vector<Loss> lossesOf(const Specimen& specimen, int slot) {
  // What the band threshold leaves out is left out on purpose.
  const auto threshold = static_cast<float>(specimen.origin.settings.bandThreshold);
  std::vector<Loss> losses;
  for (const Site& site : sitesInView(specimen, slot)) {
    const double scale = specimen.pixelsPerMetre(site.position).value_or(0);
    const double above = specimen.value(slot, site.position, threshold);
    const double lost = std::abs(above - specimen.value(slot, site.position, site.cutoff));
    losses.push_back({site, site.position.y - above, lost, lost * scale});
  }
  return losses;
}

}  // namespace

void checkLostWaves(const Specimen& specimen, Flaws& flaws) {
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    if (!specimen.parts[slot].isOcean()) continue;
    std::vector<Loss> losses = lossesOf(specimen, slot);
    if (losses.size() < kLeastSites) continue;

    std::vector<double> pixels;
    double variance = 0, lostVariance = 0;
    for (const Loss& loss : losses) {
      pixels.push_back(loss.pixels);
      variance += square(loss.height) / static_cast<double>(losses.size());
    }
    const Vec3d eye = specimen.origin.settings.camera->position;
    std::ranges::stable_sort(
        losses, {}, [&](const Loss& loss) { return (loss.site.position - eye).length2(); });
    const auto nearest = std::span(losses).first(std::max(kLeastSites, losses.size() / 10));
    for (const Loss& loss : nearest) {
      lostVariance += square(loss.lost) / static_cast<double>(nearest.size());
    }
    const Loss& worst = *std::ranges::max_element(nearest, {}, &Loss::pixels);
    const double error = quantile(pixels, 0.9);
    const double share = std::min(1.0, std::sqrt(lostVariance / (variance + 1e-12)));
    const double weight = std::max(error / kLostPixels, std::min(share / kLostShare, worst.pixels));
    if (weight < kNoteWeight) continue;

    const double cell = worst.site.cutoff / kCutoffCells;
    Flaw flaw{Symptom::LostWaves, severityOf(weight), slot, weight, cell, cell / (2 * weight + 1)};
    flaw.text = fmt::format(
        "the nearest cells are {} wide and carry no wave under {}, which takes {:.0f}% of the "
        "sea's height there and puts it {:.2g} pixels out",
        lengthText(worst.site.cell), lengthText(worst.site.cutoff), 100 * share, worst.pixels);
    flaws.push_back(placedAt(std::move(flaw), worst.site));
  }
}

}  // namespace spindrift
