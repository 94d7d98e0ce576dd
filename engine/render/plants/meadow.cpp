#include "engine/render/plants/meadow.h"

#include <numeric>

namespace spindrift {
namespace {

/// Triangles in a full-size picture. Two cores of llvmpipe draw about five million a second.
constexpr double kDraftTriangles = 640e3, kStillTriangles = 2.5e6, kCardSpeed = 40;

/// Plants are thinned, and widened to match, from where one is this many pixels wide.
constexpr double kLeastPixels = 0.8;

constexpr size_t kSoftwarePointsPerTile = size_t{1} << 15, kCardPointsPerTile = size_t{1} << 18;
constexpr size_t kMostSpareBytes = size_t{128} << 20;

ThinningView thinningView(const Plants& plants, const Viewpoint& view,
                          const PlantQuality& quality) {
  const double focal = view.focalPixels();
  const bool draft = quality.scale < 1;
  const size_t points = quality.software ? kSoftwarePointsPerTile : kCardPointsPerTile;
  const double width = std::max(plants.stature.width * plants.scatter->size, 1e-6);
  return {.eye = view.eye(),
          .sees =
              [&view](Box3d box) {
                // From the air, refraction lifts a bed toward the surface.
                if (view.eye().y > 0) box.max.y = std::max(box.max.y, 0.0);
                return view.sees(box);
              },
          .costAt =
              [&plants, focal, draft](double distance) {
                // Moving a point costs about a tenth of drawing a triangle.
                return static_cast<double>(
                           detailAt(plants, focal / std::max(distance, 1e-3), draft).triangles) +
                       0.1 * static_cast<double>(plants.anatomy.spinePoints());
              },
          .share = quality.whole ? 1 : plants.previewShare,
          .furthestWhole = width * focal * std::sqrt(quality.samples) / kLeastPixels,
          .mostPerTile = std::max<size_t>(points / plants.anatomy.spinePoints(), 1)};
}

/// Those that ask for little get it all, and the others share what is left.
std::vector<Thinning> sharedOut(std::vector<Thinner>& thinners, double budget) {
  std::vector<Thinning> chosen;
  chosen.reserve(thinners.size());
  for (Thinner& thinner : thinners) chosen.push_back(thinner.within(budget));
  std::vector<size_t> order(chosen.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return chosen[i].cost; });
  for (size_t n = 0; n < order.size(); ++n) {
    Thinning& thinning = chosen[order[n]];
    const double share = budget / static_cast<double>(order.size() - n);
    if (thinning.cost > share) thinning = thinners[order[n]].within(share);
    budget -= thinning.cost;
  }
  return chosen;
}

bool haveSameRoots(const Plants& a, const Plants& b) {
  return a.scatter == b.scatter && a.limits == b.limits;
}

/// Ribbons widen to stand for those that are thinned out. A whole plant would only look wrong.
float mostWidening(const Anatomy& anatomy) {
  return anatomy.element ? 1 : anatomy.strands > 1 ? 1.6F : 5;
}

}  // namespace

double PlantQuality::triangles() const {
  const double full =
      scale < 1 ? kDraftTriangles * square(scale) : kStillTriangles * (whole ? 4 : 1);
  return budget * (software ? full : std::min(kCardSpeed * full, 3e7));
}

void Meadow::update(const std::vector<StagePlants>& plants, const Viewpoint& view,
                    const PlantQuality& quality, const Progress& progress) {
  ++updates_;
  assets_.clear();
  faces_.prune();
  std::vector<Thinner> thinners;
  thinners.reserve(plants.size());
  for (const StagePlants& each : plants)
    thinners.emplace_back(*each.plants, thinningView(*each.plants, view, quality));
  std::vector<Thinning> chosen = sharedOut(thinners, quality.triangles());

  for (size_t slot = 0; slot < plants.size(); ++slot) {
    const std::shared_ptr<const Plants>& own = plants[slot].plants;
    Asset asset{own, quality.whole ? 1 : own->previewShare, chosen[slot].wholeWithin};
    std::ranges::stable_sort(chosen[slot].tiles, {}, &Thinning::Tile::distance);
    std::vector<Bed*> beds;
    for (const Thinning::Tile& tile : chosen[slot].tiles) {
      progress.check();
      Kept& kept = sown(slot, own, tile);
      if (kept.bed->count() == 0) continue;
      beds.push_back(&*kept.bed);
      const double pixels = view.focalPixels() / std::max(tile.distance, 1e-3);
      asset.patches.push_back({beds.back(), kept.roots, detailAt(*own, pixels, quality.scale < 1)});
    }
    Bed::grow(beds, *own, scripts_);
    if (!beds.empty()) assets_.push_back(std::move(asset));
  }
  forgetUnused();
}

Meadow::Kept& Meadow::sown(size_t slot, const std::shared_ptr<const Plants>& plants,
                           const Thinning::Tile& tile) {
  Kept& kept = kept_[{slot, tile.place}];
  const bool same = kept.bed && haveSameRoots(*kept.plants, *plants);
  if (!same || kept.candidates < tile.candidates) {
    // A tile that the camera nears grows in large steps, and keeps the roots that it has.
    const size_t all = tile.place.count(plants->scatter->candidates());
    const size_t wanted = same ? std::min(2 * tile.candidates, all) : tile.candidates;
    std::vector<Root> roots = same ? kept.bed->roots() : std::vector<Root>();
    const std::vector<Root> more = plants->rootsIn(tile.place, same ? kept.candidates : 0, wanted);
    roots.insert(roots.end(), more.begin(), more.end());
    kept = {plants, wanted};
    for (const Root& root : roots) kept.roots.extendBy(root.site.now);
    kept.bed.emplace(*plants, std::move(roots));
  }
  const std::vector<Root>& roots = kept.bed->roots();
  const auto end =
      std::ranges::upper_bound(roots, tile.place.id(tile.candidates - 1), {}, &Root::id);
  kept.bed->setCount(static_cast<size_t>(end - roots.begin()));
  kept.lastUsed = updates_;
  return kept;
}

/// Tiles that were lately in view are kept, so that a draft and a still can take turns.
void Meadow::forgetUnused() {
  const auto isCurrent = [&](const Kept& kept) {
    return kept.bed && std::ranges::any_of(assets_, [&](const Asset& asset) {
             return haveSameRoots(*asset.plants, *kept.plants);
           });
  };
  size_t spare = 0;
  std::erase_if(kept_, [&](const auto& entry) {
    const Kept& kept = entry.second;
    if (kept.lastUsed == updates_) return false;
    return !isCurrent(kept) || (spare += kept.bed->bytes()) > kMostSpareBytes;
  });
}

size_t Meadow::drawn() const {
  size_t count = 0;
  for (const Asset& asset : assets_) {
    for (const Patch& patch : asset.patches) count += patch.bed->count();
  }
  return count;
}

void Meadow::draw(Programs& programs, std::string_view fragment, const std::string& features,
                  const Viewpoint& view, const std::function<void(const Program&)>& prepare,
                  const std::function<bool(const Box3d&)>& wanted, Pacer& pacer) {
  constexpr GLuint kLevelPoints = 5;
  for (const Asset& asset : assets_) {
    const Plants& plants = *asset.plants;
    const Anatomy& anatomy = plants.anatomy;
    const Program* last = nullptr;
    for (const auto& [bed, roots, detail] : asset.patches) {
      if (wanted && !wanted(roots)) continue;
      const std::string all = features + (anatomy.element ? " ELEMENT" : "") +
                              (detail.columns > 2 ? " TUBE" : "") +
                              (detail.rows > anatomy.points ? " SMOOTH" : "");
      const Program& program = fragment.empty() ? programs.get({"plants/draw.vert"}, all)
                                                : programs.get({"plants/draw.vert", fragment}, all);
      if (std::exchange(last, &program) != &program) {
        view.apply(program);
        if (prepare) prepare(program);
        program.set("candidates", static_cast<float>(plants.scatter->candidates()));
        program.set("previewShare", static_cast<float>(asset.share));
        program.set("wholeWithin", static_cast<float>(asset.wholeWithin));
        program.set("mostWidening", mostWidening(anatomy));
        program.set("usualWidth", static_cast<float>(plants.stature.width * plants.scatter->size));
        program.set("translucency", anatomy.translucency);
        if (anatomy.element)
          bindElement(program, *anatomy.element, faces_.verticesOf(anatomy.element));
        program.use();
      }
      const PlantFaces::Pattern& pattern = faces_.of(anatomy, detail);
      bed->bind(program);
      if (anatomy.element) pattern.points.bindTexture(kLevelPoints);
      pattern.layout.bind();
      program.set("bedFromEye", Vec3f(bed->origin() - view.eye()));
      program.set("rows", detail.rows);
      program.set("columns", detail.columns);
      program.set("verticesPerCopy", pattern.vertices);
      const size_t copies = bed->count() * anatomy.strands;
      for (size_t first = 0; first < copies; first += pattern.copies) {
        const size_t triangles = std::min(pattern.copies, copies - first) * pattern.triangles;
        program.set("firstCopy", static_cast<int>(first));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * triangles), GL_UNSIGNED_INT, nullptr);
        pacer.spend(triangles);
      }
    }
  }
}

}  // namespace spindrift
