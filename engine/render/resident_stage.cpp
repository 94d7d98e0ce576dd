#include "engine/render/resident_stage.h"

#include <fmt/core.h>

#include "engine/core/error.h"

namespace spindrift {
namespace {

constexpr size_t kMostLayers = 255;

}  // namespace

void ResidentStage::update(const Stage& stage, const Vec2d& anchor, const Progress& progress) {
  layers_.clear();
  std::erase_if(meshes_, [&](const GpuMesh& kept) {
    return std::ranges::count(stage.meshes, kept.mesh(), &StageMesh::mesh) == 0;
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

  for (const auto& ocean : stage.oceans) layers_.push_back({.ocean = placed(ocean)});
  for (const auto& [mesh, material, ocean] : stage.meshes) {
    const GpuOcean* waves = material == Material::Water ? placed(ocean ? ocean : flat_) : nullptr;
    auto layer = std::ranges::find_if(
        layers_, [&](const Layer& other) { return !other.meshes.empty() && other.ocean == waves; });
    if (layer == layers_.end()) layer = layers_.insert(layer, {material, waves});
    layer->meshes.push_back(&uploaded(mesh, progress));
  }
  oceans_.erase(unused, oceans_.end());

  if (layers_.size() > kMostLayers) {
    throw Error(fmt::format("cannot draw more than {} separate oceans; add them into one",
                            kMostLayers - 1));
  }
}

const GpuMesh& ResidentStage::uploaded(const std::shared_ptr<const Mesh>& mesh,
                                       const Progress& progress) {
  const auto found = std::ranges::find(meshes_, mesh, &GpuMesh::mesh);
  return found != meshes_.end() ? *found : meshes_.emplace_back(mesh, progress);
}

}  // namespace spindrift
