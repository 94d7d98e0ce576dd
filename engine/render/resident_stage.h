// A stage's oceans and meshes in the card's memory, kept from one picture to the next.
#pragma once

#include <list>
#include <vector>

#include "engine/render/gpu_mesh.h"
#include "engine/render/sea/gpu_ocean.h"
#include "engine/render/stage.h"

namespace spindrift {

/// Surfaces that are shaded alike: some meshes, or with none, an ocean to the horizon.
struct Layer {
  Material material = Material::Water;
  const GpuOcean* ocean = nullptr;  ///< set for all water, if only to a flat one
  std::vector<const GpuMesh*> meshes;
};

class ResidentStage {
 public:
  /// Uploads what is new, frees what is gone, and moves the oceans to the stage's time.
  void update(const Stage& stage, const Vec2d& anchor, const Progress& progress);

  /// Oceans first. There are few enough for an 8-bit stencil to tell apart.
  const std::vector<Layer>& layers() const { return layers_; }

  bool hasOpenSea() const { return !layers_.empty() && layers_.front().meshes.empty(); }

 private:
  const GpuMesh& uploaded(const std::shared_ptr<const Mesh>& mesh, const Progress& progress);

  TileFactory tiles_;
  std::shared_ptr<const Ocean> flat_ = std::make_shared<Ocean>();
  std::list<GpuOcean> oceans_;
  std::list<GpuMesh> meshes_;
  std::vector<Layer> layers_;
};

}  // namespace spindrift
