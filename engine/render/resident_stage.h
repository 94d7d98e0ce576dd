// A stage's oceans and meshes in the card's memory, kept from one picture to the next.
#pragma once

#include <list>
#include <vector>

#include "engine/render/gpu_mesh.h"
#include "engine/render/gpu_particles.h"
#include "engine/render/sea/gpu_ocean.h"
#include "engine/render/stage.h"

namespace spindrift {

/// Water that is shaded alike: some meshes, or with none, an ocean to the horizon.
struct Layer {
  const GpuOcean* ocean = nullptr;  ///< always set, if only to a flat one
  double bandThreshold = 0;
  const GpuOcean* high = nullptr;  ///< the waves that displace the meshes, if any do
  std::vector<const GpuMesh*> meshes;
};

class ResidentStage {
 public:
  /// Uploads what is new, frees what is gone, and moves the oceans to the stage's time.
  void update(const Stage& stage, const Vec2d& anchor, const Progress& progress);

  /// Oceans first. There are few enough for an 8-bit stencil to tell apart.
  const std::vector<Layer>& layers() const { return layers_; }
  const std::vector<const GpuMesh*>& solids() const { return solids_; }
  const std::list<GpuParticles>& particles() const { return particles_; }

  const std::vector<Box3d>& seaHoles() const { return seaHoles_; }
  bool hasOpenSea() const { return !layers_.empty() && layers_.front().meshes.empty(); }

  /// The height under which every solid is covered by the sea, or minus infinity.
  double floodedLevel() const;

  /// The first layer that has an ocean of its own, or null. It wets solids and covers the camera.
  const Layer* sea() const;

 private:
  struct HighBand {
    std::shared_ptr<const Ocean> whole;
    double threshold = 0;
    std::shared_ptr<const Ocean> waves;
    GpuOcean gpu;
  };

  const GpuMesh& uploaded(const StageMesh& item, const Progress& progress);
  void holdParticles(const Stage& stage, const Progress& progress);
  void placeHighBands(double time, const Vec2d& anchor, const Progress& progress);

  TileFactory tiles_;
  std::shared_ptr<const Ocean> flat_ = std::make_shared<Ocean>();
  std::list<GpuOcean> oceans_;
  std::list<HighBand> highBands_;
  std::list<GpuMesh> meshes_;
  std::list<GpuParticles> particles_;
  std::vector<Box3d> seaHoles_;
  std::vector<Layer> layers_;
  std::vector<const GpuMesh*> solids_;
};

}  // namespace spindrift
