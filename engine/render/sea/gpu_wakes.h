// An ocean's wakes at one time, as the textures that shaders/ocean/wakes.glsl reads.
#pragma once

#include <span>
#include <vector>

#include "engine/gpu/program.h"
#include "engine/ocean/wake/wake.h"

namespace spindrift {

class GpuWakes {
 public:
  /// Sums the waves again only if the wakes or the time have changed.
  void update(std::span<const Wake> wakes, double time, const Vec2d& anchor, bool foams);

  bool empty() const { return frames_.empty(); }

  /// No height is further from zero, in metres, but where wakes cross.
  double tallest() const { return tallest_; }

  void apply(const Program& program) const;

 private:
  /// One layer of the textures.
  struct Frame {
    RasterFrame raster;
    int end;  ///< the layer after its wake's last
  };

  void upload(std::span<const Wake> wakes, double time, bool foams);

  std::vector<Wake> wakes_;
  double time_ = 0, tallest_ = 0;
  std::vector<Frame> frames_;
  Texture heights_, foam_, table_;
};

}  // namespace spindrift
