// Waves that the cells are too wide to carry. The mesher filters them out, so they never alias, and
// shading restores them; but a silhouette or a waterline goes without.
#include <fmt/core.h>

#include "engine/inspect/checks.h"
#include "engine/meshing/dicing.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

/// It is a flaw if a tenth of the sea in view is this far from where its waves would put it: the
/// greater of a part of the picture's width, and some pixels.
constexpr double kLostWidth = 3.0 / 1920, kLostPixels = 1.5;

/// Or if the nearest sea has lost this much of its height, and that comes to a pixel.
constexpr double kLostShare = 0.5;

constexpr int kPatchesAcross = 32, kMostHalvings = 10;
constexpr size_t kLeastSpots = 4;

/// The water behind a patch of the picture. Vertices would not do: where the cells are widest on
/// screen, there are fewest of them.
struct Spot {
  Vec3d position;  ///< with every wave that is not left out on purpose
  double pixelsPerMetre;
};

struct Loss {
  double weight = 0;
  double share = 0;   ///< of the nearest sea's height
  double pixels = 0;  ///< at worst
  MeshSite worst;
};

class SeaInView {
 public:
  SeaInView(const Specimen& specimen, int slot) : specimen_(specimen), slot_(slot) {
    const Camera& camera = *specimen.origin.settings.camera;
    const Ocean& ocean = **specimen.parts[slot].as<std::shared_ptr<const Ocean>>();
    const Mat4d worldFromSlot = specimen.probe.worldFromSlot(slot);
    relief_ = significantHeight(ocean) * std::abs(worldFromSlot[1][1]);
    level_ = worldFromSlot[3][1];
    // Among the waves, an eye sees about as much of them as from their tops.
    const double over = camera.position.y - level_;
    const double height = std::copysign(std::max(std::abs(over), relief_), over);
    const double patch = 1.0 * std::max(camera.resolution.x, camera.resolution.y) / kPatchesAcross;
    for (int i = 0; i < kPatchesAcross * kPatchesAcross; ++i) {
      const int row = i / kPatchesAcross, column = i % kPatchesAcross;
      const Vec2d pixel = Vec2d(column + 0.5, row + 0.5) * patch;
      if (pixel.x > camera.resolution.x || pixel.y > camera.resolution.y) continue;
      const Vec3d ray = camera.rayThrough(pixel);
      if (ray.y * height >= 0) continue;
      const Vec3d way = ray * (-height / ray.y);
      addSpot(camera.position + way, camera.focalPixels() / way.dot(camera.axes().forward));
    }
    std::ranges::stable_sort(spots_, std::greater(), &Spot::pixelsPerMetre);
  }

  Loss lossUnder(const MeshSettings& settings) const {
    if (spots_.size() < kLeastSpots) return {};
    const Dicing dicing(settings, relief_ + std::abs(level_));
    const size_t nearest = std::max(kLeastSpots, spots_.size() / 10);
    Loss loss;
    std::vector<double> pixels;
    double variance = 0, lostVariance = 0;
    for (const auto& [p, scale] : spots_) {
      const float cutoff = dicing.cutoffAt({p.x, p.z});
      const double lost = std::abs(specimen_.value(slot_, p, cutoff));
      pixels.push_back(lost * scale);
      variance += square(p.y - level_) / static_cast<double>(spots_.size());
      if (pixels.size() > nearest) continue;
      lostVariance += square(lost) / static_cast<double>(nearest);
      if (pixels.back() < loss.pixels) continue;
      loss.pixels = pixels.back();
      loss.worst = {.position = p, .cell = cutoff / kCutoffCells, .cutoff = cutoff};
    }
    const double allowed = std::max(kLostWidth * settings.camera->resolution.x, kLostPixels);
    loss.share = std::min(1.0, std::sqrt(lostVariance / (variance + 1e-12)));
    loss.weight =
        std::max(quantile(pixels, 0.9) / allowed, std::min(loss.share / kLostShare, loss.pixels));
    return loss;
  }

 private:
  void addSpot(Vec3d p, double pixelsPerMetre) {
    const auto threshold = static_cast<float>(specimen_.origin.settings.bandThreshold);
    p.y = level_;
    p.y -= specimen_.value(slot_, p, threshold);
    const auto isOpenSea = [&] {
      return std::abs(specimen_.value(0, p, threshold)) < 0.01 * relief_ + 1e-4;
    };
    if (specimen_.covers({p.x, level_, p.z}) && isOpenSea()) spots_.push_back({p, pixelsPerMetre});
  }

  const Specimen& specimen_;
  int slot_;
  double relief_ = 0, level_ = 0;
  std::vector<Spot> spots_;  // Nearest first.
};

void checkSea(const Specimen& specimen, int slot, Flaws& flaws) {
  const SeaInView sea(specimen, slot);
  MeshSettings settings = specimen.origin.settings;
  const Loss loss = sea.lossUnder(settings);
  if (loss.weight < kNoteWeight) return;

  // Whichever setting holds the cells there is halved, for as long as that is needed and helps.
  const double cell = loss.worst.cell;
  const auto isFloored = [&](const Loss& at) { return at.worst.cell <= 1.01 * settings.voxelSize; };
  const bool floored = isFloored(loss);
  int halvings = 0;
  for (Loss now = loss;
       now.weight >= kNoteWeight && isFloored(now) == floored && halvings < kMostHalvings;
       ++halvings) {
    (floored ? settings.voxelSize : settings.cellPixels) /= 2;
    now = sea.lossUnder(settings);
  }
  Flaw flaw{Symptom::LostWaves,         severityOf(loss.weight), slot, loss.weight, cell,
            std::ldexp(cell, -halvings)};
  flaw.text = fmt::format(
      "the nearest cells carry no wave under {}, which takes {:.0f}% of the sea's height there and "
      "puts it {:.{}f} pixels out",
      lengthText(loss.worst.cutoff), 100 * loss.share, loss.pixels, loss.pixels < 10 ? 1 : 0);
  // The crop that proves a fix is sized for the cells that it asks for.
  MeshSite site = loss.worst;
  site.cell = std::min(cell, 4 * flaw.wanted);
  flaws.push_back(placedAt(std::move(flaw), site));
}

}  // namespace

void checkLostWaves(const Specimen& specimen, Flaws& flaws) {
  if (!specimen.origin.settings.camera) return;
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    const Part& part = specimen.parts[slot];
    if (part.isOcean() && part.vertices > 0) checkSea(specimen, slot, flaws);
  }
}

}  // namespace spindrift
