// What can be wrong with a volume's own values: cuts, bands, scale and voxels that show.
#include <fmt/core.h>

#include "engine/inspect/checks.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

/// A field is far from a distance if its slope is off by this factor.
constexpr double kSlopeFactor = 2;

/// Degrees between the normal within a voxel and that across two, at the median. A sphere six
/// voxels in radius gives the first. Waves near a voxel's length turn a region's normals as much,
/// and are no flaw; only values that jump from in to out give the second.
constexpr double kFacetAngle = 3, kTerraceAngle = 11;

/// Facets show if a voxel spans this many cells.
constexpr double kFacetCells = 1.9;

/// Cosines. A cut through distances is a little domed, since they are deeper in its middle.
constexpr double kFlat = 0.999, kNearlyFlat = 0.98;
constexpr double kCutShare = 0.02;
constexpr size_t kLeastSites = 12, kMostSites = 384;

struct Reading {
  MeshSite site;
  double slope, turn;
  bool onBounds;  ///< flat against a side of the volume's box
};

class VolumeCheck {
 public:
  VolumeCheck(const Specimen& specimen, int slot, Flaws& flaws)
      : specimen_(specimen),
        part_(specimen.parts[slot]),
        volume_(*part_.volume()),
        slot_(slot),
        voxel_(specimen.voxelOf(slot)),
        worldFromSlot_(specimen.probe.worldFromSlot(slot)),
        flaws_(flaws) {}

  void run() {
    checkRepairs();
    if (checkBand()) return;
    std::vector<Reading> readings = read();
    if (readings.size() < kLeastSites) return;
    checkCut(readings);
    std::erase_if(readings, [](const Reading& reading) { return reading.onBounds; });
    if (readings.size() < kLeastSites) return;
    checkSlope(readings);
    checkVoxels(readings);
  }

 private:
  static double median(const std::vector<Reading>& readings, double Reading::*member) {
    std::vector<double> values;
    values.reserve(readings.size());
    for (const Reading& reading : readings) values.push_back(reading.*member);
    return quantile(std::move(values), 0.5);
  }

  /// The site that is largest on screen.
  const MeshSite& bestSeen(const std::vector<Reading>& readings) const {
    return std::ranges::max_element(
               readings, {},
               [&](const Reading& reading) {
                 return specimen_.pixelsPerMetre(reading.site.position).value_or(0);
               })
        ->site;
  }

  void add(Flaw flaw, const MeshSite& site) {
    flaw.slot = slot_;
    flaws_.push_back(placedAt(std::move(flaw), site, 8 * voxel_));
  }

  std::vector<Reading> read() const {
    const Mat4d slotFromWorld = worldFromSlot_.gjInverse();
    std::vector<Reading> readings;
    for (size_t i = 0; i < part_.sites.size(); i += part_.sites.size() / kMostSites + 1) {
      const MeshSite& site = part_.sites[i];
      const Vec3d fine = specimen_.gradient(slot_, site.position, voxel_ / 16);
      const Vec3d wide = specimen_.gradient(slot_, site.position, 2 * voxel_);
      if (fine.length2() == 0 || wide.length2() == 0) continue;
      const double turn =
          std::acos(std::clamp(fine.normalized().dot(wide.normalized()), -1.0, 1.0));

      const Vec3d own = site.position * slotFromWorld;
      Vec3d normal;
      slotFromWorld.multDirMatrix(fine, normal);
      normal.normalize();
      bool onBounds = false;
      for (int axis = 0; axis < 3; ++axis) {
        const double side = (normal[axis] > 0 ? volume_.bounds().max : volume_.bounds().min)[axis];
        onBounds |= std::abs(normal[axis]) > (volume_.wasFog() ? kFlat : kNearlyFlat) &&
                    std::abs(side - own[axis]) <= volume_.voxelSize();
      }
      readings.push_back({site, fine.length(), degrees(turn), onBounds});
    }
    return readings;
  }

  void checkRepairs() {
    const auto [count, position] = volume_.repairs();
    if (count == 0) return;
    Flaw flaw{Symptom::NotFinite, Severity::Note};
    flaw.measured = static_cast<double>(count);
    flaw.places = count;
    flaw.text =
        fmt::format("{} of its values {} NaN or infinite", count, count == 1 ? "is" : "are");
    add(std::move(flaw), {.position = position * worldFromSlot_, .cell = voxel_});
  }

  /// Whether the operators above read further from the surface than the values go.
  bool checkBand() {
    double offset = 0, fillet = 0;
    for (int at = part_.parent; at >= 0 && !specimen_.parts[at].as<Blend>();
         at = specimen_.parts[at].parent) {
      const Part& above = specimen_.parts[at];
      if (specimen_.voxelOf(at) > 0) return false;
      const double scale = above.scale / part_.scale * (above.cuts == part_.cuts ? 1 : -1);
      std::visit(
          [&](const auto& operation) {
            if constexpr (requires { operation.distance; }) offset += operation.distance * scale;
            if constexpr (requires { operation.smoothing; }) {
              if (isFilleted()) fillet = std::max(fillet, operation.smoothing * std::abs(scale));
            }
          },
          above.surface->operation);
    }
    const double band = offset < 0 ? volume_.innerBand() : volume_.band();
    const double wanted = std::abs(offset) + fillet;
    if (wanted <= band) return false;
    Flaw flaw{Symptom::NarrowBand, Severity::Warning, 0, wanted / band, band, wanted};
    flaw.text = fmt::format("its values reach {} from its surface, but {} reads them {} out",
                            lengthText(band), fillet > std::abs(offset) ? "a fillet" : "an offset",
                            lengthText(wanted));
    const auto furthest = std::ranges::max_element(part_.sites, {}, [&](const MeshSite& site) {
      return std::abs(specimen_.value(slot_, site.position));
    });
    const MeshSite middle{.position = volume_.bounds().center() * worldFromSlot_, .cell = voxel_};
    add(std::move(flaw), furthest == part_.sites.end() ? middle : *furthest);
    return true;
  }

  bool isFilleted() const {
    return !specimen_.runnersUp.empty() &&
           std::ranges::any_of(part_.sites, [&](const MeshSite& site) {
             return specimen_.runnersUp[site.index] >= 0;
           });
  }

  /// A face that was modelled flat has distances on both sides. At a cut the values jump.
  void checkCut(const std::vector<Reading>& readings) {
    std::vector<Reading> flat = readings, rest = readings;
    std::erase_if(flat, [](const Reading& reading) { return !reading.onBounds; });
    std::erase_if(rest, [](const Reading& reading) { return reading.onBounds; });
    const double usual = rest.size() < kLeastSites ? 1 : median(rest, &Reading::slope);
    // Fog has no distances, so it is cut if it is flat on its bounds and mostly not.
    const bool cutFog = volume_.wasFog() && rest.size() > flat.size() / 2;
    std::erase_if(flat, [&](const Reading& reading) {
      return volume_.wasFog() ? !cutFog : reading.slope < 1.5 * usual;
    });
    const double share = shareOf(flat.size(), readings.size());
    if (share < (volume_.wasFog() ? 5 : 1) * kCutShare || flat.size() < 3) return;
    Flaw flaw{Symptom::CutFlat, Severity::Warning, 0, std::min(10.0, share / kCutShare)};
    flaw.text = fmt::format(
        "{:.0f}% of its surface is a flat cut, where its voxels end in the water", 100 * share);
    add(std::move(flaw), bestSeen(flat));
  }

  void checkSlope(const std::vector<Reading>& readings) {
    // Unequal scales above it bend its distances, as they must.
    const double stretch = std::cbrt(std::abs(worldFromSlot_.determinant())) / part_.scale;
    const double slope = median(readings, &Reading::slope);
    const double weight = std::max(slope, 1 / slope) / kSlopeFactor;
    if (volume_.wasFog() || stretch > 1.1 || weight < 1) return;
    Flaw flaw{Symptom::NotDistance, Severity::Warning, 0, std::min(weight, 1.5), slope,
              volume_.voxelSize()};
    flaw.text = fmt::format(
        "its values change by {:.2g} in a metre, so they are not distances, and offsets, fillets "
        "and blends of it will be wrong",
        slope);
    add(std::move(flaw), bestSeen(readings));
  }

  void checkVoxels(const std::vector<Reading>& readings) {
    const double turn = median(readings, &Reading::turn);
    const MeshSite& site = bestSeen(readings);
    const double cells = voxel_ / site.cell;
    Flaw flaw;
    const bool jumps = !volume_.wasFog() && median(readings, &Reading::slope) > 1.5;
    if (cells > 0.45 &&
        (jumps ? turn > kTerraceAngle / 2 : volume_.wasFog() && turn > kTerraceAngle)) {
      flaw = {Symptom::Terraces, Severity::Warning, 0, 2 * turn / kTerraceAngle, voxel_,
              1.5 * voxel_};
    } else {
      const double weight = turn / (part_.inBlend ? kTerraceAngle : kFacetAngle);
      if (cells < kFacetCells || weight < 0.7) return;
      flaw = {Symptom::Facets, severityOf(weight), 0, weight, voxel_, voxel_ / (1.6 * weight)};
    }
    flaw.text = fmt::format("its voxels of {} show as {} that turn the normals by {:.2g}°",
                            lengthText(voxel_),
                            flaw.symptom == Symptom::Terraces ? "terraces" : "facets", turn);
    flaw.measured /= part_.scale, flaw.wanted /= part_.scale;
    add(std::move(flaw), site);
  }

  const Specimen& specimen_;
  const Part& part_;
  const LevelSet& volume_;
  int slot_;
  double voxel_;
  Mat4d worldFromSlot_;
  Flaws& flaws_;
};

}  // namespace

void checkVolumes(const Specimen& specimen, Flaws& flaws) {
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    if (specimen.parts[slot].volume()) VolumeCheck(specimen, slot, flaws).run();
  }
}

}  // namespace spindrift
