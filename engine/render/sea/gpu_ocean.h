// An ocean at one time, as textures.
#pragma once

#include <optional>
#include <vector>

#include "engine/gpu/program.h"
#include "engine/ocean/ocean.h"
#include "engine/render/sea/foam_clock.h"
#include "engine/render/sea/gpu_wakes.h"
#include "engine/render/sea/tile_factory.h"
#include "engine/render/sea/wave_table.h"

namespace spindrift {

class GpuOcean {
 public:
  /// An ocean that only displaces needs no foam.
  explicit GpuOcean(TileFactory factory, bool foams = true)
      : factory_(std::move(factory)), foams_(foams) {}

  /// Redoes only what has changed. The result is the same whatever it held before.
  void update(const std::shared_ptr<const Ocean>& ocean, double time, const Vec2d& anchor,
              const Progress& progress = {});

  const std::shared_ptr<const Ocean>& ocean() const { return ocean_; }

  /// How far the water strays from rest, in metres, counting random waves to some deviations.
  struct Excursion {
    double height = 0, shift = 0;
  };
  Excursion excursion(double deviations) const;

  /// The macros that a shader needs in order to read it.
  std::string features() const;

  /// Sets the uniforms, and binds the textures, of shaders/ocean/table.glsl.
  void apply(const Program& program) const;

 private:
  /// One layer of the textures.
  struct Band {
    std::shared_ptr<const Cascade> cascade;
    std::unique_ptr<TileSource> source;
    double loop = 0;
    std::array<std::optional<int64_t>, kFoamPairs> remembered;
    std::optional<double> time;  ///< of what the layer holds
  };

  void adopt(const std::shared_ptr<const Ocean>& ocean);
  void fill(int layer, double time, const Progress& progress);

  TileFactory factory_;
  bool foams_;
  std::shared_ptr<const Ocean> ocean_;
  WaveGroups groups_;
  WaveRasters rasters_;
  WaveTable rows_;
  std::vector<Band> bands_;
  TileTextures tiles_;
  GpuWakes wakes_;
  bool unfinished_ = false;
  Texture table_;
  Vec2d anchor_{0, 0};
  double time_ = 0;
};

}  // namespace spindrift
