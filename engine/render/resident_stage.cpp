#include "engine/render/resident_stage.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/ocean/high_band.h"

namespace spindrift {
namespace {

constexpr size_t kMostLayers = 254;

bool holds(const GpuMesh& kept, const StageMesh& item) {
  return kept.mesh() == item.mesh && kept.material() == item.material;
}

}  // namespace

void ResidentStage::update(const Stage& stage, const Vec2d& anchor, const Progress& progress) {
  layers_.clear();
  solids_.clear();
  ensure(stage.seaHoles.size() <= Stage::kMostSeaHoles, "the shaders have room for every hole");
  seaHoles_ = stage.seaHoles;
  std::erase_if(meshes_, [&](const GpuMesh& kept) {
    return std::ranges::none_of(stage.meshes, [&](const auto& item) { return holds(kept, item); });
  });

  // Oceans take the last picture's places in order, so an edited one keeps its textures.
  auto unused = oceans_.begin();
  const auto placed = [&](const std::shared_ptr<const Ocean>& ocean) -> const GpuOcean* {
    const auto found = std::ranges::find(oceans_.begin(), unused, ocean, &GpuOcean::ocean);
    if (found != unused) return &*found;
    GpuOcean& place = unused == oceans_.end() ? oceans_.emplace_back(tiles_) : *unused++;
    place.update(ocean, stage.time, anchor, progress);
    return &place;
  };

  for (const auto& ocean : stage.oceans) layers_.push_back({placed(ocean), stage.bandThreshold});
  for (const StageMesh& item : stage.meshes) {
    if (item.material == Material::Clay) {
      if (!item.mesh->triangles.empty()) solids_.push_back(&uploaded(item, progress));
      continue;
    }
    const GpuOcean* waves = placed(item.ocean ? item.ocean : flat_);
    auto layer = std::ranges::find_if(layers_, [&](const Layer& other) {
      return !other.meshes.empty() && other.ocean == waves &&
             other.bandThreshold == item.bandThreshold;
    });
    if (layer == layers_.end()) layer = layers_.insert(layer, {waves, item.bandThreshold});
    layer->meshes.push_back(&uploaded(item, progress));
  }
  oceans_.erase(unused, oceans_.end());
  placeHighBands(stage.time, anchor, progress);
  holdParticles(stage, progress);

  if (layers_.size() > kMostLayers) {
    throw Error(fmt::format("cannot draw more than {} separate oceans; add them into one",
                            kMostLayers - 1));
  }
}

void ResidentStage::holdParticles(const Stage& stage, const Progress& progress) {
  std::list<GpuParticles> before = std::exchange(particles_, {});
  for (const StageMesh& item : stage.meshes) {
    if (!item.mesh->triangles.empty() || item.mesh->positions.empty()) continue;
    const auto kept = std::ranges::find(before, item.mesh, &GpuParticles::mesh);
    if (kept == before.end()) {
      particles_.emplace_back(item.mesh, progress);
    } else {
      particles_.splice(particles_.end(), before, kept);
    }
  }
}

void ResidentStage::placeHighBands(double time, const Vec2d& anchor, const Progress& progress) {
  auto next = highBands_.begin();
  for (Layer& layer : layers_) {
    if (layer.meshes.empty() || layer.bandThreshold <= 0) continue;
    if (next == highBands_.end()) next = highBands_.insert(next, {.gpu = GpuOcean(tiles_, false)});
    HighBand& band = *next++;
    if (band.whole != layer.ocean->ocean() || band.threshold != layer.bandThreshold) {
      band.waves = std::make_shared<Ocean>(highBand(*layer.ocean->ocean(), layer.bandThreshold));
      band.whole = layer.ocean->ocean();
      band.threshold = layer.bandThreshold;
    }
    band.gpu.update(band.waves, time, anchor, progress);
    layer.high = &band.gpu;
  }
  highBands_.erase(next, highBands_.end());
}

const Layer* ResidentStage::sea() const {
  const auto found = std::ranges::find_if(
      layers_, [&](const Layer& layer) { return layer.ocean->ocean() != flat_; });
  return found == layers_.end() ? nullptr : &*found;
}

double ResidentStage::floodedLevel() const {
  // Ground that only a deeper trough than this would bare is drawn as if it stayed awash.
  constexpr double kTroughDeviations = 2;
  // A meshed sea that goes deeper than this has been cut open.
  constexpr double kDeepestDeviations = 7, kSlack = 0.5;
  const Layer* water = sea();
  if (!water) return -HUGE_VAL;
  const double level = -water->ocean->excursion(kTroughDeviations).height;
  if (water->meshes.empty()) return level;
  Box3d wet = water->meshes.front()->bounds();
  if (wet.min.y < level * kDeepestDeviations / kTroughDeviations - kSlack) return -HUGE_VAL;
  wet.min.y = -HUGE_VAL, wet.max.y = HUGE_VAL;
  const auto isCovered = [&](const GpuMesh* solid) {
    return wet.intersects(solid->bounds().min) && wet.intersects(solid->bounds().max);
  };
  return std::ranges::all_of(solids_, isCovered) ? level : -HUGE_VAL;
}

const GpuMesh& ResidentStage::uploaded(const StageMesh& item, const Progress& progress) {
  const auto found =
      std::ranges::find_if(meshes_, [&](const auto& kept) { return holds(kept, item); });
  return found != meshes_.end() ? *found : meshes_.emplace_back(item.mesh, item.material, progress);
}

}  // namespace spindrift
